import { type Edit, insert } from "../text/edit";
import type { Source } from "../text/source";
import type { Span } from "../text/span";
import type { Tokens } from "./tokens";

// Where a missing bracket goes, so that the mended text looks as if it had been typed that way.

/** On a line of its own, under the line that `opened` it, and past any comment that belongs to what came before. */
function onOwnLine(source: Source, opened: number, after: number, closer: string): Edit {
  const end = source.lineEnd(after);
  const offset = /^\s*(?:--|\/\/|#)/.test(source.text.slice(after, end)) ? end : after;
  return insert(offset, source.breakAt(opened) + closer);
}

export function closingOfBlock(source: Source, opened: number, last: Span): Edit {
  return source.lineStart(last.start) <= opened ? insert(last.end, "]") : onOwnLine(source, opened, last.end, "]");
}

/** `lastField` is the object's last field, or its last token if it has none. */
export function closingOfObject(source: Source, tokens: Tokens, opened: number, lastField: Span): Edit {
  const { last } = tokens;
  const hasComma = last.end > lastField.end;
  if (hasComma && source.startsLine(last.start)) return insert(last.start, "}");
  if (source.lineStart(lastField.start) > opened)
    return onOwnLine(source, opened, last.end, tokens.at("{") ? "}," : "}");
  return insert(lastField.end, hasComma || !tokens.at("{") ? " }" : " },");
}
