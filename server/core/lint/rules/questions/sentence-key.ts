import { TOO_MANY_WORDS } from "../../../hosts/widget";
import { declaredKeys, widgetQuestions } from "../../../model/symbols";
import { renameEdits } from "../../../notations/references/edits";
import type { Fix } from "../../../text/edit";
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
  *check(document) {
    for (const question of widgetQuestions(document)) {
      const { key, isDamaged } = question;
      if (!key || isDamaged || !(/[?？؟]\s*$/.test(key.value) || hasAtLeastWords(key.value, TOO_MANY_WORDS))) continue;
      const fixes = (): Fix[] => {
        const suggestion = suggestKey(key.value);
        if (!suggestion) return [];
        const name = new FreshNames(declaredKeys(document)).take(suggestion);
        const edits = renameEdits(document, { kind: "key", question, declaration: key }, name);
        return [{ title: `Rename to ${quoted(name)}`, safety: "choice", edits }];
      };
      yield { span: key, message: "This key reads like a sentence. Name the answer with a short noun phrase.", fixes };
    }
  },
};
