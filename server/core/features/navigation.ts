import type { Document } from "../model/document";
import type { Place, Skill } from "../model/skill";
import { Symbols } from "../model/symbols";
import { contentOf } from "../syntax/quotes";
export interface Occurrences {
  declaration: Place;
  references: Place[];
}

/** Where the key or label under the cursor is declared and used, in all of the skill's files. */
export function occurrences(document: Document, offset: number, skill?: Skill): Occurrences | undefined {
  const symbols = new Symbols(document, skill);
  const symbol = symbols.at(offset);
  if (!symbol) return undefined;
  const declaration = { document: symbols.main, span: contentOf(symbols.main.source, symbol.declaration) };
  return { declaration, references: symbols.referencesTo(symbol) };
}
