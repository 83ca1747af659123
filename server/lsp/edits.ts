import type { Analysis, Document, Edit, Span } from "../core/service";
import type { Location, Range, SnippetTextEdit, TextEdit, WorkspaceEdit } from "./library";
import type { Session } from "./session";

export function toSpan({ document: { source } }: Analysis, range: Range): Span {
  return { start: source.offsetAt(range.start), end: source.offsetAt(range.end) };
}

export function toLocation({ documents }: Session, { file, source }: Document, span: Span): Location {
  return { uri: documents.spellingOf(file.uri), range: source.rangeOf(span) };
}

/** With its tab stops, where it has some and the client can start them. */
export function toActionEdit({ client }: Session, { source }: Document, edit: Edit): TextEdit | SnippetTextEdit {
  const range = source.rangeOf(edit);
  return edit.snippet && client.hasSnippetEdits
    ? { range, snippet: { kind: "snippet", value: edit.snippet } }
    : { range, newText: edit.text };
}

/** With each document's version where the client takes one, so that it refuses the edit if a text has moved on. */
export function toWorkspaceEdit(
  { client, documents }: Session,
  changes: readonly { document: Document; edits: (TextEdit | SnippetTextEdit)[] }[],
): WorkspaceEdit {
  const documentChanges = changes
    .filter(({ edits }) => edits.length > 0)
    .map(({ document: { file }, edits }) => ({
      textDocument: { uri: documents.spellingOf(file.uri), version: file.version ?? null },
      edits,
    }));
  if (client.hasVersionedEdits) return { documentChanges };
  const plain = documentChanges.map(({ textDocument, edits }) => [
    textDocument.uri,
    edits.filter((edit) => "newText" in edit),
  ]);
  return { changes: Object.fromEntries(plain) };
}
