import { TOO_MANY_WORDS } from "../../../hosts/widget";
import type { Value } from "../../../model/question";
import { widgetQuestions } from "../../../model/symbols";
import type { Text } from "../../../text/span";
import { fold, quoted, wordsOf } from "../../../text/words";
import type { Rule } from "../../rule";
import { block, SECOND } from "../examples";

export const vagueKey: Rule<"vague-key"> = {
  id: "vague-key",
  level: "info",
  summary: "A one-word key is part of another key.",
  explanation:
    'Beside "Output format", a key "Format" does not say which format it means, and a model may mix the two up.',
  bad: block({}, { ...SECOND, key: '"Title tone"' }),
  good: block({ key: '"Body tone"' }, { ...SECOND, key: '"Title tone"' }),
  *check(document) {
    const questions = widgetQuestions(document);
    const single = questions.map(({ key }) => key).filter((key): key is Value => key?.value.includes(" ", 1) === false);
    if (single.length === 0) return;
    const phraseWith = new Map<string, Text>();
    for (const { key } of questions) {
      const words = key?.value.includes(" ") ? wordsOf(fold(key.value)) : [];
      // "Row" beside "Row 2" is a series, and a sentence as a key has its own finding.
      if (!key || words.filter((word) => !/^\d+$/.test(word)).length < 2 || words.length >= TOO_MANY_WORDS) continue;
      for (const word of words) if (!phraseWith.has(word)) phraseWith.set(word, key);
    }
    for (const key of single) {
      const other = phraseWith.get(fold(key.value));
      if (!other) continue;
      const message = `${quoted(key.value)} is easy to confuse with ${quoted(other.value)}. Add a word that tells them apart.`;
      yield { span: key, message, related: { span: other, message: "The other key" } };
    }
  },
};
