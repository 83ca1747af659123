import { replace } from "../../text/edit";
import { rewordAsSeveral } from "../lead-in";
import type { Notation } from "../notation";
import { expand } from "./edits/expand";
import { removeOption } from "./edits/remove-option";
import { replaceSet } from "./edits/replace-set";
import { splitQuestion } from "./edits/split-question";
import type { ProseSet } from "./question";

/** Markdown that names a tool and then writes the question out. */
export const proseNotation: Notation<ProseSet> = {
  removeOption,
  setText: (_source, text, value) => [replace(text, value)],
  splitQuestion,
  splitCall: (document, set, size) => rewordAsSeveral(document, set, size, set.questions.length),
  replaceSet,
  expand,
  fieldsOf: () => [],
  complete: () => undefined,
};
