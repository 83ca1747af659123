import type { Document } from "../../model/document";
import type { QuestionSet, Value } from "../../model/question";
import { stringLiteral } from "../../syntax/quotes";
import { expandAliases } from "../../syntax/yaml-aliases";
import { type Edit, replace } from "../../text/edit";
import { Source } from "../../text/source";
import type { Notation } from "../notation";
import { removeOption } from "../tree/members";
import { fieldsOf, type TreeSet } from "../tree/question";
import { readSketch } from "../tree/sketch";
import { splitCall } from "../tree/split-call";
import { splitQuestion } from "../tree/split-question";
import { completeInYaml } from "./completion";
export const yamlNotation: Notation<TreeSet> = {
  removeOption,
  setText,
  splitQuestion,
  splitCall,
  fieldsOf,
  expand,
  complete: completeInYaml,
};

function expand({ source, markdown }: Document, set: TreeSet): QuestionSet | undefined {
  const start = source.lineStart((set.list ?? set.questions[0] ?? set).start);
  const whole = markdown.fenceAt(set.start)?.content;
  const json =
    expandAliases(source.text.slice(start, (set.list ?? set).end)) ??
    // An anchor may stand above the call.
    (whole && set.list && /\*\S/.test(source.slice(set.list))
      ? expandAliases(source.slice(whole), set.list.start - whole.start)
      : undefined);
  return json === undefined ? undefined : readSketch(new Source(json), { start: 0, end: json.length }, set.host).call;
}

/** Between single quotes, YAML doubles a quote and has no other escape. */
function setText(source: Source, text: Value, value: string): Edit[] {
  const staysSingle = source.text[text.start] === "'" && !/[\r\n]/.test(value);
  return [replace(text, staysSingle ? `'${value.replaceAll("'", "''")}'` : stringLiteral(value))];
}
