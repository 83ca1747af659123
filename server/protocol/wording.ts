import type { Range } from "./geometry";

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function describePlace({ path, range }: { path: string; range: Range }): string {
  return `${path}:${range.start.line + 1}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A notification turns `[text](target)` into a link, and an author's text must stay text. */
export function asNotice(text: string): string {
  return text.replaceAll("](", "] (");
}
