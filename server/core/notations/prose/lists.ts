import type { Candidate } from "./candidate";
import {
  BRANCH,
  CHECKBOX,
  DESCRIPTION_FIELD,
  ENDS_IN_COLON,
  ENDS_IN_QUESTION_MARK,
  FIELD,
  HEADER_LABEL,
  LABEL_FIELD,
  LATE_FIELD,
  LETTERED,
  OFFER,
  OPTIONS_LABEL,
  PROGRAM_FLAG,
  REMARK,
  SERIES_LABEL,
  TAB_LABEL,
  TEXT_LABEL,
} from "./grammar";
import { fenceOf, isItem, type Line } from "./lines";
import { areInOrder, type ProseOption, readOption } from "./option";
import { after, enclosed, unwrapped } from "./text";

const QUESTION_FIELDS = [LATE_FIELD, TEXT_LABEL, SERIES_LABEL, TAB_LABEL, OPTIONS_LABEL];
/** A phrase, where a field's value would be in quotes, or a word or two with a capital. */
const DESCRIBES = /^(?:\p{Ll}|\p{L}\S*\s\S+\s)/u;
const ON_OTHER = /^[*_]?\(\W?Other\b[^()]*\bauto[^()]*\)[*_]?$/;

/** The list of options that starts on this line, if one may. `lead` is the line above. */
export function listAt(first: Line, lead: Line | undefined): Candidate | undefined {
  if (!isItem(first)) return undefined;
  const hasLabel = !!lead && after(lead.body, OPTIONS_LABEL)?.value === "";
  if (!hasLabel && LETTERED.test(first.body.value)) return letteredList(first, lead);
  if (!lead || (first.parent !== lead && first.parent !== lead.parent)) return undefined;

  // Beside its lead rather than under it, a list has no end of its own: only the marks around each item show one.
  const isBeside = isItem(lead) && first.parent !== lead;
  if (isBeside && !hasLabel && (!isQuestion(lead) || !lead.marker)) return undefined;
  const hasLetters = [first, first.next].every((line) => line && says(line, LETTERED));
  const isOption = (line: Line): boolean => (hasLetters ? says(line, LETTERED) : !isBeside || isMarked(line));
  const namesakes = new Set(hasLabel && !isBeside ? namesakesOfFields(run(first, () => true)) : []);
  const isField = (line: Line, ...fields: RegExp[]): boolean => says(line, ...fields) && !namesakes.has(line);
  const lines = withoutRemarks(run(first, (line) => !isField(line, ...QUESTION_FIELDS) && isOption(line)));
  const last = lines.at(-1)?.last;
  if (!last || lines.some((line) => isField(line, CHECKBOX, PROGRAM_FLAG, DESCRIPTION_FIELD))) return undefined;
  // Each branch holds a list of its own.
  if (lines.some((line) => says(line, BRANCH) && says(line, ENDS_IN_COLON))) return undefined;
  const isInstruction = (line: Line): boolean => says(line, BRANCH, ENDS_IN_COLON) || isQuestion(line);
  if (!hasLabel && (lines.length < 2 || lines.some(isInstruction))) return undefined;
  const sign = hasLabel ? "label" : says(lead, OFFER) ? "offer" : "position";
  return { sign, start: first.start, readOptions: () => lines.map((line) => readOption(line.body, line)), lead, last };
}

/** Among options of the form "Bug: it is broken", "Question: you need help" is one more, and no field of the question. */
function namesakesOfFields(items: readonly Line[]): Line[] {
  if (!items.every((line) => says(line, FIELD) && !says(line, LABEL_FIELD))) return [];
  return items.filter((line) => {
    const words = (
      after(line.body, TEXT_LABEL) ??
      after(line.body, HEADER_LABEL) ??
      after(line.body, DESCRIPTION_FIELD)
    )?.value;
    return !!words && DESCRIBES.test(words) && !isQuestion(line);
  });
}

/** Leaves out the items at the end that speak to the model: sentences after a gap, an aside, or "Default: Peas". */
function withoutRemarks(items: Line[]): Line[] {
  const isSentence = ({ body }: Line): boolean => body.value.endsWith(".");
  const gap = items.findIndex((line, index) => index > 0 && line.followsBlank);
  const [before, rest] = [items.slice(0, gap), items.slice(gap)];
  const isParted =
    gap > 1 && !before.some(isSentence) && rest.every((line) => isSentence(line) && !says(line, LETTERED));
  const options = isParted ? before : items;
  const last = options.at(-1);
  if (!last || options.length < 3) return options;
  const named = after(last.body, REMARK);
  const namesOption = named && options.some(({ body }) => readOption(body).label?.value === unwrapped(named).value);
  return namesOption || says(last, ON_OTHER) ? options.slice(0, -1) : options;
}

function letteredList(first: Line, lead: Line | undefined): Candidate | undefined {
  // It is the middle of a list that was already weighed.
  if (first.previous && areInOrder([first.previous, first].map(({ body }) => readOption(body)))) return undefined;
  const options: ProseOption[] = [];
  const last = run(first, (line) => {
    const option = readOption(line.body, line);
    return areInOrder([...options.slice(-1), option]) && options.push(option) > 0;
  }).at(-1)?.last;
  const areQuestions = options.every(({ whole }) => ENDS_IN_QUESTION_MARK.test(whole.value));
  if (!last || options.length < 2 || areQuestions) return undefined;
  return { sign: "letters", start: first.start, readOptions: () => options, lead, last };
}

/** The siblings from `first` on that are items of one kind. */
function run(first: Line, belongs: (line: Line) => boolean): Line[] {
  const kindOf = ({ marker }: Line): string | undefined => marker?.value.replace(/\d+/, "1");
  const lines: Line[] = [];
  for (let line: Line | undefined = first; line; line = line.next) {
    if (!isItem(line) || kindOf(line) !== kindOf(first) || fenceOf(line) !== fenceOf(first) || !belongs(line)) break;
    lines.push(line);
  }
  return lines;
}

function says({ body }: Line, ...patterns: RegExp[]): boolean {
  return patterns.some((pattern) => pattern.test(body.value));
}

function isQuestion(line: Line): boolean {
  return says(line, ENDS_IN_QUESTION_MARK);
}

function isMarked(line: Line): boolean {
  const mark = enclosed(line.body)?.mark;
  return says(line, LETTERED) || ((mark === "quote" || mark === "code") && !isQuestion(line));
}
