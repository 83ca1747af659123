import { COMMENT_CLOSER, isCloserOf } from "../syntax/html-comment";
/** Stands for the `<!--` of a comment that is not closed, in the text that the block parser gets. */
export const UNCLOSED_OPENER = "<!-\uFDD0";

/** Marks each comment that is not closed, so that it hides its own line and not the rest of the file. */
export function markUnclosedComments(text: string): string {
  let closer = -1;
  return text.replaceAll("<!--", (opener, start: number) => {
    if (closer < start) closer = (text.indexOf(COMMENT_CLOSER, start + 2) + 1 || Number.POSITIVE_INFINITY) - 1;
    return isCloserOf(text, start, closer + COMMENT_CLOSER.length) ? opener : UNCLOSED_OPENER;
  });
}
