import { plural } from "../../protocol/wording";
import { replace } from "../text/edit";
import type { Source } from "../text/source";
import type { Span } from "../text/span";
import type { Slip } from "./tree";

// Word processors turn the `--` of a comment into a dash.

const DASHES = "–—";
const AFTER_VALUE = /["'”’]/;
const AFTER_MARK = /[,[\]{}]/;
/** Words to the end of the line. A bracket, or a field at their start, is more likely part of the block. */
const NOTE = /[ \t]*(?!\w+[ \t]*:[ \t]*["'“‘[])[\p{L}\p{N}][^\r\n[\]{}]{0,300}(?=[\r\n]|$)/uy;
/** Lines that start with a dash and run up to a `]` may be labels, written as bullets. */
const BULLETS = /(?:[–—].{1,300}\r?\n[ \t]*){1,12}\]/y;

export function isDashComment(text: string, offset: number): boolean {
  if (!DASHES.includes(text.charAt(offset))) return false;
  NOTE.lastIndex = offset + 1;
  const note = NOTE.exec(text)?.[0];
  if (note === undefined) return false;
  let previous = offset - 1;
  while (text[previous] === " " || text[previous] === "\t") previous--;
  const mark = text.charAt(previous);
  BULLETS.lastIndex = offset;
  if (mark === "\n") return !BULLETS.test(text);
  // In `"Fast" — no checks,` the comma is the list's, and the words were meant as part of the label.
  return AFTER_MARK.test(mark) || (AFTER_VALUE.test(mark) && !/,\s*(?:$|["'“‘]|\w+:)/.test(note));
}

/** One slip for all the comments of a block that start with a dash. */
export function dashSlips(source: Source, comments: readonly Span[]): Slip[] {
  const dashes = comments
    .filter(({ start }) => DASHES.includes(source.text.charAt(start)))
    .map(({ start }) => ({ start, end: start + 1 }));
  const [first] = dashes;
  if (!first) return [];
  const message = `A dash starts ${plural(dashes.length, "comment")} in this block. Use two hyphens, --.`;
  const edits = dashes.map((dash) => replace(dash, "--"));
  // A line of its own may be a label after all.
  const safety = dashes.some(({ start }) => source.startsLine(start)) ? "unsafe" : "safe";
  return [{ ...first, message, fix: { title: 'Change to "--"', safety, edits } }];
}
