import { widgetQuestions } from "../../../model/symbols";
import type { Text } from "../../../text/span";
import type { Rule } from "../../rule";
import { block } from "../examples";

export const emptyText: Rule<"empty-text"> = {
  id: "empty-text",
  level: "error",
  summary: "A key, a question or a label is blank.",
  explanation: "A blank question or label gives the user nothing to read, and a blank key gives the answer no name.",
  bad: block({ options: '["Formal", ""]' }),
  good: block({}),
  *check(document) {
    for (const { key, text, labels, isDamaged } of widgetQuestions(document)) {
      if (isDamaged) continue;
      if (isBlank(key)) yield { span: key, message: "This key is empty. Give the answer a short name." };
      if (isBlank(text)) yield { span: text, message: "This question is empty. Write what the user should read." };
      for (const label of labels)
        if (isBlank(label)) yield { span: label, message: "This label is empty. Fill it in or remove it." };
    }
  },
};

function isBlank(text: Text | undefined): text is Text {
  return text !== undefined && !/[^\s\u200B-\u200F\u2060]/.test(text.value);
}
