/**
 * A copy of plain data in which every `start` and `end` has moved. What is reached twice is copied once, so the copy's
 * parts are the same as each other where the original's were. What `isShared` accepts is not copied.
 */
export function shifted<T>(data: T, by: number, isShared: (part: object) => boolean): T {
  const copies = new Map<object, unknown>();
  const copy = (part: unknown): unknown => {
    if (typeof part !== "object" || part === null) return part;
    if (Array.isArray(part)) return part.map(copy);
    const known = copies.get(part);
    if (known || isShared(part)) return known ?? part;
    const result: Record<string, unknown> = { ...part };
    for (const key in result) {
      const value = result[key];
      if (typeof value === "object") result[key] = copy(value);
      else if (key === "start" || key === "end") result[key] = (value as number) + by;
    }
    copies.set(part, result);
    return result;
  };
  return by === 0 ? data : (copy(data) as T);
}
