// Authors wrap their lines at any width, and that must change nothing that is read.

import type { SourceLine } from "../../markdown/lines";
import type { Text } from "../../text/span";
import { BRANCH, ENDS_IN_COLON, FIELD, OPTIONS_LABEL, SERIES_LABEL } from "./grammar";

const HOLDS_LETTER = /\s\*{0,2}(?:\(?[A-Za-z]\)|\[[A-Z]\])\*{0,2}\s/;
const ENDS_IN_SEPARATOR = /(?:[,/|·[、]|\bor)$/;
const ENDS_SENTENCE = /[.!?:。！？：]\W{0,3}$/;
const GOES_ON = /^[\p{Ll}(/|·—–]/u;
/** A shorter line was broken on purpose, not for its width. */
const NARROWEST_WRAP = 40;

type Piece = SourceLine & { letter: Text | undefined };

/** What is known of a line break inside one block. */
interface Break {
  line: Piece;
  next: Piece;
  text: string;
  more: string;
  /** The next word would not have fitted on the line. */
  isLong: boolean;
}

/** Whether a break is only a wrap. The first row that applies decides. */
const WRAPS: [applies: (at: Break) => unknown, wraps: (at: Break) => unknown][] = [
  // As in Markdown, a number in the middle of a paragraph starts a list only if it is 1.
  [
    ({ next }) => next.marker,
    ({ line, next, text, isLong }) =>
      line.leaf.kind === "paragraph" &&
      !(line.marker ?? line.letter) &&
      isLong &&
      next.column >= line.column &&
      !ENDS_SENTENCE.test(text) &&
      /^(?!1\D)\d/.test(next.marker?.value ?? ""),
  ],
  // "A) Peas, B) Kale," above "C) Leeks" is one run.
  [
    ({ next }) => next.letter && !/^\d/.test(next.letter.value),
    ({ line, text, more }) =>
      HOLDS_LETTER.test(text) || HOLDS_LETTER.test(more) || (ENDS_IN_SEPARATOR.test(text) && !line.letter),
  ],
  // "[2] Kale" is an item, unless a sentence runs into it.
  [({ line, next, text, isLong }) => next.letter && (!isLong || line.letter || ENDS_SENTENCE.test(text)), () => false],
  [({ more }) => OPTIONS_LABEL.test(more) || SERIES_LABEL.test(more), () => false],
  // A table in a fence is none to Markdown, but its rows stand apart all the same.
  [({ text, more }) => text.startsWith("|") && more.startsWith("|"), () => false],
  // A run or a quotation is still open.
  [({ text, more }) => ENDS_IN_SEPARATOR.test(text) && !FIELD.test(more), () => true],
  [({ text }) => (text.match(/["“”]/g)?.length ?? 0) % 2 === 1, () => true],
  // "Header: Crop" and "If it rains:" start something new, and so does what follows "Options:".
  [({ more }) => FIELD.test(more) || (BRANCH.test(more) && !GOES_ON.test(more)), () => false],
  [({ text }) => OPTIONS_LABEL.test(text) && ENDS_IN_COLON.test(text), () => false],
  // In a fence each line is shown as it is, unless it is indented under an item.
  [
    ({ line }) => line.leaf.kind !== "paragraph",
    ({ line, next, more, isLong }) =>
      (line.marker ?? line.letter) &&
      next.column > line.column &&
      (isLong || GOES_ON.test(more)) &&
      /^\p{L}/u.test(more),
  ],
  [({ more }) => GOES_ON.test(more), () => true],
  // Nothing indents the rest of "A) Peas…", so only a sentence of its own parts from it.
  [
    ({ line, text, more, isLong }) =>
      line.letter && !line.marker && isLong && /\p{Ll}$/u.test(text) && !ENDS_SENTENCE.test(more),
    () => true,
  ],
  [
    ({ line }) => line.marker ?? line.letter,
    ({ line, next, more, isLong }) => isLong && next.column > line.column && !/^\p{So}/u.test(more),
  ],
];

/** Whether `next` only continues `line`, so that where the break falls means nothing. */
export function wrapsOnto(line: Piece, next: Piece, source: string): boolean {
  if (line.leaf !== next.leaf || line.kind !== "text" || next.kind !== "text") return false;
  const gap = source.slice(line.end, next.start);
  if (gap.indexOf("\n") < gap.lastIndexOf("\n")) return false;
  const [text, more] = [line.body.value, next.body.value];
  const isLong = line.column + line.end - line.start + more.search(/\s|$/) >= NARROWEST_WRAP;
  const at = { line, next, text, more, isLong };
  const rule = WRAPS.find(([applies]) => applies(at));
  return rule ? !!rule[1](at) : isLong;
}
