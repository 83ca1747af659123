import { TOO_MANY_WORDS } from "../../../hosts/widget";
import type { SkillFix } from "../../../model/skill";
import { widgetQuestions } from "../../../model/symbols";
import { renameFix } from "../../../notations/references/edits";
import { FreshNames, suggestKey } from "../../../text/names";
import { hasAtLeastWords, quoted } from "../../../text/words";
import type { Rule } from "../../rule";
import { block } from "../examples";

export const sentenceKey: Rule<"sentence-key"> = {
  id: "sentence-key",
  level: "warning",
  summary: "A key reads like a sentence.",
  explanation:
    "A key is a field name in the payload and in every reference, so it should be a short noun phrase. This reports a key that ends in a question mark or has five words or more. The fix also changes every reference.",
  fix: "choice",
  bad: block({ key: '"Which tone fits?"' }),
  good: block({}),
  *check(document, { symbols }) {
    for (const question of widgetQuestions(document)) {
      const { key, isDamaged } = question;
      if (!key || isDamaged || !(/[?？؟]\s*$/.test(key.value) || hasAtLeastWords(key.value, TOO_MANY_WORDS))) continue;
      const fixes = (): SkillFix[] => {
        const suggestion = suggestKey(key.value);
        if (!suggestion) return [];
        const name = new FreshNames(symbols.keys).take(suggestion);
        const fix = renameFix(
          symbols,
          { kind: "key", document, question, declaration: key },
          name,
          `Rename to ${quoted(name)}`,
        );
        return [{ ...fix, safety: "choice" }];
      };
      yield { span: key, message: "This key reads like a sentence. Name the answer with a short noun phrase.", fixes };
    }
  },
};
