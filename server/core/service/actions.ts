import type { Position } from "../../protocol/geometry";
import { COMMANDS } from "../../protocol/requests";
import { plural } from "../../protocol/wording";
import { isWritten } from "../convert/convert";
import { convertInPlace } from "../convert/in-place";
import { formatEdits } from "../features/format";
import { markerFixes } from "../features/markers";
import { suppressionFixes } from "../features/suppress";
import type { Host } from "../hosts/host";
import { WIDGET } from "../hosts/widget";
import { type Diagnostic, INTERNAL_ERROR } from "../lint/check";
import { checkedFixes } from "../lint/checked-fixes";
import { fixAll } from "../lint/fix-all";
import { hostSpecific } from "../lint/rules/hosts/host-specific";
import { setAt } from "../model/document";
import { hostsOf, isBlock } from "../model/question";
import type { DocumentEdits, SkillFix } from "../model/skill";
import { addIntake, rivalList } from "../notations/widget/intake";
import { type Edit, editBetween, isRefusal } from "../text/edit";
import { overlaps, type Span } from "../text/span";
import type { Analysis } from "./analysis";

/** One of the VS Code extension's commands. No other editor is offered it. */
interface Command {
  command: string;
  arguments: (string | Position)[];
}

export interface Action {
  title: string;
  kind: string;
  /** The finding that it answers. */
  finding?: Diagnostic;
  isPreferred?: boolean;
  changes?: DocumentEdits[];
  /** A new name for the file itself. */
  fileName?: string;
  /** With `changes` too, it is the better way to make them. */
  command?: Command;
  /** Why it is disabled. */
  refusal?: string;
}

export interface Lens extends Command {
  span: Span;
  title: string;
}

const QUICK_FIX = "quickfix";
const REWRITE = "refactor.rewrite";

/** A menu of fixes for a selection of thousands of findings would help nobody. */
const MOST_FINDINGS_FIXED = 25;

const SOURCE_ACTIONS: { kind: string; title: string; edits(analysis: Analysis): Edit[] }[] = [
  {
    kind: "source.fixAll.skillIntake",
    title: "Fix all safe Skill Intake problems",
    edits({ document, surroundings, isIgnored }): Edit[] {
      const { text } = isIgnored ? document.file : fixAll(document, surroundings).document.file;
      return text === document.file.text ? [] : [editBetween(document.file.text, text)];
    },
  },
  {
    kind: "source.format.skillIntake",
    title: "Format the QUESTIONS block",
    edits: ({ document }) => formatEdits(document),
  },
  {
    kind: "source.addIntake.skillIntake",
    title: "Add a QUESTIONS block and Step 0",
    edits: ({ document }) =>
      document.role === "skill" && document.blocks.length === 0 && !document.tooLarge && !rivalList(document)
        ? addIntake(document)
        : [],
  },
];

export const ACTION_KINDS = [QUICK_FIX, REWRITE, ...SOURCE_ACTIONS.map(({ kind }) => kind)];

/** Computes only the kinds that are wanted. */
export async function actionsAt(
  analysis: Analysis,
  span: Span,
  isWanted: (kind: string) => boolean,
): Promise<Action[]> {
  const needsFixes = isWanted(QUICK_FIX) || isWanted(REWRITE);
  const diagnostics = needsFixes ? await analysis.diagnostics() : [];
  return analysis.run((document) => {
    const fixes = quickFixes(analysis, diagnostics, span);
    return [
      ...(isWanted(QUICK_FIX) ? fixes.filter(({ refusal }) => !refusal || !isWanted(REWRITE)) : []),
      ...(isWanted(REWRITE)
        ? [...rewrites(analysis, span.start), ...refusedFixes(fixes), ...markings(analysis, span.start)]
        : []),
      ...SOURCE_ACTIONS.filter(({ kind }) => isWanted(kind)).flatMap(({ kind, title, edits: editsOf }) => {
        const edits = editsOf(analysis);
        return edits.length > 0 ? { kind, title, changes: [{ document, edits }] } : [];
      }),
    ];
  });
}

