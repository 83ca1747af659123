/** Control characters, and the marks that reorder text. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu;

const UNPRINTABLE_IN_LINES = new RegExp(`(?![\n\t])${UNPRINTABLE.source}`, "gu");

function asEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** An author's text on one line, unable to move the cursor, recolour the screen or forge a line of output. */
export function printable(text: string): string {
  return text.replaceAll("\t", "  ").replace(UNPRINTABLE, asEscape);
}

/** The same for text that keeps its lines and tabs. In JSON the escapes read back as the characters they stand for. */
export function printableLines(text: string): string {
  return text.replace(UNPRINTABLE_IN_LINES, asEscape);
}
