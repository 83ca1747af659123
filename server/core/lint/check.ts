// Runs every rule on a document. Levels, targets and ignore comments are applied here, so that a rule only has to find
// its fault.

import type { Problem, Severity } from "../../protocol/form";
import { messageOf } from "../../protocol/wording";
import type { Document } from "../model/document";
import { describeGenerated, generatedParts } from "../model/generated";
import type { SkillFix } from "../model/skill";
import { Symbols } from "../model/symbols";
import { lostWords } from "../text/lost-words";
import type { Source } from "../text/source";
import { spanAt } from "../text/span";
import { describeLoading, severityFor } from "./loading";
import type { Finding, Rule, RuleContext, Surroundings } from "./rule";
import { RULE_IDS, RULES, type RuleId } from "./rules";
import { inputTooLarge } from "./rules/file/input-too-large";
import { Suppressor } from "./suppressor";
import { targetsOf } from "./targets";

export interface Diagnostic extends Finding {
  rule: RuleId | typeof INTERNAL_ERROR;
  severity: Severity;
  /** The fixes that cannot be made here, each with its reason. `fixes` has only the others. */
  refused?: () => SkillFix[];
}

/** The id under which a fault of our own is reported. It is no rule, and cannot be turned off. */
export const INTERNAL_ERROR = "internal-error";

/** More than a correct file under the size limit has questions, and few enough to fit in a small heap. */
const MAX_FINDINGS_PER_RULE = 100_000;

export function check(
  document: Document,
  surroundings: Surroundings = {},
  rules: readonly Rule<RuleId>[] = RULES,
): Diagnostic[] {
  const { levels = {} } = surroundings;
  const suppressor = new Suppressor(document, levels);
  const context: RuleContext = {
    ...surroundings,
    symbols: new Symbols(document, surroundings.skill),
    ruleIds: RULE_IDS,
    isNeeded: (comment, rule) => suppressor.isNeeded(comment, rule),
  };
  const targets = targetsOf(document, surroundings);
  const diagnostics: Diagnostic[] = [];
  for (const rule of document.tooLarge ? [inputTooLarge] : rules) {
    const level = levels[rule.id];
    if (level === "off") continue;
    try {
      const full = diagnostics.length + MAX_FINDINGS_PER_RULE;
      for (const finding of rule.check(document, context)) {
        if (suppressor.hides(rule, finding)) continue;
        const { span, related, isKnownToVsCode, loadFaults } = finding;
        const fixes = finding.fixes && ((): SkillFix[] => harmlessFixes(document, finding));
        const refused = finding.fixes && ((): SkillFix[] => finding.fixes?.().filter(({ refusal }) => refusal) ?? []);
        const usual = finding.severity ?? rule.level;
        const severity = level ?? (loadFaults ? severityFor(targets, loadFaults, usual) : usual);
        const message = loadFaults
          ? `${finding.message} ${describeLoading(targets, loadFaults)}`.trim()
          : finding.message;
        diagnostics.push({
          rule: rule.id,
          severity,
          span,
          message,
          related,
          isKnownToVsCode,
          loadFaults,
          fixes,
          refused,
        });
        if (diagnostics.length === full) break;
      }
    } catch (error) {
      diagnostics.push(internalError(`the rule ${rule.id}`, error));
    }
  }
  return pointingAtSources(document, diagnostics).sort((a, b) => a.span.start - b.span.start);
}

/** An edit to generated text is lost at the next build, so no fix applies there unasked. */
function pointingAtSources(document: Document, diagnostics: Diagnostic[]): Diagnostic[] {
  const parts = diagnostics.length > 0 ? generatedParts(document) : [];
  return diagnostics.map((diagnostic) => {
    const { rule, span, message, fixes } = diagnostic;
    const part =
      rule === INTERNAL_ERROR ? undefined : spanAt(parts, Math.min(span.start, document.file.text.length - 1));
    if (!part) return diagnostic;
    const choices = fixes && ((): SkillFix[] => fixes().map((fix) => ({ ...fix, safety: "choice" })));
    return { ...diagnostic, message: `${message} ${describeGenerated(part)}`, fixes: choices };
  });
}

/** Whatever a rule offers, no fix takes away a word outside the range that it is about. */
function harmlessFixes({ file }: Document, { fixes, span }: Finding): SkillFix[] {
  return (
    fixes?.().filter(
      ({ edits, about = span, refusal }) => !refusal && lostWords(file.text, edits, about).length === 0,
    ) ?? []
  );
}

export function internalError(where: string, error: unknown): Diagnostic {
  const message = `Skill Intake failed in ${where}: ${messageOf(error)}. This is a fault in the tool, not in your file.`;
  return { rule: INTERNAL_ERROR, severity: "error", message, span: { start: 0, end: 0 } };
}

export function toProblem(source: Source, { rule, severity, message, span }: Diagnostic): Problem {
  return { rule, severity, message, range: source.rangeOf(span) };
}
