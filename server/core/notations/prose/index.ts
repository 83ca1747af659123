import { replace } from "../../text/edit";
import type { Notation } from "../notation";
import type { ProseSet } from "./question";

/** Markdown that names a tool and then writes the question out. */
export const proseNotation: Notation<ProseSet> = {
  splitQuestion: () => [],
  removeOption: () => [],
  setText: (_source, text, value) => [replace(text, value)],
  splitCall: () => [],
  fieldsOf: () => [],
  complete: () => undefined,
};
