import type { Span, Text } from "../text/span";
import type { Option, Question, QuestionSet } from "./question";

/** A later use of an answer or of an option. */
export type Reference = KeyedReference | Branch;

/** A use of an answer by its key. The spans of `key` and `value` leave out any quotes. */
export interface KeyedReference {
  /** `words` is a sentence such as `If Sun is "Full sun"`. */
  readonly form: "index" | "map" | "payload" | "words";
  readonly key: Text;
  readonly value: Text | undefined;
  /** It holds for every value but this one. */
  readonly isNegated?: boolean;
  /** It may be another tool's `reply.answers["…"]`, a placeholder or a sentence, so it counts only if the key is ours. */
  readonly isTentative?: boolean;
}

/** A use of an option of a question nearby: `If D`, `options 1-4` or `If "Rye"`. A list or a range has one for each. */
export interface Branch {
  /** `position` is a number for an option that is listed without one. */
  readonly form: "mark" | "position" | "label";
  /** Without any brackets or quotes. The B and the C of `A-D` have the span of the whole range. */
  readonly value: Text;
  /** From the first value of its list to the last. The branches of one list share this object. */
  readonly phrase: Span;
  readonly set: QuestionSet;
  readonly question: Question;
  /** Absent if the question does not offer it. */
  readonly option: Option | undefined;
  /** Set where it says what to do for an answer: from its "If" up to the next branch, or the end of its line. */
  readonly clause?: Span;
  readonly isNegated: boolean;
}
