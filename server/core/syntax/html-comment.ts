import type { Span } from "../text/span";
export const COMMENT_CLOSER = "-->";
export const IGNORE_NEXT = "skill-intake-ignore";

const DIRECTIVE = new RegExp(String.raw`<!--\s{0,200}${IGNORE_NEXT}`, "y");
/** `->`, `--!>`, `-- >`, `>`, `--`, `*\/`, or what a word processor makes of `-->`. */
const ARROW = "[-–—!=][-–—!=/ \u200B]{0,3}(?:>|&gt;)|[-–—]?[→⟶]";
const WRONG_CLOSER = String.raw`${ARROW}|>|-{2,5}[.)\]}<]?|\*\/`;
const ARROWS = new RegExp(ARROW, "g");
const ARROW_ENDS_LINE = new RegExp(String.raw`.{0,500}(?:${ARROW})[ \t]*\r?\n`, "y");
const WRONG_CLOSER_AT_END = new RegExp(`(?:${WRONG_CLOSER})$`);
/** What a reason that wraps onto more lines would not hold: a closer, another comment, a heading, a fence or a block. */
const PAST_ITS_END = /(?:(?:[-–—!] ?|\s)>|→)[ \t]*\r?\n|<!--|\n[ \t>]*(?:#{1,6} |\x60{3}|~{3}|QUESTIONS\b|\{)/;
/** An ignore comment longer than this has run on. */
const LONGEST_DIRECTIVE = 3000;

/** Whether the `-->` that ends at `end` closes the comment at `start`, and not a later one after a mistyped closer. */
export function isCloserOf(text: string, start: number, end: number): boolean {
  if (end > text.length) return false;
  if (!isDirective(text, start)) {
    // A note may hide any amount of text on purpose, so it takes both a mistyped closer and a later opener to doubt it.
    ARROW_ENDS_LINE.lastIndex = start;
    const next = text.indexOf("<!--", start + 1);
    return next < 0 || next >= end || !ARROW_ENDS_LINE.test(text);
  }
  if (end - start > LONGEST_DIRECTIVE) return false;
  const comment = text.slice(start + 1, end);
  const isArrowInProse = comment.includes("\n") && /^[ \t]+[\p{L}\p{N}|*`]/u.test(text.slice(end, end + 10));
  return !isArrowInProse && !PAST_ITS_END.test(comment);
}

/** Where a comment that is not closed was meant to end. An ignore comment may have prose after it on its line. */
export function endOfUnclosed(text: string, start: number, lineEnd: number): number {
  if (!isDirective(text, start)) return lineEnd;
  const [own = ""] = text.slice(start + 1, Math.min(lineEnd, start + LONGEST_DIRECTIVE)).split("<!--", 1);
  const arrow = WRONG_CLOSER_AT_END.test(own.trimEnd().slice(-10)) ? undefined : [...own.matchAll(ARROWS)].at(-1);
  return start + 1 + (arrow ? arrow.index + arrow[0].length : own.length);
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
