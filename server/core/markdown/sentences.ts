import type { Source } from "../text/source";
import type { Span, Text } from "../text/span";
import type { Markdown } from "./markdown";

const SENTENCE_REACH = 300;
const NO_ABBREVIATION = String.raw`(?<!\b(?:[A-Za-z]\.[A-Za-z]|etc|vs|cf|incl|approx|Dr|Mr|Mrs|Ms|Prof|St)|\.)`;
/** A question mark ends none where a quote or a bracket goes on from it, since that may hold its options. */
const SENTENCE_END = new RegExp(
  String.raw`(?:${NO_ABBREVIATION}\.|!|\?(?![*_]{0,3}\s+[^\p{L}\s]))[*_]{0,3}(?:\s+|$)|[。！]\s*|\n[ \t\r]*\n`,
  "gu",
);
const CLAUSE_END = new RegExp(`${SENTENCE_END.source}|;\\s`, "u");
const PHRASE_MARKS = [
  /"[^"\n]{1,200}"/,
  /[“„«「][^“”«»「」\n]{1,200}[”“»」]/,
  /\*\*[^*\n]{1,200}\*\*/,
  /`[^`\n]{1,200}`/,
  /(?<!\w)__[^_\n]{1,200}__/,
  /(?<!\w)['‘][^'’\n]{1,200}['’](?!\w)/,
];
const MARKED = new RegExp(PHRASE_MARKS.map(({ source }) => source).join("|"), "g");

/** Where a text's first sentence ends, before its full stop. */
export function sentenceEnd(text: string): number {
  const end = text.search(SENTENCE_END);
  return end < 0 ? text.length : end + Number(text[end] === "?");
}

/** Where a text's last sentence starts. */
export function sentenceStart(text: string): number {
  const ends = [...text.matchAll(SENTENCE_END)].map((match) => match.index + match[0].length);
  return ends.findLast((end) => end < text.length) ?? 0;
}

/** The rest of the sentence around `span`, up to any semicolon. */
export function sentenceAround(source: Source, leaf: Span, span: Span): Record<"before" | "after", string> {
  const before =
    source.text
      .slice(Math.max(leaf.start, span.start - SENTENCE_REACH), span.start)
      .split(CLAUSE_END)
      .at(-1) ?? "";
  const after = source.text.slice(span.end, Math.min(leaf.end, span.end + SENTENCE_REACH)).split(CLAUSE_END)[0] ?? "";
  return { before, after };
}

/** Every phrase that the skill sets off in quotes, bold or backticks, outside the `skipped` spans. */
export function markedPhrases(markdown: Markdown, skipped: readonly Span[]): readonly Text[] {
  return markdown.scan(MARKED, skipped, ({ index, 0: whole }) => {
    const width = whole[0] === "*" || whole[0] === "_" ? 2 : 1;
    const value = whole.slice(width, -width);
    const start = index + width;
    // A bold lead-in takes its colon inside: **Crop:**
    const phrase = value.replace(/[:：]$/, "");
    // Marks nest, as in **"Crop"**.
    if (/^(?:["“'‘`]|\*\*)/.test(value)) MARKED.lastIndex = start;
    return { start, end: start + phrase.length, value: phrase };
  });
}
