import type { Edit } from "../core/text/edit";
import type { Span } from "../core/text/span";
import type { Analysis } from "./analysis";
import type { Client } from "./client";
import type { Range, TextEdit, WorkspaceEdit } from "./library";

export function toSpan({ document: { source } }: Analysis, range: Range): Span {
  return { start: source.offsetAt(range.start), end: source.offsetAt(range.end) };
}

export function toTextEdits({ document }: Analysis, edits: readonly Edit[]): TextEdit[] {
  return edits.map((edit) => ({ range: document.source.rangeOf(edit), newText: edit.text }));
}

/** With the document's version where the client takes one, so that it refuses the edit if the text has moved on. */
export function toWorkspaceEdit(client: Client, { uri, version }: Analysis, edits: TextEdit[]): WorkspaceEdit {
  return client.hasVersionedEdits
    ? { documentChanges: [{ textDocument: { uri, version }, edits }] }
    : { changes: { [uri]: edits } };
}
