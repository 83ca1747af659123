import type { Rule } from "../../check/rule";
import { hasClosingPunctuation, questionMarkFor } from "../../model/punctuation";
import { widgetQuestions } from "../../model/symbols";
import { contentOf } from "../../syntax/quotes";
import { type Fix, insert } from "../../text/edit";
import { block } from "../examples";

export const incompleteQuestion: Rule = {
  id: "incomplete-question",
  level: "warning",
  summary: "A question has no closing punctuation.",
  explanation:
    "The user sees only this text, so it should be a whole sentence. The closing marks of any script count, and Thai and Lao need none.",
  fix: "unsafe",
  bad: block({ question: '"Tone of voice"' }),
  good: block({}),
  *check(skill) {
    for (const { text, node } of widgetQuestions(skill)) {
      if (!text || node.damaged || hasClosingPunctuation(text.value) || !text.value.trim()) continue;
      const fixes = (): Fix[] => {
        const content = contentOf(skill.source, text);
        const end = content.start + skill.source.slice(content).trimEnd().length;
        const mark = questionMarkFor(text.value);
        return [{ title: `Add "${mark}"`, safety: "unsafe", edits: [insert(end, mark)] }];
      };
      yield { span: text, message: "This question has no closing punctuation. Write it as a whole sentence.", fixes };
    }
  },
};
