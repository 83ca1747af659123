import type { Span } from "../../text/span";
import {
  BRANCH,
  CHECKBOX,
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
import { fenceOf, type Line } from "./lines";
import { areInOrder, type ProseOption, readOption } from "./option";
import { after, enclosed } from "./text";

/** Items that may be a question's options. Whether they are depends on what leads up to them. */
export interface Candidate {
  /**
   * What marks them as options.
   * - `label`: they follow `Options:`.
   * - `letters`: they are lettered in order.
   * - `offer`: a sentence ends in "…with these options:".
   * - `position`: nothing does. They only stand right after a question, or the tool's name.
   */
  sign: "label" | "letters" | "offer" | "position";
  options: ProseOption[];
  /** The line that holds them, or the one right above. */
  lead: Line | undefined;
  /** The word `Options`, where it is written. */
  name?: Span;
  last: Line;
}

/** The list of options that starts on this line, if one may. */
export function listAt(first: Line, lead: Line | undefined): Candidate | undefined {
  const hasLabel =
    !!lead && after(lead.body, OPTIONS_LABEL)?.value === "" && !lead.firstChild === (first.parent !== lead);
  const name = hasLabel ? labelWord(lead) : undefined;
  const candidate = (sign: Candidate["sign"], options: ProseOption[]): Candidate | undefined => {
    const last = options.at(-1)?.line?.last;
    return last && { sign, options, lead, name, last };
  };
  if (LETTERED.test(first.body.value) && !hasLabel) {
    const options = letteredRun(first);
    return options.length > 1 ? candidate("letters", options) : undefined;
  }
  if (!lead || !(first.marker || LETTERED.test(first.body.value))) return undefined;

  // Beside its lead rather than under it, a list has no end of its own: only the marks around each item show one.
  const isBeside = !!lead.marker && first.parent !== lead;
  if (isBeside && (lead.next !== first || !(hasLabel || isQuestion(lead)))) return undefined;
  if (!isBeside && first.parent !== lead && first.parent !== lead.parent) return undefined;
  const lines = run(first, (line) => !isQuestionField(line) && (!isBeside || isMarked(line)));
  if (lines.some(({ body }) => CHECKBOX.test(body.value) || PROGRAM_FLAG.test(body.value))) return undefined;
  if (lines.every((line) => isBranch(line) && ENDS_IN_COLON.test(line.body.value))) return undefined;
  const sign = hasLabel ? "label" : OFFER.test(lead.body.value) ? "offer" : "position";
  if (
    sign !== "label" &&
    (lines.length < 2 ||
      lines.some((line) => isBranch(line) || isQuestion(line) || ENDS_IN_COLON.test(line.body.value)))
  )
    return undefined;
  return candidate(
    sign,
    lines.map((line) => readOption(line.body, line)),
  );
}

export function labelWord({ body }: Line): Span {
  const start = body.start + body.value.search(/\w(?<!_)/);
  return { start, end: start + (OPTIONS_LABEL.exec(body.value)?.groups?.name?.length ?? 0) };
}

/** The siblings from `first` on that are items of one kind. */
function run(first: Line, belongs: (line: Line) => boolean): Line[] {
  const kindOf = ({ marker, body }: Line): string =>
    marker ? marker.value.replace(/\d+/, "1") : String(LETTERED.test(body.value));
  const lines: Line[] = [];
  for (let line: Line | undefined = first; line; line = line.next) {
    if (kindOf(line) !== kindOf(first) || fenceOf(line) !== fenceOf(first) || !belongs(line)) break;
    lines.push(line);
  }
  return lines;
}

function letteredRun(first: Line): ProseOption[] {
  const options: ProseOption[] = [];
  run(first, (line) => {
    const option = readOption(line.body, line);
    const belongs = areInOrder([...options.slice(-1), option]);
    if (belongs) options.push(option);
    return belongs;
  });
  return options;
}

function isMarked({ body }: Line): boolean {
  const mark = enclosed(body)?.mark;
  return (
    LETTERED.test(body.value) || ((mark === "quote" || mark === "code") && !ENDS_IN_QUESTION_MARK.test(body.value))
  );
}

function isBranch({ body }: Line): boolean {
  return BRANCH.test(body.value);
}

function isQuestion({ body }: Line): boolean {
  return ENDS_IN_QUESTION_MARK.test(body.value);
}

function isQuestionField({ body }: Line): boolean {
  return [LATE_FIELD, TEXT_LABEL, SERIES_LABEL, TAB_LABEL, OPTIONS_LABEL].some((label) => label.test(body.value));
}
