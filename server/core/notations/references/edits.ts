import type { Document } from "../../model/document";
import type { Reference } from "../../model/reference";
import { type Declared, referencesTo } from "../../model/symbols";
import { escapeFor, isQuote, stringLiteral } from "../../syntax/quotes";
import { type Edit, type Fix, replace } from "../../text/edit";
import { intendedBy, isOneTypoFrom, nearest } from "../../text/nearest";
import type { Source } from "../../text/source";
import type { Span, Text } from "../../text/span";
import { quoted } from "../../text/words";
import { rewriteString } from "../tree/members";

/** A key or label as it must be written at `start`, in a reference of this form. */
function spelledIn(source: Source, form: Reference["form"], start: number, value: string): string {
  if (form === "payload") return value;
  const quote = source.text.charAt(start - 1);
  if (isQuote(quote)) return escapeFor(quote, value);
  return /^\w+$/.test(value) ? value : stringLiteral(value);
}

export function rewriteReference(source: Source, form: Reference["form"], use: Span, value: string): Edit {
  return replace(use, spelledIn(source, form, use.start, value));
}

/** Changes a key or a label in its declaration and in every reference. */
export function renameEdits(document: Document, symbol: Declared, value: string): Edit[] {
  const uses = referencesTo(document, symbol).map(({ form, text }) =>
    rewriteReference(document.source, form, text, value),
  );
  return [rewriteString(document.source, symbol.declaration, value), ...uses];
}

/** Offers the declared name closest to a use. Only a plain misspelling is mended without asking. */
export function nearestName(source: Source, form: Reference["form"], use: Text, declared: readonly string[]): Fix[] {
  const best = nearest(use.value, declared);
  if (best === undefined) return [];
  const isOnlyCandidate =
    isOneTypoFrom(use.value, best) &&
    !intendedBy(
      use.value,
      declared.filter((name) => name !== best),
    );
  return [
    {
      title: `Change to ${quoted(best)}`,
      safety: isOnlyCandidate ? "unsafe" : "choice",
      edits: [rewriteReference(source, form, use, best)],
    },
  ];
}
