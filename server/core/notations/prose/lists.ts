import type { Candidate } from "./candidate";
import {
  BRANCH,
  CHECKBOX,
  DESCRIPTION_FIELD,
  ENDS_IN_COLON,
  ENDS_IN_QUESTION_MARK,
  LATE_FIELD,
  LETTERED,
  OFFER,
  OPTIONS_LABEL,
  PROGRAM_FLAG,
  SERIES_LABEL,
  TAB_LABEL,
  TEXT_LABEL,
} from "./grammar";
import { fenceOf, isItem, type Line } from "./lines";
import { areInOrder, type ProseOption, readOption } from "./option";
import { after, enclosed } from "./text";

const QUESTION_FIELDS = [LATE_FIELD, TEXT_LABEL, SERIES_LABEL, TAB_LABEL, OPTIONS_LABEL];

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
  const lines = run(first, (line) => !says(line, ...QUESTION_FIELDS) && isOption(line));
  const last = lines.at(-1)?.last;
  if (!last || lines.some((line) => says(line, CHECKBOX, PROGRAM_FLAG, DESCRIPTION_FIELD))) return undefined;
  // Each branch holds a list of its own.
  if (lines.some((line) => says(line, BRANCH) && says(line, ENDS_IN_COLON))) return undefined;
  const isInstruction = (line: Line): boolean => says(line, BRANCH, ENDS_IN_COLON) || isQuestion(line);
  if (!hasLabel && (lines.length < 2 || lines.some(isInstruction))) return undefined;
  const sign = hasLabel ? "label" : says(lead, OFFER) ? "offer" : "position";
  return { sign, start: first.start, readOptions: () => lines.map((line) => readOption(line.body, line)), lead, last };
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
