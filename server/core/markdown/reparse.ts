// A heading at the start of a line closes every block before it, so the text between two of them parses alone.

import type { Parser, Tree } from "@lezer/common";
import { changeBetween } from "../text/edit";
import type { Change } from "../text/reuse";
import type { Span } from "../text/span";

/** The tree of one part of a text. Its offsets count from the part's start. */
export interface Parse extends Change {
  tree: Tree;
}

/** What the parser was given for an earlier version, and what it found. */
export interface Parsed {
  text: string;
  bodyStart: number;
  /** Those outside any list or quote. */
  headings: readonly Span[];
}

const HEADING_LINE = /(?<=\n)#{1,6} [^\n]*\n/y;

/** Parses the sections that differ from the `previous` version, or with none, the whole body. */
export function reparse(parser: Parser, text: string, bodyStart: number, previous: Parsed | undefined): Parse {
  const by = text.length - (previous?.text.length ?? 0);
  const { start, end } = previous ? sectionsChanged(previous, text, bodyStart) : { start: bodyStart, end: text.length };
  const nextHeading = end < text.length ? endOfHeading(text, end) : undefined;
  if (nextHeading !== undefined) {
    const tree = parser.parse(text.slice(start, nextHeading));
    const last = tree.topNode.lastChild;
    if (last?.from === end - start && last.name.startsWith("ATXHeading")) return { start, end, by, tree };
  }
  // A fence or a comment that is now open may have taken in all that follows.
  return { start, end: text.length, by, tree: parser.parse(text.slice(start)) };
}

/** From the last whole heading before the edit to the first one after it. */
function sectionsChanged(previous: Parsed, text: string, bodyStart: number): Span {
  const edit = changeBetween(previous.text, text);
  const by = text.length - previous.text.length;
  const endOf = (start: number): number | undefined => endOfHeading(previous.text, start);
  const first = previous.headings.findLast(
    ({ start }) => start < edit.start && (endOf(start) ?? edit.start + 1) <= edit.start,
  );
  const next = previous.headings.find(({ start }) => start > edit.end && start + by >= bodyStart && endOf(start));
  return {
    start: first && previous.bodyStart === bodyStart ? first.start : bodyStart,
    end: next ? next.start + by : text.length,
  };
}

function endOfHeading(text: string, start: number): number | undefined {
  HEADING_LINE.lastIndex = start;
  return HEADING_LINE.test(text) ? HEADING_LINE.lastIndex : undefined;
}
