import type { Source } from "../text/source";
import type { Span } from "../text/span";
import type { Slip } from "./tree";

const OURS = /<{7}(?=\s)/y;
const THEIRS = /(?:\|{7}|={7})(?=\s)/y;
const LAST_LINE = /^>{7}(?:\s.*)?$/m;

/** Steps over the marks of a merge conflict and its second side, so that the first side reads as a sound block. */
export class Conflicts {
  private isInFirstSide = false;

  constructor(
    private readonly source: Source,
    private readonly limit: number,
  ) {}

  /** The stretch to skip, if the line at `start` begins with a mark. The first mark of a conflict carries its slip. */
  skippedAt(start: number): (Span & { slip?: Slip }) | undefined {
    const { source } = this;
    const mark = this.isInFirstSide ? THEIRS : OURS;
    mark.lastIndex = start;
    if (!mark.test(source.text)) return undefined;
    this.isInFirstSide = !this.isInFirstSide;
    if (this.isInFirstSide) {
      const message = "This merge conflict is not resolved. Keep the lines that you want, and remove its marks.";
      return { start, end: source.lineEnd(start), slip: { start, end: mark.lastIndex, message } };
    }
    // Markdown takes the last mark for seven quotes, so only the original still has it.
    const length = source.original.slice(start, this.limit).search(LAST_LINE);
    return { start, end: length < 0 ? this.limit : source.lineEnd(start + length) };
  }
}
