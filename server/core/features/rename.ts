import { ambiguityIn } from "../hosts/payload";
import { markedPhrases } from "../markdown/sentences";
import type { Document } from "../model/document";
import type { DocumentEdits, Skill } from "../model/skill";
import { type Declared, Symbols } from "../model/symbols";
import { renameEdits } from "../notations/references/edits";
import { alphabetOf } from "../notations/references/phrases";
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
      mentions: mentionsOf(symbols, each, symbol).map((mention) =>
        replace(mention, spelledAt(each, mention.start, name)),
      ),
    }))
    .filter(({ edits, mentions }) => edits.length + mentions.length > 0);
}

function mentionsOf(
  symbols: Symbols,
  document: Document,
  { kind, declaration, set, document: home }: Declared,
): Text[] {
  if (kind === "mark" || (set && document !== home)) return [];
  const uses = symbols.references.flatMap((each) => (each.document === document ? each.reference : []));
  const { branches, markdown, sets } = document;
  const name = declaration.value;
  const referenced = [
    ...uses.flatMap(({ key, value }) => (value ? [key, value] : [key])),
    ...branches().map(({ value }) => value),
  ].sort(byStart);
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
  if (kind === "mark") return objectionToMark(symbols, symbol, name);
  if (symbol.set && /[\r\n]/.test(name)) return "A label must fit on one line.";
  const ambiguity = symbol.set ? undefined : ambiguityIn(kind, name);
  if (ambiguity) return `A ${kind} cannot hold ${ambiguity}: the payload would be ambiguous.`;
  const holder = symbols.holderOf(symbol, name);
  return holder && `The ${kind} ${quoted(holder.value)} is already taken.`;
}

function objectionToMark(symbols: Symbols, symbol: Declared, name: string): string | undefined {
  const { document, option, declaration } = symbol;
  if (!/^(?:[A-Za-z]|\d{1,2})$/.test(name) || alphabetOf(name) !== alphabetOf(declaration.value))
    return `This renames the ${declaration.value} of an option, so it takes another mark of that kind. To reword the option, rename its label.`;
  if (symbols.holderOf(symbol, name)) return `Another option is already ${name}.`;
  const ranges = document.branches().filter(({ phrase }) => /[-–]| t/.test(document.source.slice(phrase)));
  const range = ranges.find((branch) => branch.form === "mark" && branch.option === option)?.phrase;
  return range && `The range ${document.source.slice(range)} would no longer hold it. List its options first.`;
}
