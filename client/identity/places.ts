import type { Position, Range } from "../../server/protocol/geometry";

/** One change to a document. Its range is in the text that the changes before it left. */
export interface Edit {
  range: Range;
  text: string;
}

function compare(a: Position, b: Position): number {
  return a.line - b.line || a.character - b.character;
}

export function contains({ start, end }: Range, position: Position): boolean {
  return compare(start, position) <= 0 && compare(position, end) <= 0;
}

/** Where the text of a range stands after some edits. Undefined once all of it was deleted or replaced. */
export function rangeAfter(range: Range, edits: readonly Edit[]): Range | undefined {
  let { start, end } = range;
  for (const edit of edits) {
    const replaced = edit.range;
    const isInsertion = compare(replaced.start, replaced.end) === 0;
    if (!isInsertion && contains(replaced, start) && contains(replaced, end)) return undefined;
    if (compare(replaced.end, start) <= 0) start = shifted(start, edit);
    else if (compare(replaced.start, start) < 0) start = replaced.start;
    if (compare(replaced.start, end) < 0) end = shifted(compare(end, replaced.end) < 0 ? replaced.end : end, edit);
    if (compare(end, start) < 0) end = start;
  }
  return { start, end };
}

/** Moves a position that is at or after the end of an edit. */
function shifted({ line, character }: Position, { range: { start, end }, text }: Edit): Position {
  const lines = text.split(/\r\n?|\n/);
  const endOfText = (lines.length === 1 ? start.character : 0) + (lines.at(-1)?.length ?? 0);
  return {
    line: line - end.line + start.line + lines.length - 1,
    character: line === end.line ? endOfText + character - end.character : character,
  };
}
