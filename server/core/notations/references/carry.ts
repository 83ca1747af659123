// Keeps each branch meaning what it did while its question's options move, go, or get other letters.

import type { Document } from "../../model/document";
import { bareLabel, markOf } from "../../model/option-names";
import type { Option } from "../../model/question";
import type { Branch } from "../../model/reference";
import { type Attempt, type Edit, type Refusal, recount, together } from "../../text/edit";
import { addTo } from "../../text/groups";
import type { Source } from "../../text/source";
import { type Span, spanAt, spanOfMatch } from "../../text/span";
import { listed, quoted } from "../../text/words";
import type { QuestionPlace } from "../notation";
import { OWN_WORDS, REACH } from "./branches";
import { stepsBetween } from "./phrases";

/** The new letter or number of each option that gets one, and `undefined` for each that goes. */
export type Marks = ReadonlyMap<Option, string | undefined>;

const LONE_LETTER =
  /(?<![\p{L}\p{N}_$'’.\\&#-])(?!(?<![Oo]ption )A [\p{Ll}\d]|I[ '’])[A-Z](?![\p{L}\p{N}_'’+#&=<]|[.-]\p{L}{2})|(?<=\()[a-z](?=\))/gu;
const LONE_NUMBER =
  /(?<=\b(?:options?|choices?|picks?|chooses?|selects?|if) [#[(*"]{0,3})\d{1,2}\b(?![-.+%]\w| [a-z])/gi;
const RANGE = /^([^\s–-]*)(?: ?[-–] ?| (?:to|through) )(\S*)$/;

/** The edits that keep the question's branches true. A split parts the options, so none has a position any more. */
export function carryBranches(place: QuestionPlace, marks: Marks, change: "split" | "remove"): Attempt {
  const { document, question } = place;
  const { source } = document;
  const items = question.options?.items ?? [];
  const isGone = (option: Option): boolean => marks.has(option) && marks.get(option) === undefined;
  const kept = items.filter((option) => !isGone(option));
  const relettered = items.filter((option) => marks.has(option) && marks.get(option) !== markOf(option)?.value);
  const stray = strayMarks(place, relettered).find(
    ({ start }) => !document.branches().some(({ phrase }) => phrase.start <= start && start < phrase.end),
  );
  if (stray) {
    const line = source.lineNumberAt(stray.start);
    return {
      refusal: `The ${quoted(source.slice(stray))} on line ${line} may name an option, and would then name another.`,
    };
  }
  const spokenOf = place.set.host.reply.hasMap
    ? undefined
    : items
        .filter(isGone)
        .map((option) => strayLabel(place, option, kept))
        .find(Boolean);
  if (spokenOf) return wouldStrand(source, spokenOf);
  const nameFor = ({ form, value, option }: Branch): string | undefined => {
    if (!option) return value.value;
    // Of two options with one label, the branch keeps the other.
    if (form === "label")
      return kept.some(({ label }) => label?.value === option.label?.value) ? value.value : undefined;
    if (isGone(option)) return undefined;
    if (form === "mark") return marks.get(option) ?? value.value;
    return change === "split" ? `"${option.label?.value}"` : String(kept.indexOf(option) + 1);
  };
  const phrases = new Map<Span, Branch[]>();
  for (const branch of document.branches()) if (branch.question === question) addTo(phrases, branch.phrase, branch);
  return together(...[...phrases.values()].map((branches) => respell(source, branches, branches.map(nameFor))));
}

/** One phrase, such as `D` or `A-D`, with these names for its options. */
function respell(source: Source, branches: readonly Branch[], names: readonly (string | undefined)[]): Attempt {
  const [{ phrase, clause, form }] = branches as [Branch];
  if (branches.every(({ value }, index) => value.value === names[index])) return [];
  const left = names.filter((name) => name !== undefined);
  // The user can still type an answer, and the branch must still hold for that.
  const losesOwnWords = branches.some(
    ({ option }, index) => !names[index] && OWN_WORDS.test(option?.label?.value ?? ""),
  );
  if (losesOwnWords || left.length === 0 || (form === "label" && left.length < names.length))
    return wouldStrand(source, phrase);
  const own = branches.map(({ value }) => value).filter(({ start, end, value }) => end - start === value.length);
  const gaps = own.slice(1).map(({ start }, index) => source.text.slice(own[index]?.end, start));
  const range = gaps.map((gap) => RANGE.exec(gap)).find(Boolean);
  if (!range && left.length === names.length)
    return branches.flatMap(({ value }, index): Edit[] =>
      value.value === left[index] ? [] : [recount(value, left[index] as string)],
    );
  const [, close = "", open = ""] = range ?? /^([\])*_"”`]{0,4}).{0,8}?([[(*_"“`]{0,4})$/.exec(gaps[0] ?? "") ?? [];
  const isIf = /^\W*(?:if|when|unless|on)\b/i.test(source.text.slice(clause?.start ?? phrase.start, phrase.start));
  const parts = range ? runsIn(left).flatMap((run) => (run.length > 2 ? [run[0] + range[0] + run.at(-1)] : run)) : left;
  if (!range && gaps.every((gap) => gap === gaps[0] && !/\w/.test(gap))) return [recount(phrase, parts.join(gaps[0]))];
  const text = listed(
    parts.map((part) => open + part + close),
    isIf || /\bor\b/.test(gaps.join()) ? "or" : "and",
  );
  return [recount(phrase, text.slice(open.length, text.length - close.length))];
}

function wouldStrand(source: Source, { start }: Span): Refusal {
  return { refusal: `Line ${source.lineNumberAt(start)} refers to an option that would be removed.` };
}

/** Where the text after the question repeats a label that only this option has. */
function strayLabel(
  { document, question }: QuestionPlace,
  { label }: Option,
  kept: readonly Option[],
): Span | undefined {
  const name = bareLabel(label?.value ?? "");
  if (name.length < 3 || kept.some((option) => option.label?.value === label?.value)) return undefined;
  const end = document.sets.find(({ start }) => start > question.end)?.start ?? Infinity;
  const at = document.source.text.slice(question.end, Math.min(end, question.end + REACH)).indexOf(name);
  return at < 0 ? undefined : { start: question.end + at, end: question.end + at + name.length };
}

/** `A B C E` gives `A B C` and `E`. */
function runsIn(names: readonly string[]): string[][] {
  const runs: string[][] = [];
  for (const name of names) {
    const last = runs.at(-1)?.at(-1);
    if (last && !name.startsWith('"') && stepsBetween(last, name) === 1) runs.at(-1)?.push(name);
    else runs.push([name]);
  }
  return runs;
}

/**
 * Whether anything around the question may go by the letter or number of one of its options. A letter that is kept for
 * nothing does no harm, so one anywhere in the section counts, above the question or past the next one.
 */
export function usesMarks(place: QuestionPlace): boolean {
  const { document, question } = place;
  const options = question.options?.items ?? [];
  const section = spanAt(document.sections, question.start);
  return (
    document.branches().some((branch) => branch.question === question && branch.form !== "label") ||
    strayMarks(place, options).length > 0 ||
    (section !== undefined && marksIn(document, section, options).length > 0)
  );
}

/**
 * Each lone letter or number of these options, from the question's paragraph to the next question that has one of its
 * own. Branches are read only where they are sure, and this finds the rest: `B→A`, "B for critical faults".
 */
function strayMarks({ document, set, question }: QuestionPlace, options: readonly Option[]): Span[] {
  const { source, sets, sections } = document;
  const marks = marksOf(options);
  if (marks.size === 0) return [];
  const questions = sets.flatMap((each) => each.questions);
  const index = questions.indexOf(question);
  const rival = questions
    .slice(index + 1)
    .find((other) => other.options?.items.some((option) => marks.has(markOf(option)?.value ?? "")));
  const step = sections.find(({ start, level }) => start > question.end && level <= 2);
  const start = Math.max(questions[index - 1]?.end ?? 0, source.lineStart(set.start));
  const end = Math.min(rival?.start ?? Infinity, step?.start ?? Infinity, question.end + REACH);
  return marksIn(document, { start, end }, options);
}

function marksOf(options: readonly Option[]): Set<string> {
  return new Set(options.flatMap((option) => markOf(option)?.value ?? []));
}

/** Where a stretch of text has the letter or number of one of these options, other than at the start of an option. */
function marksIn({ source, markdown, sets }: Document, { start, end }: Span, options: readonly Option[]): Span[] {
  const marks = marksOf(options);
  const text = source.text.slice(start, end);
  const own = sets
    .flatMap(({ questions }) => questions)
    .flatMap((question) => question.options?.items ?? [])
    .flatMap((option) => markOf(option) ?? []);
  return [...text.matchAll(LONE_LETTER), ...text.matchAll(LONE_NUMBER)]
    .filter(([mark]) => marks.has(mark))
    .map((match) => spanOfMatch(match, start))
    .filter(({ start }) => !spanAt(own, start) && !/^(?:ba|z)?sh$/.test(markdown.fenceAt(start)?.language ?? ""));
}
