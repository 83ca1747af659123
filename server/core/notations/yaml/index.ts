import type { Value } from "../../model/question";
import { stringLiteral } from "../../syntax/quotes";
import { type Edit, replace } from "../../text/edit";
import type { Source } from "../../text/source";
import type { Notation } from "../notation";
import { removeOption } from "../tree/members";
import { fieldsOf, type TreeSet } from "../tree/question";
import { splitCall } from "../tree/split-call";
import { splitQuestion } from "../tree/split-question";
import { completeInYaml } from "./completion";
export const yamlNotation: Notation<TreeSet> = {
  removeOption,
  setText,
  splitQuestion,
  splitCall,
  fieldsOf,
  complete: completeInYaml,
};

/** Between single quotes, YAML doubles a quote and has no other escape. */
function setText(source: Source, text: Value, value: string): Edit[] {
  const staysSingle = source.text[text.start] === "'" && !/[\r\n]/.test(value);
  return [replace(text, staysSingle ? `'${value.replaceAll("'", "''")}'` : stringLiteral(value))];
}
