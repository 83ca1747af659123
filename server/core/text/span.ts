/** A half-open range of UTF-16 offsets. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A piece of source and what it reads as. */
export interface Text extends Span {
  readonly value: string;
}

export function spanOfMatch(match: RegExpExecArray, base = 0): Span {
  return { start: base + match.index, end: base + match.index + match[0].length };
}

export function textOfMatch({ index, 0: value }: RegExpExecArray): Text {
  return { start: index, end: index + value.length, value };
}

/** Both ends count, because a cursor sits between characters. */
export function touches(span: Span, offset: number): boolean {
  return span.start <= offset && offset <= span.end;
}

export function overlaps(a: Span, b: Span): boolean {
  return a.start <= b.end && b.start <= a.end;
}

/** Unlike `overlaps`, it is false for spans that only meet. */
export function sharesText(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

export function byStart(a: Span, b: Span): number {
  return a.start - b.start;
}

/** Binary search: how many indices pass a test that holds up to some point and not after it. */
export function countWhile(length: number, holds: (index: number) => boolean): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The index of the last span that starts at or before `offset`, or -1. */
export function indexAtOrBefore(sorted: readonly Span[], offset: number): number {
  return countWhile(sorted.length, (index) => (sorted[index] as Span).start <= offset) - 1;
}

/** The span that holds the character at `offset`, among sorted spans that do not overlap. */
export function spanAt<T extends Span>(sorted: readonly T[], offset: number): T | undefined {
  const span = sorted[indexAtOrBefore(sorted, offset)];
  return span && offset < span.end ? span : undefined;
}

/** The spans that start inside `outer`. */
export function within<T extends Span>(sorted: readonly T[], outer: Span): T[] {
  return sorted.slice(indexAtOrBefore(sorted, outer.start - 1) + 1, indexAtOrBefore(sorted, outer.end - 1) + 1);
}
