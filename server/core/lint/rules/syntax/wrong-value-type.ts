import { SINGLE_SELECT, WIDGET } from "../../../hosts/widget";
import { optionListOf, type TreeQuestion } from "../../../notations/tree/question";
import { textOf } from "../../../notations/tree/values";
import { parsedBlocks } from "../../../notations/widget/blocks";
import { stringLiteral } from "../../../syntax/quotes";
import { classifyRaw } from "../../../syntax/raw";
import { asString, type Field, isString, type Node } from "../../../syntax/tree";
import { type Fix, replace } from "../../../text/edit";
import { suggestKey } from "../../../text/names";
import type { Source } from "../../../text/source";
import type { Finding, Rule } from "../../rule";
import { block } from "../examples";

export const wrongValueType: Rule<"wrong-value-type"> = {
  id: "wrong-value-type",
  level: "error",
  summary: "A value is of the wrong kind.",
  explanation:
    "A block is a list of objects. `key`, `question` and `type` are strings, and `options` is a list of strings. Nothing evaluates the block, so it cannot hold variables or expressions.",
  fix: "unsafe",
  leavesUnread: true,
  bad: block({ options: '"Formal, Casual"' }),
  good: block({}),
  *check({ blocks, source }) {
    for (const { list, questions } of parsedBlocks(blocks)) {
      for (const item of list.items) {
        const isEcho = list.damaged && item.kind === "raw";
        if (item.kind === "object" || isEcho) continue;
        const isNote = item.kind === "raw" && /^(?:\.\.\.$|[…–—])|^[^(]*\s/.test(item.value);
        yield isNote
          ? { span: item, message: "This is not a question. Remove it, or start it with -- to make it a comment." }
          : wrong(item, "A question must be an object in { }", () => asQuestion(item));
      }
      for (const question of questions.filter(hasNonString)) {
        const options = optionListOf(question);
        for (const { name, holds } of WIDGET.fields) {
          const value = question.fields[name]?.value;
          if (!value || (holds === "list" ? options : textOf(value))) continue;
          if (holds === "list") yield wrong(value, `"${name}" must be a list of strings`, () => asList(value));
          else yield wrong(value, `"${name}" must be a string`, () => asText(source, value));
        }
        for (const item of options?.items ?? []) {
          if (!textOf(item)) yield wrong(item, "A label must be a string", () => asText(source, item));
        }
      }
    }
  },
};

/** Nearly every question is strings and one list of strings, and needs no closer look. */
function hasNonString(question: TreeQuestion): boolean {
  const options = optionListOf(question);
  const isPlain = ({ value }: Field): boolean => value === options || value?.kind === "string";
  return !question.isDamaged && !(options?.items.every(isString) && question.node.fields.every(isPlain));
}

function wrong(node: Node, expectation: string, rewrite: () => string | undefined): Finding {
  const kind = node.kind === "raw" ? classifyRaw(node) : `${node.kind === "object" ? "an" : "a"} ${node.kind}`;
  const actual =
    kind === "text" || kind === "an expression" ? "a name or an expression: nothing evaluates the block" : kind;
  const fixes = (): Fix[] => {
    const text = rewrite();
    return text
      ? [
          {
            title: `Change to ${text.length > 40 ? `${text.slice(0, 40)}…` : text}`,
            // An object's other fields, such as a description, have nowhere to go.
            safety: node.kind === "object" && node.fields.length > 1 ? "choice" : "unsafe",
            edits: [replace(node, text)],
          },
        ]
      : [];
  };
  return { span: node, message: `${expectation}, not ${actual}.`, fixes };
}

function asQuestion(node: Node): string | undefined {
  if (node.kind !== "string") return undefined;
  const key = stringLiteral(suggestKey(node.value) ?? "");
  return `{ key: ${key}, question: ${stringLiteral(node.value)}, type: "${SINGLE_SELECT}", options: ["Yes", "No"] }`;
}

function asList(node: Node): string | undefined {
  if (node.kind !== "string") return undefined;
  // The surest separator that it holds. The comma in 1,000 is none.
  const separator = [/[;|、]/, /(?<!\d),|,(?!\d{3})/].find((pattern) => pattern.test(node.value)) ?? /\/| or /;
  const labels = node.value.split(separator).filter((label) => label.trim());
  return `[${labels.map((label) => stringLiteral(label.trim())).join(", ")}]`;
}

function asText(source: Source, node: Node): string | undefined {
  if (node.kind === "object") {
    const label = asString(node.fields.find(({ name }) => name.value === "label")?.value);
    return label && source.slice(label);
  }
  if (node.kind !== "raw") return undefined;
  const template = /^`([^`$]*)`$/.exec(node.value)?.[1];
  return template !== undefined || classifyRaw(node) !== "an expression"
    ? stringLiteral(template ?? node.value)
    : undefined;
}
