import type { Document } from "../model/document";
import type { SkillFix } from "../model/skill";
import { readDocument } from "../notations/read-document";
import { harmIn, keepsQuestions, readEdited } from "../notations/reread";
import { applyEdits, type Edit, offsetsAfter } from "../text/edit";
import type { Span } from "../text/span";
import { check, type Diagnostic } from "./check";
import type { Surroundings } from "./rule";
import { ruleById } from "./rules";
import { syntaxError } from "./rules/syntax/syntax-error";
/** A document with its findings. */
export interface CheckedDocument {
  document: Document;
  diagnostics: Diagnostic[];
}

export interface Offer {
  diagnostic: Diagnostic;
  fix: SkillFix;
}

/**
 * The fixes to offer a person, each tried alone. One that would apply unasked is only a choice if it does harm, and one
 * that changes how another question is read is refused.
 */
export function checkedFixes(
  document: Document,
  diagnostics: Diagnostic[],
  diagnostic: Diagnostic,
  surroundings: Surroundings,
): SkillFix[] {
  const tried = (diagnostic.fixes?.() ?? []).flatMap((fix): SkillFix[] => {
    const offer = { diagnostic, fix };
    if (fix.safety !== "choice" && tryFixes({ document, diagnostics }, [offer], surroundings)) return [fix];
    const after = readEdited(document, fix.edits);
    const refusal = harmIn(document, after, fix.edits, subjectsOf(offer));
    return [refusal ? { title: fix.title, safety: "choice", edits: [], ...refusal } : { ...fix, safety: "choice" }];
  });
  return [...tried, ...(diagnostic.refused?.() ?? [])];
}

/** Applies fixes that do not overlap, and reads the result. Undefined if they do harm, or fail to mend. */
export function tryFixes(
  before: CheckedDocument,
  offers: readonly Offer[],
  surroundings: Surroundings,
): CheckedDocument | undefined {
  const fixes = offers.map(({ fix }) => fix);
  const edits = fixes.flatMap((fix) => fix.edits);
  const file = { ...before.document.file, text: applyEdits(before.document.file.text, edits) };
  if (fixes.some((fix) => fix.dropsByteOrderMark)) file.encoding = "utf-8";
  const document = readDocument(file);
  if (!keepsQuestions(before.document, document, edits, offers.flatMap(subjectsOf))) return undefined;
  const after = { document, diagnostics: check(document, surroundings) };
  const isSafe = fixes.every(({ safety }) => safety === "safe");
  const changesWording = isSafe && wordingOf(document) !== wordingOf(before.document);
  return changesWording || addsError(before, after) || !mends(before, after, offers, edits) ? undefined : after;
}

/** A fix that is `about` an empty range only adds text, and is about no question. */
function subjectsOf({ diagnostic, fix: { about } }: Offer): Span[] {
  if (!about) return [diagnostic.span];
  return about.start < about.end ? [diagnostic.span, about] : [];
}

function addsError(before: CheckedDocument, after: CheckedDocument): boolean {
  const errorsIn = ({ diagnostics }: CheckedDocument): Map<string, number> =>
    countsByRule(diagnostics.filter(({ severity }) => severity === "error"));
  const earlier = errorsIn(before);
  return [...errorsIn(after)].some(
    ([rule, count]) => count > (earlier.get(rule) ?? 0) && !ruleById(rule)?.waitsForOthers,
  );
}

/** No finding is still where it was, and a syntax error has not merely moved on. */
function mends(
  before: CheckedDocument,
  after: CheckedDocument,
  offers: readonly Offer[],
  edits: readonly Edit[],
): boolean {
  const [earlier, later] = [countsByRule(before.diagnostics), countsByRule(after.diagnostics)];
  const moved = offsetsAfter(edits);
  const remaining = new Set(after.diagnostics.map(({ rule, message, span }) => `${span.start} ${rule} ${message}`));
  return offers.every(({ diagnostic: { rule, message, span } }) => {
    if ((later.get(rule) ?? 0) < (earlier.get(rule) ?? 0)) return true;
    return rule !== syntaxError.id && !remaining.has(`${moved(span.start)} ${rule} ${message}`);
  });
}

function countsByRule(diagnostics: readonly Diagnostic[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { rule } of diagnostics) counts.set(rule, (counts.get(rule) ?? 0) + 1);
  return counts;
}

/** All that a user reads, and all that a skill gets back. */
function wordingOf({ sets }: Document): string {
  const questions = sets.flatMap((set) => set.questions);
  return JSON.stringify(questions.map(({ key, text, labels }) => [key, text, ...labels].map((each) => each?.value)));
}
