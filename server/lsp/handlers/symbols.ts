import { occurrences } from "../../core/features/navigation";
import { type OutlineEntry, outline } from "../../core/features/outline";
import { prepareRename, rename } from "../../core/features/rename";
import type { Source } from "../../core/text/source";
import { toTextEdits, toWorkspaceEdit } from "../edits";
import {
  DocumentHighlightKind,
  type DocumentSymbol,
  type FoldingRange,
  LSPErrorCodes,
  ResponseError,
  SymbolKind,
} from "../library";
import { atCursor, inDocument, type Session } from "../session";

const MENTION = "mention";

/** Keys and labels as symbols, and the outline. */
export function serveSymbols(session: Session): void {
  const { connection, client } = session;
  connection.onDefinition(
    atCursor(session, ({ document, uri }, offset) => {
      const found = occurrences(document, offset);
      return found && { uri, range: document.source.rangeOf(found.declaration.span) };
    }),
  );
  connection.onReferences(
    atCursor(session, ({ document, uri }, offset, { context }) => {
      const found = occurrences(document, offset);
      const spans =
        found && (context?.includeDeclaration ? [found.declaration, ...found.references] : found.references);
      return spans?.map(({ span }) => ({ uri, range: document.source.rangeOf(span) }));
    }),
  );
  connection.onDocumentHighlight(
    atCursor(session, ({ document }, offset) => {
      const found = occurrences(document, offset);
      return (found && [found.declaration, ...found.references])?.map(({ span }, index) => ({
        range: document.source.rangeOf(span),
        kind: index === 0 ? DocumentHighlightKind.Write : DocumentHighlightKind.Read,
      }));
    }),
  );
  connection.onPrepareRename(
    atCursor(session, ({ document }, offset) => {
      const symbol = prepareRename(document, offset);
      return symbol && { range: document.source.rangeOf(symbol), placeholder: symbol.value };
    }),
  );
  connection.onRenameRequest(
    atCursor(session, (analysis, offset, { newName }) => {
      const files = rename(analysis.document, offset, newName) ?? [];
      if ("refusal" in files) throw new ResponseError(LSPErrorCodes.RequestFailed, files.refusal);
      const [result] = files;
      if (!result) return undefined;
      const edits = toTextEdits(analysis, result.edits);
      if (!client.confirmsEdits || result.mentions.length === 0) return toWorkspaceEdit(client, analysis, edits);
      const mentions = toTextEdits(analysis, result.mentions).map((edit) => ({ ...edit, annotationId: MENTION }));
      const changeAnnotations = { [MENTION]: { label: "Mentions in the prose", needsConfirmation: true } };
      return { ...toWorkspaceEdit(client, analysis, [...edits, ...mentions]), changeAnnotations };
    }),
  );
  connection.onDocumentSymbol(
    inDocument(session, ({ document }) =>
      outline(document).map((entry) => toSymbol(document.source, entry, SymbolKind.Array)),
    ),
  );
  connection.onFoldingRanges(
    inDocument(session, ({ document }) => outline(document).flatMap((entry) => toFolds(document.source, entry))),
  );
}

function toSymbol(
  source: Source,
  { name, detail, span, focus, children }: OutlineEntry,
  kind: SymbolKind,
): DocumentSymbol {
  const members = children.map((child) => toSymbol(source, child, SymbolKind.Field));
  return { name, detail, kind, range: source.rangeOf(span), selectionRange: source.rangeOf(focus), children: members };
}

/** A closing bracket on a line of its own stays in view. */
function toFolds(source: Source, { span, children }: OutlineEntry): FoldingRange[] {
  const { start, end } = source.rangeOf(span);
  const lastLine = source.text.slice(Math.max(source.lineStart(span.end), span.end - 200), span.end);
  const endLine = /^[\s\]})]*$/.test(lastLine) ? end.line - 1 : end.line;
  const own = endLine > start.line ? [{ startLine: start.line, endLine }] : [];
  return [...own, ...children.flatMap((child) => toFolds(source, child))];
}
