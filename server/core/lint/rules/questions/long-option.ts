import { TOO_MANY_WORDS } from "../../../hosts/widget";
import { widgetQuestions } from "../../../model/symbols";
import { hasAtLeastWords, wordsOf } from "../../../text/words";
import type { Rule } from "../../rule";
import { block } from "../examples";

export const longOption: Rule<"long-option"> = {
  id: "long-option",
  level: "warning",
  summary: "A label has five words or more.",
  explanation:
    "A label goes on a button, and the widget asks for fewer than five words. A `/`, `&` or dash by itself does not count as a word.",
  bad: block({ options: '["Formal", "Casual but still quite polite"]' }),
  good: block({ options: '["Formal", "Casual but polite"]' }),
  *check(document) {
    for (const { labels, isDamaged } of widgetQuestions(document)) {
      for (const label of labels) {
        if (isDamaged || !hasAtLeastWords(label.value, TOO_MANY_WORDS)) continue;
        yield {
          span: label,
          message: `This label has ${wordsOf(label.value).length} words. Shorten it to ${TOO_MANY_WORDS - 1} or fewer.`,
        };
      }
    }
  },
};
