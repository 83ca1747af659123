import { widgetQuestions } from "../../../model/symbols";
import { contentOf } from "../../../syntax/quotes";
import { type Fix, insert } from "../../../text/edit";
import { hasClosingPunctuation, questionMarkFor } from "../../../text/punctuation";
import type { Rule } from "../../rule";
import { block } from "../examples";

export const incompleteQuestion: Rule<"incomplete-question"> = {
  id: "incomplete-question",
  level: "warning",
  summary: "A question has no closing punctuation.",
  explanation:
    "The user sees only this text, so it should be a whole sentence. The closing marks of any script count, and Thai and Lao need none.",
  fix: "unsafe",
  bad: block({ question: '"Tone of voice"' }),
  good: block({}),
  *check(document) {
    for (const { text, isDamaged } of widgetQuestions(document)) {
      if (!text || isDamaged || hasClosingPunctuation(text.value) || !text.value.trim()) continue;
      const fixes = (): Fix[] => {
        const content = contentOf(document.source, text);
        const end = content.start + document.source.slice(content).trimEnd().length;
        const mark = questionMarkFor(text.value);
        return [{ title: `Add "${mark}"`, safety: "unsafe", edits: [insert(end, mark)] }];
      };
      yield { span: text, message: "This question has no closing punctuation. Write it as a whole sentence.", fixes };
    }
  },
};
