import type { QuestionSet, Value } from "../../model/question";
import { classifyRaw } from "../../syntax/raw";
import type { Field, Node } from "../../syntax/tree";
import type { Source } from "../../text/source";
import type { Text } from "../../text/span";
/** What a reader knows of a set before it reads the questions. */
export interface Reading extends Pick<QuestionSet, "host" | "strictness" | "notation" | "comments"> {
  source: Source;
}

/** A list or an object has no text of its own. */
export function readValue(reading: Reading, node: Node): Value {
  return {
    start: node.start,
    end: node.end,
    value: "value" in node ? node.value : "",
    form: formOfNode(reading, node),
  };
}

export function readFieldValue(reading: Reading, { value, end }: Field): Value {
  return value ? readValue(reading, value) : { start: end, end, value: "", form: "computed" };
}

function formOfNode({ strictness, notation }: Reading, node: Node): Value["form"] {
  if (node.kind !== "raw") return node.kind === "string" ? "string" : "computed";
  if (notation === "yaml") return node.value.startsWith("*") ? "computed" : "unquoted";
  // Nothing evaluates an exact set, so a bare word there is text. In a sketch it is a variable.
  return strictness === "exact" && classifyRaw(node) === "text" ? "unquoted" : "computed";
}

/** A string, or text that only lacks its quotes. */
export function textOf(node: Node | undefined): Text | undefined {
  return node?.kind === "string" || (node?.kind === "raw" && classifyRaw(node) === "text") ? node : undefined;
}
