import {
  type Analysis,
  canonical,
  type OutlineEntry,
  occurrences,
  outline,
  prepareRename,
  rename,
  type Source,
  toTextEdits,
} from "../../core/service";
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
    atCursor(session, ({ document, surroundings: { skill } }, offset) => {
      const declaration = occurrences(document, offset, skill)?.declaration;
      return declaration && toLocation(session, declaration.document, declaration.span);
    }),
  );
  connection.onReferences(
    atCursor(session, ({ document, surroundings: { skill } }, offset, { context }) => {
      const found = occurrences(document, offset, skill);
      const places = found && [...(context?.includeDeclaration ? [found.declaration] : []), ...found.references];
      return places?.map((place) => toLocation(session, place.document, place.span));
    }),
  );
  connection.onDocumentHighlight(
    atCursor(session, ({ document, surroundings: { skill } }, offset) => {
      const found = occurrences(document, offset, skill);
      return (found && [found.declaration, ...found.references])
        ?.filter((place) => place.document === document)
        .map((place) => ({
          range: place.document.source.rangeOf(place.span),
          kind: place === found?.declaration ? DocumentHighlightKind.Write : DocumentHighlightKind.Read,
        }));
    }),
  );
  connection.onPrepareRename(
    atCursor(session, ({ document, surroundings: { skill } }, offset) => {
      const symbol = prepareRename(document, offset, skill);
      return symbol && { range: document.source.rangeOf(symbol), placeholder: symbol.value };
    }),
  );
  const renameAtCursor = atCursor(session, (analysis, offset, { newName }: RenameParams) =>
    renameEdit(session, analysis, offset, newName),
  );
  connection.onRenameRequest(
    unlessModified(session, (params) => {
      session.service.distrustDisk(canonical(params.textDocument.uri));
      return renameAtCursor(params);
    }),
  );
  connection.onDocumentSymbol(
    inDocument(session, ({ document }, { textDocument: { uri } }) => {
      const symbols = outline(document).map((entry) => toSymbol(document.source, entry, SymbolKind.Array));
      return client.hasNestedSymbols ? symbols : symbols.flatMap((symbol) => flattened(uri, symbol));
    }),
  );
  connection.onFoldingRanges(
    inDocument(session, ({ document }) => outline(document).flatMap((entry) => toFolds(document.source, entry))),
  );
}

/** One edit for all of the skill's files, so that one undo takes it back. */
function renameEdit(session: Session, analysis: Analysis, offset: number, name: string): WorkspaceEdit | undefined {
  const files = rename(analysis.document, offset, name, analysis.surroundings.skill);
  if (!files) return undefined;
  if ("refusal" in files) throw new ResponseError(LSPErrorCodes.RequestFailed, files.refusal);
  const asks = session.client.confirmsEdits && files.some(({ mentions }) => mentions.length > 0);
  const changes = files.map(({ document, edits, mentions }) => {
    const doubtful = toTextEdits(document, asks ? mentions : []).map((edit) => ({ ...edit, annotationId: MENTION }));
    return { document, edits: [...toTextEdits(document, edits), ...doubtful] };
  });
  const changeAnnotations = { [MENTION]: { label: "Mentions in the text", needsConfirmation: true } };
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
