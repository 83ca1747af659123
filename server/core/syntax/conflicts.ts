import type { Source } from "../text/source";
import type { Span } from "../text/span";
import type { ParseError } from "./tree";

const FIRST_MARK = /<{7}(?=\s)/y;
const MIDDLE_MARK = /(?:\|{7}|={7})(?=\s)/y;
const LAST_MARK = ">>>>>>>";

/** Steps over the marks of a merge conflict and its second side, so that the first side reads as a sound block. */
export class Conflicts {
  private isInFirstSide = false;

  constructor(
    private readonly source: Source,
    private readonly limit: number,
  ) {}

  /** The stretch to skip, if the line at `start` begins with a mark. */
  skippedAt(start: number): Span | undefined {
    const { source } = this;
    const mark = this.isInFirstSide ? MIDDLE_MARK : FIRST_MARK;
    mark.lastIndex = start;
    if (!mark.test(source.text)) return undefined;
    this.isInFirstSide = !this.isInFirstSide;
    // Markdown takes the last mark for seven quotes, so only the original still has it.
    const last = this.isInFirstSide ? start : source.find(LAST_MARK, start, source.original);
    return { start, end: source.lineEnd(last < this.limit ? last : start) };
  }
}

/** One error for each conflict among what the scanner set aside. */
export function conflictErrors({ text }: Source, comments: readonly Span[]): ParseError[] {
  const message = "This merge conflict is not resolved. Keep the lines that you want, and remove its marks.";
  return comments
    .filter(({ start }) => text.startsWith("<<", start))
    .map(({ start }) => ({ start, end: start + LAST_MARK.length, message }));
}
