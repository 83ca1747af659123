import type { TextEdit } from "../../protocol/requests";
import type { Document } from "../model/document";
import type { Edit } from "../text/edit";

export function toTextEdits({ source }: Document, edits: readonly Edit[]): TextEdit[] {
  return edits.map((edit) => ({ range: source.rangeOf(edit), newText: edit.text }));
}
