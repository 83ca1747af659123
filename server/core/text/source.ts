import { TextDocument } from "vscode-languageserver-textdocument";
import type { Position, Range } from "../../protocol/geometry";
import type { Span } from "./span";

const LINE_LEAD = /(?:[ \t\uFEFF]|[-*+][ \t]|\d{1,9}[.)][ \t])*/y;

/** Makes a file read like a clean one, without moving any offset. */
export function regularise(original: string): string {
  return original.replace(/\r(?!\n)/g, "\n").replace(/[\u00A0\u2007\u202F]/g, " ");
}

/** A file's text, and the one place where offsets become lines and columns. */
export class Source {
  private lines: TextDocument | undefined;
  private readonly searches = new Map<string, Span>();

  constructor(
    /** What the author wrote. Edits apply to this. */
    readonly original: string,
    /** What readers scan: the same offsets, regularised, and with Markdown's quote marks blanked. */
    readonly text: string = regularise(original),
  ) {}

  positionAt(offset: number): Position {
    return this.document().positionAt(offset);
  }

  offsetAt(position: Position): number {
    return this.document().offsetAt(position);
  }

  rangeOf(span: Span): Range {
    return { start: this.positionAt(span.start), end: this.positionAt(span.end) };
  }

  slice(span: Span): string {
    return this.original.slice(span.start, span.end);
  }

  lineStart(offset: number): number {
    return this.offsetAt({ line: this.positionAt(offset).line, character: 0 });
  }

  /** Where the line's text ends, before its line ending. */
  lineEnd(offset: number): number {
    return this.offsetAt({ line: this.positionAt(offset).line, character: this.text.length });
  }

  nextLineStart(offset: number): number {
    return this.offsetAt({ line: this.positionAt(offset).line + 1, character: 0 });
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

  /** `indexOf` that remembers its last answer, so many openers with no closer stay linear. Infinity if absent. */
  find(needle: string, from: number): number {
    const last = this.searches.get(needle);
    if (last && last.start <= from && from <= last.end) return last.end;
    const index = this.text.indexOf(needle, from);
    const end = index < 0 ? Number.POSITIVE_INFINITY : index;
    this.searches.set(needle, { start: from, end });
    return end;
  }

  private document(): TextDocument {
    this.lines ??= TextDocument.create("", "", 0, this.original);
    return this.lines;
  }
}
