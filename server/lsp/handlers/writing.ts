import { complete } from "../../core/features/completion";
import { hover } from "../../core/features/hover";
import { format } from "../../core/notations/code/format";
import { type Completion, withoutTabStops } from "../../core/notations/completion";
import type { Analysis } from "../analysis";
import { toSpan, toTextEdits } from "../edits";
import { type CompletionItem, CompletionItemKind, InsertTextFormat, MarkupKind } from "../library";
import { atCursor, inDocument, type Session } from "../session";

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
      documentation: documentation === undefined ? undefined : { kind: MarkupKind.Markdown, value: documentation },
      filterText: filter,
      sortText: String(index).padStart(6, "0"),
      insertTextFormat: client.hasSnippets ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
      textEdit: {
        range: analysis.document.source.rangeOf(span),
        newText: client.hasSnippets ? snippet : withoutTabStops(snippet),
      },
      additionalTextEdits: extraEdits.length > 0 ? toTextEdits(analysis, extraEdits) : undefined,
    };
  }

  connection.onCompletion(
    atCursor(session, (analysis, offset) => {
      const completions = complete(analysis.document, offset);
      // Asking again at each letter withdraws the block snippet as soon as "Q" turns into a word of prose.
      const isIncomplete = completions.some(({ kind }) => kind === "snippet");
      return { isIncomplete, items: completions.map((completion, index) => toItem(analysis, completion, index)) };
    }),
  );
  connection.onHover(
    atCursor(session, ({ document }, offset) => {
      const found = hover(document, offset);
      return (
        found && {
          range: document.source.rangeOf(found.span),
          contents: { kind: MarkupKind.Markdown, value: found.markdown },
        }
      );
    }),
  );
  connection.onDocumentFormatting(inDocument(session, (analysis) => toTextEdits(analysis, format(analysis.document))));
  connection.onDocumentRangeFormatting(
    inDocument(session, (analysis, { range }) =>
      toTextEdits(analysis, format(analysis.document, toSpan(analysis, range))),
    ),
  );
}
