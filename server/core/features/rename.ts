import { ambiguityIn } from "../hosts/payload";
import { markedPhrases } from "../markdown/sentences";
import type { Document } from "../model/document";
import type { DocumentEdits, Skill } from "../model/skill";
import { type Declared, Symbols } from "../model/symbols";
import { renameEdits } from "../notations/references/edits";
import { escapeFor, isQuote } from "../syntax/quotes";
import { type Edit, replace } from "../text/edit";
import { byStart, spanAt, type Text } from "../text/span";
import { quoted } from "../text/words";

/** What a rename changes in one file. */
export interface Renaming extends DocumentEdits {
  /** Exact mentions in the prose, which only the author can confirm. */
  mentions: Edit[];
}

/** The text that a rename would replace, and the name that it has. */
export function prepareRename(document: Document, offset: number, skill?: Skill): Text | undefined {
  const symbol = new Symbols(document, skill).at(offset);
  return symbol && { start: symbol.at.start, end: symbol.at.end, value: symbol.declaration.value };
}

export function rename(
  document: Document,
  offset: number,
  newName: string,
  skill?: Skill,
): Renaming[] | { refusal: string } | undefined {
  const symbols = new Symbols(document, skill);
  const symbol = symbols.at(offset);
  if (!symbol) return undefined;
  const name = newName.trim();
  const refusal = objectionTo(symbols, symbol, name);
  if (refusal) return { refusal };
  const changes = renameEdits(symbols, symbol, name);
  return symbols.documents
    .map((each) => ({
      document: each,
      edits: changes.find((change) => change.document === each)?.edits ?? [],
      mentions: mentionsOf(each, symbol.declaration.value).map((mention) =>
        replace(mention, spelledAt(each, mention.start, name)),
      ),
    }))
    .filter(({ edits, mentions }) => edits.length + mentions.length > 0);
}

function mentionsOf({ references, markdown, sets }: Document, name: string): Text[] {
  const referenced = references.flatMap(({ key, value }) => (value ? [key, value] : [key])).sort(byStart);
  return markedPhrases(markdown, sets).filter(
    ({ value, start }) => value.normalize() === name.normalize() && !spanAt(referenced, start),
  );
}

/** In code, a mention in quotes is a string. */
function spelledAt({ source, markdown }: Document, start: number, name: string): string {
  const quote = source.text.charAt(start - 1);
  return isQuote(quote) && (markdown.fenceAt(start) || markdown.isInlineCode(start)) ? escapeFor(quote, name) : name;
}

function objectionTo(symbols: Symbols, symbol: Declared, name: string): string | undefined {
  const { kind } = symbol;
  if (!name) return `A ${kind} cannot be empty.`;
  const ambiguity = ambiguityIn(kind, name);
  if (ambiguity) return `A ${kind} cannot hold ${ambiguity}: the payload would be ambiguous.`;
  const holder = symbols.holderOf(symbol, name);
  return holder && `The ${kind} ${quoted(holder.value)} is already taken.`;
}