function quickFixes({ document, surroundings }: Analysis, diagnostics: Diagnostic[], span: Span): Action[] {
  const findings = diagnostics.filter((each) => overlaps(each.span, span)).slice(0, MOST_FINDINGS_FIXED);
  const toAction = (finding: Diagnostic, fix: SkillFix, isPreferred: boolean): Action => {
    const { title, edits, elsewhere = [], fileName, refusal } = fix;
    if (refusal) return { title, kind: QUICK_FIX, finding, refusal };
    return { title, kind: QUICK_FIX, finding, isPreferred, changes: [{ document, edits }, ...elsewhere], fileName };
  };
  const remedies = findings.flatMap((finding) =>
    checkedFixes(document, diagnostics, finding, surroundings).map((fix, _, all) =>
      toAction(finding, fix, fix.safety !== "choice" || all.filter(({ refusal }) => !refusal).length === 1),
    ),
  );
  const oneOfEachRule = [...new Map(findings.map((finding) => [finding.rule, finding])).values()];
  const others = oneOfEachRule.flatMap((finding) => {
    const { rule } = finding;
    const ignores = suppressionFixes(document, finding).map((fix) => toAction(finding, fix, false));
    const command = { command: COMMANDS.explainRule, arguments: [rule] };
    const explain = { title: `Explain ${rule}`, kind: QUICK_FIX, finding, command };
    const port = {
      title: "Port to Another Host…",
      kind: QUICK_FIX,
      finding,
      command: { command: COMMANDS.port, arguments: [document.file.uri] },
    };
    return rule === INTERNAL_ERROR ? ignores : [...(rule === hostSpecific.id ? [port] : []), ...ignores, explain];
  });
  return [...remedies, ...others];
}

/** VS Code lists a disabled action only under Refactor, so the fixes that were refused stand there too. */
function refusedFixes(fixes: readonly Action[]): Action[] {
  return fixes.flatMap(({ title, refusal }) => (refusal ? { title, kind: REWRITE, refusal } : []));
}

function markings({ document }: Analysis, offset: number): Action[] {
  return markerFixes(document, offset).map(({ title, edits }) => ({
    title,
    kind: REWRITE,
    changes: [{ document, edits }],
  }));
}

function rewrites({ document, surroundings }: Analysis, offset: number): Action[] {
  const set = setAt(document, offset);
  if (!set?.questions.length) return [];
  const target = [document.file.uri, document.source.positionAt(set.start)];
  const conversion = (title: string, host: Host): Action => {
    const result = convertInPlace(document, set, host, surroundings);
    if (isRefusal(result)) return { title, kind: REWRITE, ...result };
    const command = { command: COMMANDS.convert, arguments: [...target, host.id] };
    return { title, kind: REWRITE, command, changes: result.files };
  };
  const command = { command: COMMANDS.convert, arguments: target };
  const forAnother = { title: "Write these questions for another host…", kind: REWRITE, command };
  if (isBlock(set)) return [forAnother];
  if (set.strictness !== "loose") return [conversion("Turn this call into a widget block", WIDGET), forAnother];
  return [
    ...hostsOf(set)
      .filter(isWritten)
      .map((host) => conversion(`Turn this into an exact ${host.tool} call`, host)),
    conversion(`Turn this into ${set.questions.length > 1 ? "widget questions" : "a widget question"}`, WIDGET),
    forAnother,
  ];
}

export function lensesIn({ document }: Analysis): Lens[] {
  return document.asked.flatMap(({ name: span, questions, confidence }) => {
    const target = [document.file.uri, document.source.positionAt(span.start)];
    const lens = (title: string, command: string): Lens => ({ span, title, command, arguments: target });
    return [
      lens(plural(questions.length, confidence === "likely" ? "likely question" : "question"), ""),
      lens("Preview", COMMANDS.openPreview),
      lens("Test", COMMANDS.testSkill),
    ];
  });
}
