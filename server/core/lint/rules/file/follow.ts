import type { Folder } from "../../../model/file";
import { fold } from "../../../text/words";

export function sameButForCase(name: string, names: readonly string[]): string | undefined {
  return names.find((each) => fold(each) === fold(name));
}

/** Walks a path, asking `guess` for each name that is not there as written. */
export function follow(
  folder: Folder,
  segments: string[],
  guess: (name: string, names: readonly string[]) => string | undefined,
): string[] | undefined {
  const found: string[] = [];
  for (const segment of segments) {
    const isStep = segment === "" || segment === "." || segment === "..";
    const names = isStep ? [segment] : (folder.list(found) ?? []);
    const name = names.includes(segment) ? segment : guess(segment, names);
    // What lies in a folder that cannot be read is taken on trust.
    if (name === undefined)
      return folder.isUnreadable?.(found) ? [...found, ...segments.slice(found.length)] : undefined;
    found.push(name);
  }
  return found;
}
