import {
  type Analysis,
  type Completion,
  complete,
  formatEdits,
  hover,
  toTextEdits,
  withoutTabStops,
} from "../../core/service";
import { toSpan } from "../edits";
import {
  type CompletionItem,
  CompletionItemKind,
  type DocumentFormattingParams,
  InsertTextFormat,
  type Range,
} from "../library";
import { toMarkup } from "../markup";
import { atCursor, inDocument, isBesideVsCode, type Session, unlessModified } from "../session";

const KINDS: Record<Completion["kind"], CompletionItemKind> = {
  field: CompletionItemKind.Property,
  value: CompletionItemKind.Value,
  snippet: CompletionItemKind.Snippet,
  key: CompletionItemKind.Variable,
  label: CompletionItemKind.EnumMember,
};

/** Completion, hover and formatting. */
export function serveWriting(session: Session): void {
  const { connection, client } = session;

  function toItem(analysis: Analysis, completion: Completion, index: number): CompletionItem {
    const { label, kind, span, snippet, filter, detail, documentation, extraEdits = [] } = completion;
    return {
      label,
      kind: KINDS[kind],
      detail,
      documentation: documentation === undefined ? undefined : toMarkup(documentation, client.documentationFormat),
      filterText: filter,
      sortText: String(index).padStart(6, "0"),
      insertTextFormat: client.hasSnippets ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
      textEdit: {
        range: analysis.document.source.rangeOf(span),
        newText: client.hasSnippets ? snippet : withoutTabStops(snippet),
      },
      additionalTextEdits: extraEdits.length > 0 ? toTextEdits(analysis.document, extraEdits) : undefined,
    };
  }

  connection.onCompletion(
    atCursor(session, (analysis, offset) => {
      const completions = complete(analysis.document, offset, analysis.surroundings, isBesideVsCode(session, analysis));
      // Asking again at each letter withdraws the block snippet as soon as "Q" turns into a word of prose.
      const isIncomplete = completions.some(({ kind }) => kind === "snippet");
      return { isIncomplete, items: completions.map((completion, index) => toItem(analysis, completion, index)) };
    }),
  );
  connection.onHover(
    atCursor(session, (analysis, offset) => {
      const found = hover(analysis.document, offset, analysis.surroundings.skill, isBesideVsCode(session, analysis));
      return (
        found && {
          range: analysis.document.source.rangeOf(found.span),
          contents: toMarkup(found.markdown, client.hoverFormat),
        }
      );
    }),
  );
  const format = unlessModified(
    session,
    inDocument(session, (analysis, { range }: DocumentFormattingParams & { range?: Range }) =>
      toTextEdits(analysis.document, formatEdits(analysis.document, range && toSpan(analysis, range))),
    ),
  );
  connection.onDocumentFormatting(format);
  connection.onDocumentRangeFormatting(format);
}
