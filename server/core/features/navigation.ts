// This folder answers the editor's questions about a document, in spans and plain values, with no LSP types. This file
// finds a key's or an option's uses, for go to definition, references and highlights.

import type { Document } from "../model/document";
import type { FileSpan, Skill } from "../model/skill";
import { nameSpanOf, Symbols } from "../model/symbols";

export interface Occurrences {
  declaration: FileSpan;
  references: FileSpan[];
}

/** Where the key or option under the cursor is declared and used, in all of the skill's files. */
export function occurrences(document: Document, offset: number, skill?: Skill): Occurrences | undefined {
  const symbols = new Symbols(document, skill);
  const symbol = symbols.at(offset);
  if (!symbol) return undefined;
  const declaration = { document: symbol.document, span: nameSpanOf(symbol) };
  return { declaration, references: symbols.referencesTo(symbol) };
}
