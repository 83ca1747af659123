import { plural } from "../../protocol/wording";
import type { Document } from "../model/document";
import { literalOf } from "../model/question";
import type { Span } from "../text/span";

export interface OutlineEntry {
  name: string;
  detail: string;
  span: Span;
  /** The part to select on a jump. */
  focus: Span;
  children: OutlineEntry[];
}

/** Blocks and calls, each with its questions. Folding follows the same spans. */
export function outline({ sets }: Document): OutlineEntry[] {
  return sets.map((set) => ({
    name: set.name.value,
    detail: plural(set.questions.length, set.confidence === "likely" ? "likely question" : "question"),
    span: { start: set.start, end: Math.max(set.end, set.name.end) },
    focus: set.name,
    children: set.questions.map((question, index) => {
      const { key, text, values, start, end } = question;
      const span = { start, end };
      const title = [key, literalOf(values.header), text].find((each) => each?.value.trim());
      const detail = title === text ? "" : (text?.value ?? "");
      return { name: title?.value ?? `Question ${index + 1}`, detail, span, focus: title ?? span, children: [] };
    }),
  }));
}
