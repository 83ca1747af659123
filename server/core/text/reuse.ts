// A keystroke changes one part of a file. What was found in the rest is handed to the next version, in new objects
// if its place has moved. A `job` is any value that stands for one way of reading, such as its function or pattern.

import { type Move, movedFlat, shifted } from "./shift";
import { indexAtOrBefore, type Span } from "./span";

/** The part of a text that is read afresh. All else reads as before, and what follows it has moved `by` so far. */
export interface Change extends Span {
  by: number;
}

interface Kept {
  lists: Map<unknown, { items: readonly Span[]; skipped: readonly Span[] }>;
  values: Map<unknown, Map<number, { value: unknown; length: number; given: string }>>;
}

export class Reuse {
  private readonly kept: Kept = { lists: new Map(), values: new Map() };
  private readonly earlier: Kept | undefined;

  constructor(
    private readonly body: Span,
    private readonly change: Change,
    previous?: Reuse,
  ) {
    this.earlier = previous?.kept;
  }

  /**
   * All that `read` finds in the body, in order. It must find the same in a part as it would there in the whole.
   * If it passes over some spans, these are `skipped`. `move` is needed for items that hold further spans.
   */
  list<T extends Span>(
    job: unknown,
    read: (part: Span) => readonly T[],
    { move = movedFlat, skipped = [] }: { move?: Move<T>; skipped?: readonly Span[] } = {},
  ): readonly T[] {
    const own = this.kept.lists.get(job);
    if (own?.skipped === skipped || (own?.skipped.length === 0 && skipped.length === 0)) return own.items as T[];
    const known = this.earlier?.lists.get(job);
    const isUsable = known && this.isSameOutsideChange(known.skipped, skipped);
    const items = isUsable ? this.spliced(known.items as T[], read(this.change), move) : read(this.body);
    this.kept.lists.set(job, { items, skipped });
    return items;
  }

  /** What `read` makes of one span. It must depend only on the sections that it lies in, and on what is `given`. */
  value<T>(job: unknown, span: Span, given: string, read: () => T): T {
    const { change } = this;
    const [by, length] = [span.start >= change.end ? change.by : 0, span.end - span.start];
    const isUntouched = span.start >= change.end || (span.start >= this.body.start && span.end <= change.start);
    const known = isUntouched ? this.earlier?.values.get(job)?.get(span.start - by) : undefined;
    const value = known?.length === length && known.given === given ? shifted(known.value as T, by) : read();
    const values = this.kept.values.get(job) ?? new Map();
    this.kept.values.set(job, values.set(span.start, { value, length, given }));
    return value;
  }

  private spliced<T extends Span>(earlier: readonly T[], fresh: readonly T[], move: Move<T>): readonly T[] {
    if (earlier.length === 0) return fresh;
    const { start, end, by } = this.change;
    const before = start > this.body.start ? earlier.slice(0, indexAtOrBefore(earlier, start - 1) + 1) : [];
    const after = earlier.slice(indexAtOrBefore(earlier, end - by - 1) + 1);
    return before.concat(fresh, by === 0 ? after : after.map((item) => move(item, by)));
  }

  /** Whether spans start and end where they did, leaving aside the edges that lie in the change. */
  private isSameOutsideChange(earlier: readonly Span[], now: readonly Span[]): boolean {
    const { start, end, by } = this.change;
    const edge = (at: number, moved: number): number => (at < start ? at : at - moved > end - by ? at - moved : -1);
    const isSame = (was: Span, is: Span): boolean =>
      edge(was.start, 0) === edge(is.start, by) && edge(was.end, 0) === edge(is.end, by);
    return earlier.length === now.length && earlier.every((was, index) => isSame(was, now[index] as Span));
  }
}
