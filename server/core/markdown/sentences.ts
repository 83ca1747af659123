import type { Source } from "../text/source";
import type { Span, Text } from "../text/span";
import type { Markdown } from "./markdown";

const SENTENCE_REACH = 300;
const SENTENCE_END = /[.!?;]\s|\n\s*\n/;
const PHRASE_MARKS = [
  /"[^"\n]{1,200}"/,
  /[“„«「][^“”«»「」\n]{1,200}[”“»」]/,
  /\*\*[^*\n]{1,200}\*\*/,
  /`[^`\n]{1,200}`/,
  /(?<!\w)__[^_\n]{1,200}__/,
  /(?<!\w)['‘][^'’\n]{1,200}['’](?!\w)/,
];
const MARKED = new RegExp(PHRASE_MARKS.map(({ source }) => source).join("|"), "g");

/** The rest of the sentence around `span`. */
export function sentenceAround(source: Source, leaf: Span, span: Span): Record<"before" | "after", string> {
  const before =
    source.text
      .slice(Math.max(leaf.start, span.start - SENTENCE_REACH), span.start)
      .split(SENTENCE_END)
      .at(-1) ?? "";
  const after = source.text.slice(span.end, Math.min(leaf.end, span.end + SENTENCE_REACH)).split(SENTENCE_END)[0] ?? "";
  return { before, after };
}

/** Every phrase that the skill sets off in quotes, bold or backticks, outside the `skipped` spans. */
export function markedPhrases(markdown: Markdown, skipped: readonly Span[]): Text[] {
  const phrases: Text[] = [];
  for (const match of markdown.matches(MARKED, skipped)) {
    const [whole] = match;
    const width = whole[0] === "*" || whole[0] === "_" ? 2 : 1;
    const value = whole.slice(width, -width);
    const start = match.index + width;
    // A bold lead-in takes its colon inside: **Crop:**
    const phrase = value.replace(/[:：]$/, "");
    phrases.push({ start, end: start + phrase.length, value: phrase });
    // Marks nest, as in **"Crop"**.
    if (/^(?:["“'‘`]|\*\*)/.test(value)) MARKED.lastIndex = start;
  }
  return phrases;
}
