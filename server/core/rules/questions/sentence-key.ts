import type { Rule } from "../../check/rule";
import { FreshNames, suggestKey } from "../../edits/keys";
import { renameEdits } from "../../edits/uses";
import { TOO_MANY_WORDS } from "../../hosts/widget";
import { declaredKeys, widgetQuestions } from "../../model/symbols";
import type { Fix } from "../../text/edit";
import { hasAtLeastWords, quoted } from "../../text/words";
import { block } from "../examples";

export const sentenceKey: Rule = {
  id: "sentence-key",
  level: "warning",
  summary: "A key reads like a sentence.",
  explanation:
    "A key is a field name in the payload and in every reference, so it should be a short noun phrase. This reports a key that ends in a question mark or has five words or more. The fix also changes every reference.",
  fix: "choice",
  bad: block({ key: '"Which tone fits?"' }),
  good: block({}),
  *check(skill) {
    for (const question of widgetQuestions(skill)) {
      const { key, node } = question;
      if (!key || node.damaged || !(/[?？؟]\s*$/.test(key.value) || hasAtLeastWords(key.value, TOO_MANY_WORDS)))
        continue;
      const fixes = (): Fix[] => {
        const suggestion = suggestKey(key.value);
        if (!suggestion) return [];
        const name = new FreshNames(declaredKeys(skill)).take(suggestion);
        const edits = renameEdits(skill, { kind: "key", question, declaration: key }, name);
        return [{ title: `Rename to ${quoted(name)}`, safety: "choice", edits }];
      };
      yield { span: key, message: "This key reads like a sentence. Name the answer with a short noun phrase.", fixes };
    }
  },
};
