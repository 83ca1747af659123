import type { Document } from "../model/document";
import { referencesTo, symbolAt } from "../model/symbols";
import { contentOf } from "../syntax/quotes";
import type { Span } from "../text/span";

export interface Occurrences {
  declaration: Span;
  uses: Span[];
}

/** Where the key or label under the cursor is declared and used. */
export function occurrences(document: Document, offset: number): Occurrences | undefined {
  const symbol = symbolAt(document, offset);
  return (
    symbol && {
      declaration: contentOf(document.source, symbol.declaration),
      uses: referencesTo(document, symbol).map(({ text }) => text),
    }
  );
}
