import type { Value } from "../../model/question";
import { stringLiteral } from "../../syntax/quotes";
import { type Edit, insert, replace } from "../../text/edit";
import type { Source } from "../../text/source";
import type { Notation, QuestionPlace } from "../notation";
import { appendOption, optionLike, removeOption } from "../tree/members";
import { fieldsOf, type TreeSet } from "../tree/question";
import { splitCall } from "../tree/split-call";
import { completeInYaml } from "./completion";
export const yamlNotation: Notation<TreeSet> = {
  addOption,
  removeOption,
  setText,
  splitCall,
  fieldsOf,
  complete: completeInYaml,
};

function addOption(place: QuestionPlace<TreeSet>, label: string): Edit[] {
  const { source } = place.document;
  const list = place.question.options;
  if (!list || source.text[list.start] !== "-") return appendOption(place, label);
  const indent = source.slice({ start: source.lineStart(list.start), end: list.start });
  const { text } = optionLike(source, place.question, label);
  return [insert(source.lineEnd(list.end), `${source.eolAt(list.start)}${indent}- ${text}`)];
}

/** Between single quotes, YAML doubles a quote and has no other escape. */
function setText(source: Source, text: Value, value: string): Edit[] {
  const staysSingle = source.text[text.start] === "'" && !/[\r\n]/.test(value);
  return [replace(text, staysSingle ? `'${value.replaceAll("'", "''")}'` : stringLiteral(value))];
}
