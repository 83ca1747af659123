import { ambiguityIn } from "../../../hosts/payload";
import type { Document } from "../../../model/document";
import { answerKey } from "../../../model/question";
import { notationOf } from "../../../notations";
import { nearestName } from "../../../notations/references/edits";
import { isQuote } from "../../../syntax/quotes";
import { shortlister } from "../../../text/nearest";
import { quoted } from "../../../text/words";
import type { Rule } from "../../rule";
import { block } from "../examples";

export const unknownAnswerKey: Rule<"unknown-answer-key"> = {
  id: "unknown-answer-key",
  level: "error",
  summary: "The skill uses a key that no question has.",
  explanation:
    'The skill will never get an answer with this key, so the step that needs it has nothing to go on. Keys are checked in `answers["Key"]`, in an example such as `answers = { … }`, and on the line after `[Elicitation complete]`.',
  fix: "unsafe",
  failsTest: true,
  bad: `${block({})}\n\nWrite in the voice of answers["Tnoe"].`,
  good: `${block({})}\n\nWrite in the voice of answers["Tone"].`,
  *check(document, { symbols }) {
    const { main } = symbols;
    if (!main.hasFlow) return;
    const unresolved = symbols.referencesHere.filter(({ question, reference }) => !question && !reference.isTentative);
    if (unresolved.length === 0 || hasUnreadKey(main)) return;
    // A payload with an ambiguous key or label in it cannot be split, and that has its own finding.
    const isPayloadGarbled = symbols.questions.some(
      ({ key, labels }) =>
        ambiguityIn("key", key?.value ?? "") || labels.some(({ value }) => ambiguityIn("label", value)),
    );
    // A call beside the block has `answers` of its own.
    const calls = symbols.documents
      .flatMap((each) => each.calls)
      .flatMap((set) => set.questions.map((each, index) => answerKey(set, each, index)));
    const keysOfCalls = new Set(calls);
    const keysNear = shortlister(symbols.keys);
    for (const { reference } of unresolved) {
      const { key, form } = reference;
      if (form === "payload" ? isPayloadGarbled : keysOfCalls.has(key.value)) continue;
      yield {
        span: key,
        message: `No question has the key ${quoted(key.value)}. Use a declared key, or add the question.`,
        fixes: () => nearestName(document.source, form, key, keysNear(key.value)),
      };
    }
  },
};

/** While a key is missing or half-typed, any reference may be to that one, and the block has the finding. */
function hasUnreadKey({ blocks, source }: Document): boolean {
  return blocks.some((set) =>
    set.questions.some((question) => {
      const { key } = question;
      const isWhole = key && isQuote(source.text[key.start]) && isQuote(source.text[key.end - 1]);
      return !isWhole && notationOf(set).fieldsOf(set, question).length > 1;
    }),
  );
}
