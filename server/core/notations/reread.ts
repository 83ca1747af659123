import type { Document } from "../model/document";
import { comparable } from "../model/option-names";
import { hostsOf, type Question, type QuestionSet } from "../model/question";
import type { Branch } from "../model/reference";
import { applyEdits, type Edit, offsetsAfter, type Refusal } from "../text/edit";
import { addTo } from "../text/groups";
import { indexAtOrBefore, overlaps, type Span, sharesText } from "../text/span";
import { readDocument } from "./read-document";

/** The document as it reads after these edits. */
export function readEdited(document: Document, edits: readonly Edit[]): Document {
  return readDocument({ ...document.file, text: applyEdits(document.file.text, edits) }, document);
}

/**
 * Whether each question is still read as it was, in as large a call. If not, a finding on it may be gone with nothing
 * mended. The calls that the edits are `about`, or take text out of, may change.
 */
export function keepsQuestions(
  before: Document,
  after: Document,
  edits: readonly Edit[],
  about: readonly Span[] = [],
): boolean {
  const moved = offsetsAfter(edits);
  const subjects = [...about, ...edits.filter(({ start, end }) => start < end)];
  const exempt = new Set(subjects.flatMap((subject) => setsTouching(before.asked, subject)));
  const kept = new Map(callsOf(after).flatMap((call) => readingsOf(call, (offset) => offset)));
  return callsOf(before)
    .filter((call) => !call.some((set) => exempt.has(set) || subjects.some((each) => opensCall(set, each))))
    .flatMap((call) => readingsOf(call, moved))
    .every(([reading, size]) => kept.get(reading) === size);
}

function setsTouching(sets: readonly QuestionSet[], span: Span): QuestionSet[] {
  const near = sets.slice(Math.max(0, indexAtOrBefore(sets, span.start - 1)), indexAtOrBefore(sets, span.end) + 1);
  return near.filter((set) => overlaps(set, span));
}

/** In prose, the words that name the tool or make the call may stand outside the set. */
function opensCall({ name, sharedCall, start }: QuestionSet, span: Span): boolean {
  return (name.start < start && overlaps(name, span)) || (sharedCall !== undefined && overlaps(sharedCall, span));
}

function callsOf({ asked }: Document): QuestionSet[][] {
  const calls = new Map<number, QuestionSet[]>();
  for (const set of asked) addTo(calls, (set.sharedCall ?? set).start, set);
  return [...calls.values()];
}

/** All that rules see of each question, with the size of its call. */
function readingsOf(call: readonly QuestionSet[], moved: (offset: number) => number): [string, number][] {
  const size = call.reduce((count, set) => count + set.questions.length, 0);
  const read = (set: QuestionSet, question: Question): string => {
    const texts = [question.text, ...question.labels];
    const place = moved((question.options ?? question).start);
    return JSON.stringify([place, hostsOf(set).map(({ id }) => id), set.strictness, texts.map((text) => text?.value)]);
  };
  return call.flatMap((set) => set.questions.map((question): [string, number] => [read(set, question), size]));
}

/** What edits do to the questions and branches that they are not `about`, as the reason to refuse them. */
export function harmIn(
  before: Document,
  after: Document,
  edits: readonly Edit[],
  about: readonly Span[],
): Refusal | undefined {
  if (!keepsQuestions(before, after, edits, about)) return { refusal: "It would change how another question is read." };
  const stranded = strandedBranch(before, after, edits);
  return stranded && { refusal: `Line ${before.source.lineNumberAt(stranded.start)} would then name another option.` };
}

/** The first branch that these edits leave as written, and that then names another option or none. */
function strandedBranch(before: Document, after: Document, edits: readonly Edit[]): Span | undefined {
  const moved = offsetsAfter(edits);
  const nameOf = ({ option }: Branch): string | undefined => option?.label && comparable(option.label.value);
  const now = new Map(after.branches().map((branch) => [`${branch.phrase.start} ${branch.value.value}`, branch]));
  return before.branches().find((branch) => {
    if (!branch.option || edits.some((edit) => sharesText(edit, branch.phrase))) return false;
    const same = now.get(`${moved(branch.phrase.start)} ${branch.value.value}`);
    // A label may have given up its brackets as a description, or taken its description in.
    const { label, description } = same?.option ?? {};
    if (label && description && comparable(`${label.value} (${description.value})`) === nameOf(branch)) return false;
    return same !== undefined && !`${nameOf(same)} `.startsWith(`${nameOf(branch)} `);
  })?.phrase;
}
