import { SINGLE_SELECT } from "../../../hosts/widget";
import type { Document } from "../../../model/document";
import type { QuestionSet } from "../../../model/question";
import { insertField, quoteIn } from "../../../notations/tree/members";
import type { TreeQuestion } from "../../../notations/tree/question";
import { parsedBlocks } from "../../../notations/widget/blocks";
import { stringLiteral } from "../../../syntax/quotes";
import type { Fix } from "../../../text/edit";
import { suggestKey } from "../../../text/names";
import { listed, quoted } from "../../../text/words";
import type { Rule } from "../../rule";
import { block } from "../examples";

export const missingField: Rule<"missing-field"> = {
  id: "missing-field",
  level: "error",
  summary: "A question lacks `key`, `question`, `type` or `options`.",
  explanation: "The widget reads all four fields by name. Adding `type` is safe, because it has only one value.",
  fix: "safe",
  leavesUnread: true,
  bad: block({ type: "" }),
  good: block({}),
  *check(document) {
    for (const set of parsedBlocks(document.blocks)) {
      const required = set.host.fields.filter((spec) => spec.required).map(({ name }) => name);
      const incomplete = set.questions.filter(
        ({ fields, isDamaged }) => !isDamaged && required.some((name) => !fields[name]),
      );
      for (const question of incomplete) {
        const { node, fields } = question;
        const missing = required.filter((name) => !fields[name]);
        yield {
          span: { start: node.start, end: node.start + 1 },
          message: `This question has no ${listed(missing.map(quoted), "or")}. Add ${missing.length > 1 ? "them" : "it"}.`,
          fixes: () => missing.map((name) => addField(document, set, question, name)),
        };
      }
    }
  },
};

function addField({ source }: Document, set: QuestionSet, question: TreeQuestion, name: string): Fix {
  const literal = (text: string): string => stringLiteral(text, quoteIn(source, question.node));
  const values: Record<string, string> = {
    key: literal(suggestKey(question.text?.value ?? "") ?? ""),
    type: literal(SINGLE_SELECT),
    options: `[${literal("Yes")}, ${literal("No")}]`,
  };
  const value = values[name] ?? literal("");
  // In an empty object the author is about to type, and a fix on save would get in the way.
  const safety = name === "type" && question.node.fields.length > 0 ? "safe" : "choice";
  return { title: `Add ${name}: ${value}`, safety, edits: insertField(source, set, question, name, value) };
}
