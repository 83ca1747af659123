import { isPlaceholder } from "../../../model/placeholders";
import { nearestName } from "../../../notations/references/edits";
import { fold, listed, quoted } from "../../../text/words";
import type { Rule } from "../../rule";
import { block } from "../examples";
import { repeats } from "../repeats";

export const unknownAnswerValue: Rule<"unknown-answer-value"> = {
  id: "unknown-answer-value",
  level: "warning",
  summary: "The skill expects an answer that its question never offers.",
  explanation:
    'The answer is always one of the labels, letter for letter, so this comparison or example can never come true. A sentence such as `If Tone is "Casual"` is checked too.',
  fix: "unsafe",
  failsTest: true,
  bad: `${block({})}\n\nIf answers["Tone"] == "Informal", use contractions.`,
  good: `${block({})}\n\nIf answers["Tone"] == "Casual", use contractions.`,
  *check(document, { symbols }) {
    let repeated: Set<string> | undefined;
    for (const { reference, question, label } of symbols.main.hasFlow ? symbols.referencesHere : []) {
      const { key, value, form } = reference;
      if (!value?.value || label || isPlaceholder(value.value) || !question || question.isDamaged) continue;
      const { labels, options } = question;
      if (labels.length === 0 || options?.isOpenEnded) continue;
      // The value may be a label of the other question with this key, and the key has the finding.
      repeated ??= new Set(repeats(symbols.questions.map((each) => each.key)).map(([name]) => fold(name.value)));
      if (repeated.has(fold(key.value))) continue;
      const offered = labels.slice(0, 8).map((each) => each.value);
      yield {
        span: value,
        message: `${quoted(key.value)} is never ${quoted(value.value)}. Use ${listed(offered.map(quoted), "or")}.`,
        fixes: () => nearestName(document.source, form, value, offered),
      };
    }
  },
};
