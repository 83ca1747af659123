const WORD_CHARACTER = /[\p{L}\p{N}]/u;
const NOT_ASCII = /[^ -~]/;
const LONGEST_QUOTE = 60;

/** A lone `/`, `&`, dash or emoji is no word. */
export function wordsOf(text: string): string[] {
  return text.split(/\s+/).filter(hasWord);
}

export function hasWord(text: string): boolean {
  return WORD_CHARACTER.test(text);
}

export function hasAtLeastWords(text: string, count: number): boolean {
  // Words need gaps between them, and counting those is far cheaper than splitting.
  let gaps = 0;
  for (let index = 1; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code <= 0x20 || code >= 0x2000) gaps++;
  }
  return gaps >= count - 1 && wordsOf(text).length >= count;
}

/** The form in which two texts count as the same: case, outer spaces and Unicode form are ignored. */
export function fold(text: string): string {
  return (NOT_ASCII.test(text) ? text.normalize("NFKC") : text).trim().toLowerCase();
}

/** In Unicode's composed form. ASCII already is, and testing for that is far cheaper. */
export function composed(text: string): string {
  return NOT_ASCII.test(text) ? text.normalize() : text;
}

export function characterCount(text: string): number {
  let count = 0;
  for (const _ of text) count++;
  return count;
}

/** An author's text inside a message: quoted, on one line and short. */
export function quoted(text: string): string {
  const short = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE).replace(/\p{Cs}$/u, "")}…` : text;
  return `"${short.replace(/\r?\n/g, "\\n")}"`;
}

export function listed(items: readonly string[], conjunction: "and" | "or"): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

/** In a list, a second line could pass for another item. */
export function onOneLine(text: string): string {
  return text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .join(" ")
    .trim();
}
