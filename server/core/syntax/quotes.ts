import type { Source } from "../text/source";
import type { Span } from "../text/span";

const DOUBLE_QUOTES = '"“”„«»';
const SINGLE_QUOTES = "'‘’‚";
export const QUOTES = DOUBLE_QUOTES + SINGLE_QUOTES;

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f" };
/** A character by its number, as JavaScript or Python writes it. */
const NUMBERED = String.raw`u\{[\da-fA-F]{1,6}\}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|x[\da-fA-F]{2}`;
const ESCAPE = new RegExp(String.raw`\\(?:(${NUMBERED})|(\r?\n)|([\s\S]))`, "g");
const LAST_CHARACTER = 0x10ffff;

export function isQuote(character: string | undefined): boolean {
  return character !== undefined && QUOTES.includes(character);
}

export function isCurly(character: string | undefined): boolean {
  return isQuote(character) && character !== '"' && character !== "'";
}

/** The marks that may close a string which `quote` opens, the straight one first. */
export function familyOf(quote: string): string {
  return DOUBLE_QUOTES.includes(quote) ? DOUBLE_QUOTES : SINGLE_QUOTES;
}

export function decodeEscapes(content: string): string {
  if (!content.includes("\\")) return content;
  return content.replace(ESCAPE, (whole, numbered?: string, continuedLine?: string, code = "") => {
    if (continuedLine) return "";
    if (!numbered) return ESCAPES[code] ?? (isQuote(code) || "\\/`$".includes(code) ? code : whole);
    const number = Number.parseInt(numbered.replace(/^.\{?/, ""), 16);
    return number <= LAST_CHARACTER ? String.fromCodePoint(number) : whole;
  });
}

const PLAIN_STRING = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;

/** The text of an expression that only joins strings, as in `"a " + "b"` or Python's `("a " "b")`. */
export function joinedStrings(expression: string): string | undefined {
  const parts = expression.match(PLAIN_STRING);
  if (!parts || /[^\s+()]/.test(expression.replace(PLAIN_STRING, ""))) return undefined;
  return parts.map((part) => decodeEscapes(part.slice(1, -1))).join("");
}

/** `value` as it must be written between two of `quote`. */
export function escapeFor(quote: string, value: string): string {
  const escaped = JSON.stringify(value).slice(1, -1);
  return SINGLE_QUOTES.includes(quote) ? escaped.replaceAll('\\"', '"').replaceAll("'", "\\'") : escaped;
}

export function stringLiteral(value: string, quote = '"'): string {
  return quote + escapeFor(quote, value) + quote;
}

/** The part of a string or name inside its quotes, if it has any. */
export function contentOf(source: Source, { start, end }: Span): Span {
  if (!isQuote(source.text[start])) return { start, end };
  return { start: start + 1, end: end - start > 1 && isQuote(source.text[end - 1]) ? end - 1 : end };
}
