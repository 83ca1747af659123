import type { Rule } from "../../check/rule";
import { nearestUse } from "../../edits/uses";
import type { Skill } from "../../model/skill";
import { declaredKeys, resolveReferences, widgetQuestions } from "../../model/symbols";
import { isQuote } from "../../syntax/quotes";
import type { ObjectNode, Text } from "../../syntax/tree";
import { quoted } from "../../text/words";
import { block } from "../examples";

export const unknownAnswerKey: Rule = {
  id: "unknown-answer-key",
  level: "error",
  summary: "A reference names a key that no question has.",
  explanation:
    'The payload will never hold this key, so the step that needs it has nothing to go on. References are `answers["Key"]`, the example `answers = { … }` map and the line after `[Elicitation complete]`.',
  fix: "unsafe",
  bad: `${block({})}\n\nWrite in a answers["Tnoe"] voice.`,
  good: `${block({})}\n\nWrite in a answers["Tone"] voice.`,
  *check(skill) {
    if (!skill.hasFlow || skill.references.length === 0 || hasUnreadKey(skill)) return;
    for (const { reference, question } of resolveReferences(skill)) {
      const { key, form, isTentative } = reference;
      if (question || isTentative) continue;
      yield {
        span: key,
        message: `No question has the key ${quoted(key.value)}. Use a declared key, or add the question.`,
        fixes: () => nearestUse(skill.source, form, key, declaredKeys(skill)),
      };
    }
  },
};

/** While a key is missing or half-typed, any reference may be to that one, and the block has the finding. */
function hasUnreadKey(skill: Skill): boolean {
  const isCutShort = skill.blocks.some(({ list }) => list.damaged && !list.closed);
  return (
    isCutShort ||
    widgetQuestions(skill).some(({ key, node }) => (key ? isHalfTyped(skill, key, node) : node.fields.length > 1))
  );
}

function isHalfTyped({ source }: Skill, key: Text, node: ObjectNode): boolean {
  return node.damaged && node.fields.length > 1 && !isQuote(source.text[key.end - 1]);
}
