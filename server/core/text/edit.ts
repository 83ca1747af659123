import type { Source } from "./source";
import { byStart, countWhile, type Span } from "./span";

export interface Edit extends Span {
  text: string;
  /** It only brings a letter or a count up to date, so the words that it replaces are not lost. */
  isRecount?: boolean;
  /** The same text with tab stops, in LSP's snippet syntax, for an editor that can start them. */
  snippet?: string;
}

export interface Fix {
  title: string;
  /** `safe` changes no key, answer or wording; `unsafe` may; `choice` is a guess that only a person should accept. */
  safety: "safe" | "unsafe" | "choice";
  edits: Edit[];
  /** The range whose words it may take away, where that is more than its finding marks. */
  about?: Span;
  /** A new name for the file itself. */
  fileName?: string;
  /** The mark is in the file's bytes, not in its text. */
  dropsByteOrderMark?: boolean;
  /** Why it cannot be made here. It then has no edits, and an editor shows it disabled. */
  refusal?: string;
}

/** Why an edit cannot be made well, as a sentence for the author. */
export interface Refusal {
  refusal: string;
}

export type Attempt = Edit[] | Refusal;

export function isRefusal<T extends object>(result: T | Refusal): result is Refusal {
  return "refusal" in result;
}

/** The edits of all, or the first refusal. */
export function together(...attempts: Attempt[]): Attempt {
  return attempts.find(isRefusal) ?? (attempts as Edit[][]).flat();
}

/** A fix, unless it has no edits to make and no reason to give. */
export function offer(title: string, safety: Fix["safety"], edits: Attempt, about?: Span): Fix[] {
  if (isRefusal(edits)) return [{ title, safety: "choice", edits: [], ...edits }];
  return edits.length > 0 ? [{ title, safety, edits, about }] : [];
}

export function insert(offset: number, text: string): Edit {
  return { start: offset, end: offset, text };
}

export function replace({ start, end }: Span, text: string): Edit {
  return { start, end, text };
}

export function recount(span: Span, text: string): Edit {
  return { ...replace(span, text), isRecount: true };
}

export function remove(span: Span): Edit {
  return replace(span, "");
}

/** Removes a span, and its lines too if nothing else is on them. */
export function removeWithLine(source: Source, span: Span): Edit {
  const isAlone = source.startsLine(span.start) && !source.text.slice(span.end, source.lineEnd(span.end)).trim();
  return remove(isAlone ? { start: source.lineStart(span.start), end: source.nextLineStart(span.end) } : span);
}

/** Applies edits that do not overlap. Insertions at one offset keep their order. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  let result = "";
  let copied = 0;
  for (const edit of edits.toSorted(byStart)) {
    result += text.slice(copied, edit.start) + edit.text;
    copied = edit.end;
  }
  return result + text.slice(copied);
}

/** The stretch of `before` that differs from `after`. Comparing slices is many times faster than comparing characters. */
export function changeBetween(before: string, after: string): Span {
  const shortest = Math.min(before.length, after.length);
  const head = countSame(shortest, (from, to) => before.slice(from, to) === after.slice(from, to));
  const tail = countSame(
    shortest - head,
    (from, to) => before.slice(-to, before.length - from) === after.slice(-to, after.length - from),
  );
  return { start: head, end: before.length - tail };
}

/** A binary search that does not compare again what it has found to be the same. */
function countSame(length: number, isSame: (from: number, to: number) => boolean): number {
  let known = 0;
  return countWhile(length, (index) => {
    const holds = isSame(known, index + 1);
    if (holds) known = index + 1;
    return holds;
  });
}

/** One edit that turns `before` into `after`, cut at line starts so that it splits no character or line ending. */
export function editBetween(before: string, after: string): Edit {
  const change = changeBetween(before, after);
  const start = before.slice(0, change.start).lastIndexOf("\n") + 1;
  const end = before.indexOf("\n", change.end) + 1 || before.length;
  return { start, end, text: after.slice(start, end + after.length - before.length) };
}

/** Where each offset of a text stands after these edits. One inside an edit goes to the edit's start. */
export function offsetsAfter(edits: readonly Edit[]): (offset: number) => number {
  const sorted = edits.toSorted(byStart);
  const shifts = [0];
  for (const { start, end, text } of sorted) shifts.push((shifts.at(-1) ?? 0) + text.length - (end - start));
  return (offset) => {
    const before = countWhile(sorted.length, (index) => (sorted[index] as Edit).end <= offset);
    return Math.min(offset, sorted[before]?.start ?? offset) + (shifts[before] ?? 0);
  };
}

/** A stretch of the file, with some edits inside it applied. */
export function sliceWith(source: Source, span: Span, edits: readonly Edit[]): string {
  const moved = edits.map(({ start, end, text }) => ({ start: start - span.start, end: end - span.start, text }));
  return applyEdits(source.slice(span), moved);
}
