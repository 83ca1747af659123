// A notation is one way to write questions. It reads them into the model and makes the edits that rules ask for, so
// that no other code needs to know how a question was written.

import type { NotationId, QuestionSet } from "../model/question";
import { codeNotation } from "./code";
import type { Notation } from "./notation";
import { proseNotation } from "./prose";
import { yamlNotation } from "./yaml";

const NOTATIONS: Record<NotationId, Notation> = { code: codeNotation, yaml: yamlNotation, prose: proseNotation };

export function notationOf({ notation }: QuestionSet): Notation {
  return NOTATIONS[notation];
}
