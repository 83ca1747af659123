import type { Document } from "../model/document";
import { generatedParts } from "../model/generated";
import { format } from "../notations/widget/format";
import type { Edit } from "../text/edit";
import { type Span, spanAt } from "../text/span";

/** Lays out the blocks, but for those that a generator wrote. */
export function formatEdits(document: Document, within?: Span): Edit[] {
  const generated = generatedParts(document);
  return format(document, within).filter(({ start }) => !spanAt(generated, start));
}
