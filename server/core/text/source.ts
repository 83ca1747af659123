// Everything in the core points into a file by offsets. This folder has the tools for text that know nothing of skills.

import type { Position, Range } from "../../protocol/geometry";
import { Budget } from "./limits";
import { countWhile, type Span } from "./span";

const NO_BREAK_SPACES = /[\u00A0\u2007\u202F]/g;
const LINE_LEAD = /(?:[ \t\uFEFF]|[-*+][ \t]|\d{1,9}[.)][ \t])*/y;

/** Makes a file read like a clean one, without moving any offset. */
export function regularise(original: string): string {
  const text = original.includes("\r") ? original.replace(/\r(?!\n)/g, "\n") : original;
  return text.replace(NO_BREAK_SPACES, " ");
}

/** A file's text, and the one place where offsets become lines and columns. */
export class Source {
  readonly budget = new Budget();
  private lineStarts: number[] | undefined;
  private readonly searches = new Map<string, Span>();

  constructor(
    /** What the author wrote. Edits apply to this. */
    readonly original: string,
    /** What readers scan: the same offsets, regularised, and with Markdown's quote marks blanked. */
    readonly text: string = regularise(original),
  ) {}

  positionAt(offset: number): Position {
    const line = this.lineAt(offset);
    return { line, character: Math.max(0, Math.min(offset, this.endOfLine(line)) - this.startOfLine(line)) };
  }

  offsetAt({ line, character }: Position): number {
    return line < 0 ? 0 : Math.min(this.startOfLine(line) + Math.max(0, character), this.endOfLine(line));
  }

  rangeOf(span: Span): Range {
    return { start: this.positionAt(span.start), end: this.positionAt(span.end) };
  }

  /** As an author counts lines, from 1. */
  lineNumberAt(offset: number): number {
    return this.lineAt(offset) + 1;
  }

  slice(span: Span): string {
    return this.original.slice(span.start, span.end);
  }

  lineStart(offset: number): number {
    return this.startOfLine(this.lineAt(offset));
  }

  /** Where the line's text ends, before its line ending. */
  lineEnd(offset: number): number {
    return this.endOfLine(this.lineAt(offset));
  }

  nextLineStart(offset: number): number {
    return this.startOfLine(this.lineAt(offset) + 1);
  }

  /** Whether the line at `offset` holds more than white space and quote marks. */
  hasTextAt(offset: number): boolean {
    return offset >= 0 && this.text.slice(this.lineStart(offset), this.lineEnd(offset)).trim() !== "";
  }

  /** Whether only white space and quote marks come before `offset` on its line. */
  startsLine(offset: number): boolean {
    let index = offset - 1;
    while (this.text[index] === " " || this.text[index] === "\t") index--;
    return index < 0 || this.text[index] === "\n";
  }

  /** The line ending in use at `offset`, since a file may mix them. */
  eolAt(offset: number): string {
    const ending = this.original.slice(this.lineEnd(offset), this.nextLineStart(offset));
    return ending || (/\r\n?|\n/.exec(this.original)?.[0] ?? "\n");
  }

  /** What a new line needs in front to line up with this one, in the same list item or quote. */
  indentAt(offset: number): string {
    const start = this.lineStart(offset);
    LINE_LEAD.lastIndex = start;
    LINE_LEAD.test(this.text);
    return this.original
      .slice(start, LINE_LEAD.lastIndex)
      .replace("\uFEFF", "")
      .replace(/[^\s>]/g, " ");
  }

  /** A line break that continues at the indentation of the line at `offset`. */
  breakAt(offset: number): string {
    return this.eolAt(offset) + this.indentAt(offset);
  }

  /**
   * `indexOf` that remembers its last answer, so many openers with no closer stay linear. Infinity if absent.
   * The answer is kept by needle, so each needle must always be sought `within` the same text.
   */
  find(needle: string, from: number, within = this.text): number {
    const last = this.searches.get(needle);
    if (last && last.start <= from && from <= last.end) return last.end;
    const index = within.indexOf(needle, from);
    const end = index < 0 ? Number.POSITIVE_INFINITY : index;
    this.searches.set(needle, { start: from, end });
    return end;
  }

  private lines(): number[] {
    if (this.lineStarts) return this.lineStarts;
    const starts = [0];
    for (let end = this.text.indexOf("\n"); end >= 0; end = this.text.indexOf("\n", end + 1)) starts.push(end + 1);
    this.lineStarts = starts;
    return starts;
  }

  private lineAt(offset: number): number {
    const starts = this.lines();
    return Math.max(0, countWhile(starts.length, (index) => (starts[index] as number) <= offset) - 1);
  }

  private startOfLine(line: number): number {
    return this.lines()[line] ?? this.text.length;
  }

  private endOfLine(line: number): number {
    const next = this.lines()[line + 1];
    return next === undefined ? this.text.length : next - (this.text[next - 2] === "\r" ? 2 : 1);
  }
}
