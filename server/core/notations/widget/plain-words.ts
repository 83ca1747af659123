import type { Markdown } from "../../markdown/markdown";
import type { KeyedReference } from "../../model/reference";
import { type Span, type Text, textOfMatch } from "../../text/span";

const IS = "(?: (?:is|was|are|equals)(?: not|n['’]t)?(?: set to| either)? | ?[!=]?= ?| ≠ )";
const VALUE = String.raw`\*{0,2}(?:"[^"\n]{1,120}"|“[^”\n]{1,120}”|\x60[^\x60\n]{1,120}\x60|'[^'\n]{1,120}'(?!\w))\*{0,2}|\*\*[^*\n]{1,120}\*\*`;
const COMPARISON = new RegExp(`${IS}(?=${VALUE})`, "g");
const NEXT_VALUE = new RegExp(`(?:,? (?:or|nor) |, )?(${VALUE})(?!${IS})`, "y");
const MARKS = String.raw`[*_"“”'\x60]{0,3}`;
const KEY = new RegExp(
  String.raw`\b(?:if|when|whenever|unless|where|and|or|but) (?:the |their )?(?:answer (?:to|for) )?${MARKS}(?<key>(?:(?! (?:if|when|unless) )[^\n*"“”\x60,[\]]){1,50}?)${MARKS}(?: answer)?$`,
  "di",
);
const WORDS_BEFORE = 90;

/** The key before a comparison that is still being typed, as in `If Sun is `. */
export function keyBefore(text: string): string | undefined {
  const at = text.search(new RegExp(`${IS}$`));
  return at < 0 ? undefined : KEY.exec(text.slice(0, at))?.groups?.key;
}

/** `If Sun is "Full sun"`. Any sentence may have this shape, so each counts only if its key turns out to be one. */
export function readPlainWords(markdown: Markdown, blocks: readonly Span[]): KeyedReference[] {
  const { text } = markdown.source;
  return markdown.scan(COMPARISON, blocks, textOfMatch).flatMap(({ start: index, value: comparison }) => {
    const from = Math.max(0, index - WORDS_BEFORE);
    const before = text.slice(from, index);
    const match = KEY.exec(before);
    const [start, end] = match?.indices?.groups?.key ?? [];
    if (!match || start === undefined || end === undefined) return [];
    const key = { start: from + start, end: from + end, value: before.slice(start, end) };
    const isNegated = /not|n['’]t|[!≠]/.test(comparison) !== /^unless/i.test(match[0]);
    return valuesAt(text, index + comparison.length).map(
      (value): KeyedReference => ({ form: "words", key, value, isNegated, isTentative: true }),
    );
  });
}

function valuesAt(text: string, from: number): Text[] {
  const values: Text[] = [];
  NEXT_VALUE.lastIndex = from;
  for (let match = NEXT_VALUE.exec(text); match; match = NEXT_VALUE.exec(text)) {
    const [, written = ""] = match;
    const value = written.replace(/^\*{0,2}\x60?["“']?|[,.]?["”']?\x60?\*{0,2}$/g, "");
    const start = NEXT_VALUE.lastIndex - written.length + written.indexOf(value);
    values.push({ start, end: start + value.length, value });
  }
  return values;
}
