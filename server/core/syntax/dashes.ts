import { plural } from "../../protocol/wording";
import { replace } from "../text/edit";
import type { Source } from "../text/source";
import { type Span, spanAt } from "../text/span";
import type { ListNode, ParseError } from "./tree";

// Word processors turn the `--` of a comment into a dash.

const DASHES = "–—";
/** Words to the end of the line. A negative number, a field or a bracket is more likely part of the block. */
const NOTE = /(?!\d)[ \t]*(?!\w+[ \t]*:[ \t]*["'“‘[])[\p{L}\p{N}][^\r\n[\]{}]{0,300}(?=[\r\n]|$)/uy;
/** Lines that start with a dash and run up to a `]` may be labels, written as bullets. */
const BULLETS = /(?:[–—].{1,300}\r?\n\s{0,200}){1,12}\]/y;

/** Straight after a value, as in `"Fast" — no checks`, the words may be meant as part of it, and are no comment. */
export function isDashComment(text: string, offset: number): boolean {
  NOTE.lastIndex = offset + 1;
  if (!DASHES.includes(text.charAt(offset)) || !NOTE.test(text)) return false;
  let previous = offset - 1;
  while (text[previous] === " " || text[previous] === "\t") previous--;
  BULLETS.lastIndex = offset;
  return text[previous] === "\n" ? !BULLETS.test(text) : /[,[\]{}]/.test(text.charAt(previous));
}

/** One error for all the comments of a block that start with a dash. */
export function dashErrors(source: Source, block: ListNode, comments: readonly Span[]): ParseError[] {
  const dashes = comments
    .filter(({ start }) => DASHES.includes(source.text.charAt(start)))
    .map(({ start }) => ({ start, end: start + 1 }));
  const [first] = dashes;
  if (!first) return [];
  const values = block.items.flatMap((item) => (item.kind === "object" ? item.fields : []));
  const mayBeContent = dashes.some(({ start }) => source.startsLine(start) || spanAt(values, start));
  const message = `A dash starts ${plural(dashes.length, "comment")} in this block. Use two hyphens, --.`;
  const edits = dashes.map((dash) => replace(dash, "--"));
  return [{ ...first, message, fix: { title: 'Change to "--"', safety: mayBeContent ? "choice" : "safe", edits } }];
}
