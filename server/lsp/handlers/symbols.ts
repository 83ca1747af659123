import { type Analysis, canonical, type OutlineEntry, type Source, toTextEdits } from "../../core/service";
import { toLocation, toWorkspaceEdit } from "../edits";
import {
  DocumentHighlightKind,
  type DocumentSymbol,
  type FoldingRange,
  LSPErrorCodes,
  type RenameParams,
  ResponseError,
  type SymbolInformation,
  SymbolKind,
  type WorkspaceEdit,
} from "../library";
import { atCursor, inDocument, type Session, unlessModified } from "../session";

const MENTION = "mention";

/** Keys and labels as symbols, and the outline. */
export function serveSymbols(session: Session): void {
  const { connection, client } = session;
  connection.onDefinition(
    atCursor(session, (analysis, offset) => {
      const declaration = analysis.occurrences(offset)?.declaration;
      return declaration && toLocation(session, declaration.document, declaration.span);
    }),
  );
  connection.onReferences(
    atCursor(session, (analysis, offset, { context }) => {
      const found = analysis.occurrences(offset);
      const places = found && [...(context?.includeDeclaration ? [found.declaration] : []), ...found.references];
      return places?.map(({ document, span }) => toLocation(session, document, span));
    }),
  );
  connection.onDocumentHighlight(
    atCursor(session, (analysis, offset) => {
      const found = analysis.occurrences(offset);
      return (found && [found.declaration, ...found.references])
        ?.filter(({ document }) => document === analysis.document)
        .map((place) => ({
          range: place.document.source.rangeOf(place.span),
          kind: place === found?.declaration ? DocumentHighlightKind.Write : DocumentHighlightKind.Read,
        }));
    }),
  );
  connection.onPrepareRename(
    atCursor(session, (analysis, offset) => {
      const symbol = analysis.prepareRename(offset);
      return symbol && { range: analysis.document.source.rangeOf(symbol), placeholder: symbol.value };
    }),
  );
  const rename = atCursor(session, (analysis, offset, { newName }: RenameParams) =>
    renameEdit(session, analysis, offset, newName),
  );
  connection.onRenameRequest(
    unlessModified(session, (params) => {
      session.service.distrustDisk(canonical(params.textDocument.uri));
      return rename(params);
    }),
  );
  connection.onDocumentSymbol(
    inDocument(session, (analysis, { textDocument: { uri } }) => {
      const symbols = analysis.outline().map((entry) => toSymbol(analysis.document.source, entry, SymbolKind.Array));
      return client.hasNestedSymbols ? symbols : symbols.flatMap((symbol) => flattened(uri, symbol));
    }),
  );
  connection.onFoldingRanges(
    inDocument(session, (analysis) => analysis.outline().flatMap((entry) => toFolds(analysis.document.source, entry))),
  );
}

/** One edit for all of the skill's files, so that one undo takes it back. */
function renameEdit(session: Session, analysis: Analysis, offset: number, name: string): WorkspaceEdit | undefined {
  const files = analysis.rename(offset, name);
  if (!files) return undefined;
  if ("refusal" in files) throw new ResponseError(LSPErrorCodes.RequestFailed, files.refusal);
  const asks = session.client.confirmsEdits && files.some(({ mentions }) => mentions.length > 0);
  const changes = files.map(({ document, edits, mentions }) => {
    const doubtful = toTextEdits(document, asks ? mentions : []).map((edit) => ({ ...edit, annotationId: MENTION }));
    return { document, edits: [...toTextEdits(document, edits), ...doubtful] };
  });
  const changeAnnotations = { [MENTION]: { label: "Mentions in the prose", needsConfirmation: true } };
  return { ...toWorkspaceEdit(session, changes), ...(asks && { changeAnnotations }) };
}

function toSymbol(
  source: Source,
  { name, detail, span, focus, children }: OutlineEntry,
  kind: SymbolKind,
): DocumentSymbol {
  const members = children.map((child) => toSymbol(source, child, SymbolKind.Field));
  return { name, detail, kind, range: source.rangeOf(span), selectionRange: source.rangeOf(focus), children: members };
}

function flattened(uri: string, symbol: DocumentSymbol, containerName?: string): SymbolInformation[] {
  const { name, kind, range, children = [] } = symbol;
  return [
    { name, kind, location: { uri, range }, containerName },
    ...children.flatMap((child) => flattened(uri, child, name)),
  ];
}

/** A closing bracket on a line of its own stays in view. */
function toFolds(source: Source, { span, children }: OutlineEntry): FoldingRange[] {
  const { start, end } = source.rangeOf(span);
  const lastLine = source.text.slice(Math.max(source.lineStart(span.end), span.end - 200), span.end);
  const endLine = /^[\s\]})]*$/.test(lastLine) ? end.line - 1 : end.line;
  const own = endLine > start.line ? [{ startLine: start.line, endLine }] : [];
  return [...own, ...children.flatMap((child) => toFolds(source, child))];
}
