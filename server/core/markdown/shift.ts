import { changeBetween } from "../text/edit";
import { type Span, spanAt } from "../text/span";
import type { Blocks, Leaf } from "./blocks";

/** A line that starts like this is no marker, fence or blank, whatever follows. */
const PLAIN_START = /^[ \t]*[A-Za-z{"]/;

/** The blocks after an edit within one plain line, which can only move them. Undefined after any other edit. */
export function shiftBlocks({ leaves, lists, unquoted: before }: Blocks, text: string): Blocks | undefined {
  const change = changeBetween(before, text);
  const shift = text.length - before.length;
  const line = text.slice(text.lastIndexOf("\n", change.start - 1) + 1, change.start);
  const touched = line + before.slice(change.start, change.end) + text.slice(change.start, change.end + shift);
  const kind = spanAt(leaves, change.start - 1)?.kind;
  if (!PLAIN_START.test(line) || /[\r\n]/.test(touched) || !kind || kind === "comment") return undefined;

  const moved = (offset: number): number => (offset < change.start ? offset : offset + shift);
  const move = ({ start, end }: Span): Span => ({ start: moved(start), end: moved(end) });
  const moveLeaf = (leaf: Leaf): Leaf => {
    const { start, end } = move(leaf);
    return leaf.kind === "fence"
      ? { ...leaf, start, end, content: move(leaf.content) }
      : { kind: leaf.kind, start, end };
  };
  return { leaves: leaves.map(moveLeaf), lists: lists.map(move), unquoted: text };
}
