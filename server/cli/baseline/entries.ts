import { createHash } from "node:crypto";
import type { Source, Span } from "../../core/service";

/** A known finding. It has no position and no message, since both change while the fault stays the same. */
export interface Entry {
  rule: string;
  /** The start of what the finding marks. */
  text: string;
  /** Of the line around it, to tell apart findings that mark the same text. */
  lineHash: string;
}

interface Marked {
  rule: string;
  span: Span;
}

const LONGEST_TEXT = 60;
/** How much of a long line counts, on each side of the finding's start. */
const LINE_REACH = 200;
const OF_WHOLE_FILE = "question-tool-unavailable";
const LIST_MARKER = /(?<=^| )(?:[*+•]|(?:\d{1,3}|[A-Za-z])[.)])(?= |$)/g;

export function entryFor({ rule, span }: Marked, source: Source): Entry {
  const words = (start: number, end: number): string => source.text.slice(start, end).replace(/\s+/g, " ").trim();
  const line = words(
    Math.max(source.lineStart(span.start), span.start - LINE_REACH),
    Math.min(source.lineEnd(span.start), span.start + LINE_REACH),
  );
  return {
    rule,
    text: [...words(span.start, Math.min(span.end, span.start + LINE_REACH))].slice(0, LONGEST_TEXT).join(""),
    lineHash: createHash("sha256").update(line).digest("hex").slice(0, 8),
  };
}

const looseKey = ({ rule, text }: Entry): string => `${rule}\n${text}`;
const exactKey = (entry: Entry): string => `${looseKey(entry)}\n${entry.lineHash}`;
/** What a formatter may change. A marker of another width moves the cut of a long text, so less of it counts. */
const styleFreeKey = ({ rule, text }: Entry): string =>
  `${rule}\n${text
    .replace(LIST_MARKER, "-")
    .replaceAll("_", "*")
    .replace(/['‘’“”]/g, '"')
    .slice(0, LONGEST_TEXT - 10)}`;
/** A later release may mark other words of the same line, or another of the places where a file needs its question tool. */
const placeKey = ({ rule, text, lineHash }: Entry): string =>
  // "context: fork" is a fault of its own, under the same rule.
  rule === OF_WHOLE_FILE && !text.startsWith("context") ? rule : `${rule}\n${lineHash}`;

export function sortEntries(entries: readonly Entry[]): Entry[] {
  return entries.toSorted((a, b) => Number(exactKey(a) > exactKey(b)) - Number(exactKey(a) < exactKey(b)));
}

/** The findings that `known` does not account for. Each entry hides one, and prefers one whose line is unchanged. */
export function newFindings<T extends Marked>(findings: readonly T[], source: Source, known: readonly Entry[]): T[] {
  let unmatched = findings.map((finding) => ({ finding, entry: entryFor(finding, source) }));
  let unused = known;
  for (const keyOf of [exactKey, looseKey, styleFreeKey, placeKey]) {
    const waiting = new Map<string, Entry[]>(unused.map((entry) => [keyOf(entry), []]));
    for (const entry of unused) waiting.get(keyOf(entry))?.push(entry);
    const left: typeof unmatched = [];
    for (const each of unmatched) {
      const match = waiting.get(keyOf(each.entry))?.pop();
      if (!match) left.push(each);
    }
    unmatched = left;
    unused = [...waiting.values()].flat();
  }
  return unmatched.map(({ finding }) => finding);
}
