import { COMMENT_CLOSER, isCloserOf } from "../syntax/html-comment";
import { applyEdits, type Edit } from "../text/edit";

const OPENER = "<!--";
/** Stands for the `<!--` of a comment that is not closed, in the text that the block parser gets. */
export const UNCLOSED_OPENER = "<!-\uFDD0";

/** Marks each comment that is not closed, so that it hides its own line and not the rest of the file. */
export function markUnclosedComments(text: string, bodyStart: number): string {
  const marks: Edit[] = [];
  let closer = -1;
  for (let start = text.indexOf(OPENER, bodyStart); start >= 0; start = text.indexOf(OPENER, start + OPENER.length)) {
    if (closer < start) closer = (text.indexOf(COMMENT_CLOSER, start + 2) + 1 || Number.POSITIVE_INFINITY) - 1;
    if (!isCloserOf(text, start, closer + COMMENT_CLOSER.length))
      marks.push({ start, end: start + OPENER.length, text: UNCLOSED_OPENER });
  }
  // With no marks, as is usual, this does not copy the text.
  return applyEdits(text, marks);
}
