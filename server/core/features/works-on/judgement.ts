import type { Verdict } from "../../../protocol/works-on";
import type { FileSpan } from "../../model/skill";

/** A verdict that points into any of the skill's files. */
export interface Judgement extends Pick<Verdict, "answer" | "reason" | "mends"> {
  place?: FileSpan;
}

/** A finding's first sentence says what is wrong. */
export function firstSentence(message: string): string {
  return message.split(/(?<=\.) (?=[A-Z])/, 1)[0] ?? message;
}
