import type { Document } from "../model/document";
import { MARKERS, type Reasons, reasonsAfter, reasonsAt } from "../notations/reasons";
import { readEdited } from "../notations/reread";
import { type Edit, type Fix, insert, offer, offsetsAfter, replace } from "../text/edit";

/** The actions with which an author overrules the reader at `offset`. */
export function markerFixes(document: Document, offset: number): Fix[] {
  const reasons = reasonsAt(document, { start: offset, end: offset });
  if (!reasons?.isContender) return [];
  const { confidence } = reasons;
  const isDoubted = confidence === undefined || confidence === "likely";
  return [
    ...offer("Mark as a question", "choice", isDoubted ? mark(document, reasons, true) : []),
    ...offer("Mark as not a question", "choice", confidence ? mark(document, reasons, false) : []),
  ];
}

/** For the list after the tool's name at `offset`. Empty if there is none. */
export function markAsQuestion(document: Document, offset: number): Edit[] {
  const reasons = reasonsAfter(document, { start: offset, end: offset });
  return reasons && reasons.confidence !== "declared" ? mark(document, reasons, true) : [];
}

/** Empty if the marker would fall to other items, such as an earlier list in the same fence. */
function mark(document: Document, { marker, top, items, end }: Reasons, isQuestion: boolean): Edit[] {
  const { source } = document;
  const comment = `<!-- ${isQuestion ? MARKERS.question : MARKERS.notQuestion} -->`;
  const lead = source.slice({ start: source.lineStart(top), end: top }).replace(/[^\s>]/g, " ");
  const edits = [marker ? replace(marker, comment) : insert(top, comment + source.eolAt(top) + lead)];
  const at = offsetsAfter(edits)(items[0]?.end ?? end) - 1;
  const after = reasonsAt(readEdited(document, edits), { start: at, end: at });
  return after?.marker && after.items.length === items.length ? edits : [];
}
