import type { OptionList, Question, QuestionSet } from "../../model/question";
import type { Line } from "./lines";
import type { ProseOption } from "./option";
import type { Parts } from "./parts";

/** A question that was read from Markdown. Only its notation sees the lines. */
export interface ProseQuestion extends Question {
  options: Omit<OptionList, "items"> & { items: ProseOption[] };
  parts: Parts;
  /** From the first that gives a part of it to the last. */
  lines: Line[];
  /** The line that holds its options, or the one right above them. */
  lead: Line | undefined;
}

export interface ProseSet extends QuestionSet {
  questions: ProseQuestion[];
}

export function isProseSet(set: QuestionSet): set is ProseSet {
  return set.notation === "prose";
}
