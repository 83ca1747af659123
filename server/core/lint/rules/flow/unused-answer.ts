import { markedPhrases } from "../../../markdown/sentences";
import type { Document } from "../../../model/document";
import type { Value } from "../../../model/question";
import { fold, quoted } from "../../../text/words";
import type { Rule } from "../../rule";
import { block, SECOND } from "../examples";

/** Searching the prose for each key is quadratic, so with more keys than this only exact mentions count. */
const MOST_KEYS_SEARCHED = 200;

export const unusedAnswer: Rule<"unused-answer"> = {
  id: "unused-answer",
  level: "hint",
  summary: "A key is never mentioned again, although others are.",
  explanation:
    "The user is asked something that no step seems to use. A skill that names none of its keys is left alone.",
  marksUnnecessary: true,
  bad: `${block({}, SECOND)}\n\nWrite in the voice of answers["Tone"].`,
  good: `${block({}, SECOND)}\n\nWrite in the voice of answers["Tone"], at the chosen **Length**.`,
  *check(document, { symbols }) {
    if (!document.hasFlow) return;
    const { documents, references } = symbols;
    const keys = symbols.questions.map(({ key }) => key);
    const referenced = new Set(references.map(({ reference }) => reference.key.value));
    if (keys.every((key) => key && referenced.has(key.value))) return;
    // A phrase can name a key only if it is as long as one, and most skills' phrases never are.
    const lengths = new Set(keys.map((key) => key?.value.length));
    const phrases = documents
      .flatMap(({ markdown, blocks }) =>
        markedPhrases(markdown, blocks).filter(({ value }) => lengths.has(value.length)),
      )
      .map(({ value }) => value);
    const mentioned = new Set([...referenced, ...phrases].map(fold));
    if (mentioned.size === 0) return;
    const unused = keys.filter((key): key is Value => !!key?.value.trim() && !mentioned.has(fold(key.value)));
    const isAnyUsed = keys.some((key) => key && mentioned.has(fold(key.value)));
    // A misspelt reference has its own finding, and is probably the missing use.
    if (
      !isAnyUsed ||
      unused.length === 0 ||
      references.some(({ question, reference }) => !question && !reference.isTentative)
    )
      return;
    const prose = unused.length > MOST_KEYS_SEARCHED ? "" : documents.map(proseOf).join(" ");
    for (const key of unused) {
      if (prose.includes(fold(key.value))) continue;
      yield { span: key, message: `No step mentions ${quoted(key.value)}. Use the answer, or drop the question.` };
    }
  },
};

function proseOf({ source, blocks, markdown }: Document): string {
  const starts = [markdown.frontmatter.bodyStart, ...blocks.map(({ end }) => end)];
  return fold(starts.map((start, index) => source.text.slice(start, blocks[index]?.start)).join(" ")).replace(
    /\s+/g,
    " ",
  );
}
