import type { Span } from "../text/span";
export const COMMENT_CLOSER = "-->";
export const IGNORE_NEXT = "skill-intake-ignore";

const DIRECTIVE = new RegExp(String.raw`<!--\s{0,200}${IGNORE_NEXT}`, "y");
/** `->`, `--!>`, `-- >`, `>`, `--`, `*\/`, or what a word processor makes of `-->`. */
const WRONG_CLOSER = String.raw`(?:[-–—!][-–—! ]{0,3})?>|-{2,5}|[-–—]?[→⟶]|\*\/`;
const WRONG_CLOSER_AT_END = new RegExp(`(?:${WRONG_CLOSER})$`);
/** What a reason that wraps onto more lines would not hold: a closer, another comment, a heading, a fence or a block. */
const PAST_ITS_END = /(?:(?:[-–—!] ?|\s)>|→)[ \t]*\r?\n|<!--|\n[ \t>]*(?:#{1,6} |\x60{3}|~{3}|QUESTIONS\b|\{)/;
/** An ignore comment longer than this has run on. */
const LONGEST_DIRECTIVE = 3000;

/** Whether the `-->` that ends at `end` closes the comment at `start`, and not a later one after a mistyped closer. */
export function isCloserOf(text: string, start: number, end: number): boolean {
  if (end > text.length) return false;
  if (!isDirective(text, start)) return true;
  return end - start <= LONGEST_DIRECTIVE && !PAST_ITS_END.test(text.slice(start + 1, end));
}

export function isDirective(text: string, start: number): boolean {
  DIRECTIVE.lastIndex = start;
  return DIRECTIVE.test(text);
}

/** Where the closer of an unclosed comment belongs: in place of a mistyped one, or else at the end of its first line. */
export function closerPlace(text: string, comment: Span): Span {
  const written = text.slice(comment.start + "<!--".length, comment.end).trimEnd();
  const end = comment.start + "<!--".length + written.length;
  return { start: end - (WRONG_CLOSER_AT_END.exec(written.slice(-10))?.[0].length ?? 0), end };
}
