import { ambiguityIn } from "../hosts/payload";
import { markedPhrases } from "../markdown/sentences";
import type { Document } from "../model/document";
import { type Declared, holderOf, symbolAt } from "../model/symbols";
import { renameEdits } from "../notations/references/edits";
import { escapeFor, isQuote } from "../syntax/quotes";
import { type Edit, replace } from "../text/edit";
import { byStart, spanAt } from "../text/span";
import { quoted } from "../text/words";

export interface Renaming {
  /** The declaration and every reference. */
  edits: Edit[];
  /** Exact mentions in the prose, which only the author can confirm. */
  mentions: Edit[];
}

export function rename(
  document: Document,
  offset: number,
  newName: string,
): Renaming | { refusal: string } | undefined {
  const symbol = symbolAt(document, offset);
  if (!symbol) return undefined;
  const name = newName.trim();
  const refusal = objectionTo(document, symbol, name);
  if (refusal) return { refusal };
  const references = document.references.flatMap(({ key, value }) => (value ? [key, value] : [key])).sort(byStart);
  const old = symbol.declaration.value.normalize();
  const mentions = markedPhrases(document.markdown, document.sets)
    .filter(({ value, start }) => value.normalize() === old && !spanAt(references, start))
    .map((mention) => replace(mention, spelledAt(document, mention.start, name)));
  return { edits: renameEdits(document, symbol, name), mentions };
}

/** In code, a mention in quotes is a string. */
function spelledAt({ source, markdown }: Document, start: number, name: string): string {
  const quote = source.text.charAt(start - 1);
  return isQuote(quote) && (markdown.fenceAt(start) || markdown.isInlineCode(start)) ? escapeFor(quote, name) : name;
}

function objectionTo(document: Document, symbol: Declared, name: string): string | undefined {
  const { kind } = symbol;
  if (!name) return `A ${kind} cannot be empty.`;
  const ambiguity = ambiguityIn(kind, name);
  if (ambiguity) return `A ${kind} cannot hold ${ambiguity}: the payload would be ambiguous.`;
  const holder = holderOf(document, symbol, name);
  return holder && `The ${kind} ${quoted(holder.value)} is already taken.`;
}
