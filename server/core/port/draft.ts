import type { PortNote } from "../../protocol/port-notes";
import type { Document } from "../model/document";
import { readEdited } from "../notations/reread";
import { type Edit, offsetsAfter } from "../text/edit";
import { byStart, sharesText } from "../text/span";

/** One Markdown file on its way to the copy. Nothing changes it without a note, at the source's line. */
export class Draft {
  /** As it reads since the last `settle`. Offsets that are given to a draft are in this text. */
  document: Document;
  readonly notes: (Pick<PortNote, "kind" | "message"> & { line: number })[] = [];
  private pending: Edit[] = [];
  private readonly undoings: ((offset: number) => number)[] = [];

  constructor(readonly original: Document) {
    this.document = original;
  }

  /** Makes all of the edits, or none if another change has taken any of their text. Only one that completes another has no message. */
  change(edits: readonly Edit[], message: string | undefined, at = edits[0]?.start ?? 0): boolean {
    if (edits.some((edit) => this.isTaken(edit))) return false;
    this.pending.push(...edits);
    if (message) this.note("changed", at, message);
    return true;
  }

  leave(at: number, message: string): void {
    this.note("left", at, message);
  }

  isTaken(span: Omit<Edit, "text">): boolean {
    return this.pending.some((edit) => sharesText(edit, span));
  }

  /** Applies the changes so far, so that later ones can work on their result. */
  settle(): void {
    if (this.pending.length === 0) return;
    // At one offset, an insertion goes before a replacement.
    const edits = this.pending.toSorted((a, b) => byStart(a, b) || a.end - b.end);
    let shift = 0;
    const undoing = edits.map(({ start, end, text }) => {
      const at = start + shift;
      shift += text.length - (end - start);
      return { start: at, end: at + text.length, text: this.document.file.text.slice(start, end) };
    });
    this.undoings.unshift(offsetsAfter(undoing));
    this.document = readEdited(this.document, edits);
    this.pending = [];
  }

  offsetInSource(offset: number): number {
    return this.undoings.reduce((at, undo) => undo(at), offset);
  }

  private note(kind: PortNote["kind"], at: number, message: string): void {
    const line = this.original.source.positionAt(this.offsetInSource(at)).line + 1;
    this.notes.push({ kind, line, message });
  }
}
