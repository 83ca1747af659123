import type { Span } from "./span";

/** Makes a copy that stands `by` characters further on. */
export type Move<T> = (item: T, by: number) => T;

export function movedSpan({ start, end }: Span, by: number): Span {
  return { start: start + by, end: end + by };
}

/** For an item that holds no other span. */
export function movedFlat<T extends Span>(item: T, by: number): T {
  return Object.assign({}, item, movedSpan(item, by));
}

/**
 * A copy of plain data in which every `start` and `end` has moved. What is reached twice is copied once, so the copy's
 * parts are the same as each other where the original's were. A host, and anything frozen, has no place and is shared.
 */
export function shifted<T>(data: T, by: number): T {
  if (by === 0) return data;
  const copies = new Map<object, unknown>();
  const copy = (part: unknown): unknown => {
    if (typeof part !== "object" || part === null) return part;
    if (Array.isArray(part)) return part.map(copy);
    if ("tool" in part || Object.isFrozen(part)) return part;
    const known = copies.get(part);
    if (known) return known;
    const result: Record<string, unknown> = Object.assign({}, part as Record<string, unknown>);
    for (const key in result) {
      const value = result[key];
      if (typeof value === "object") result[key] = copy(value);
      else if (key === "start" || key === "end") result[key] = (value as number) + by;
    }
    copies.set(part, result);
    return result;
  };
  return copy(data) as T;
}
