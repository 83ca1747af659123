import type { Analysis, Document, Span } from "../core/service";
import type { Location, Range, TextEdit, WorkspaceEdit } from "./library";
import type { Session } from "./session";

export function toSpan({ document: { source } }: Analysis, range: Range): Span {
  return { start: source.offsetAt(range.start), end: source.offsetAt(range.end) };
}

export function toLocation({ documents }: Session, { file, source }: Document, span: Span): Location {
  return { uri: documents.spellingOf(file.uri), range: source.rangeOf(span) };
}

/** With each document's version where the client takes one, so that it refuses the edit if a text has moved on. */
export function toWorkspaceEdit(
  { client, documents }: Session,
  changes: readonly { document: Document; edits: TextEdit[] }[],
): WorkspaceEdit {
  const documentChanges = changes
    .filter(({ edits }) => edits.length > 0)
    .map(({ document: { file }, edits }) => ({
      textDocument: { uri: documents.spellingOf(file.uri), version: file.version ?? null },
      edits,
    }));
  if (client.hasVersionedEdits) return { documentChanges };
  return { changes: Object.fromEntries(documentChanges.map(({ textDocument, edits }) => [textDocument.uri, edits])) };
}
