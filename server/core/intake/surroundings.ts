import type { Form } from "../../protocol/form";
import { trailOf } from "../markdown/sections";
import { sentenceAround } from "../markdown/sentences";
import type { Document } from "../model/document";
import type { Source } from "../text/source";
import { indexAtOrBefore, type Span, spanAt } from "../text/span";

// The text around a form, by which a reader and the preview tell it from the others.

/** How far before a form its lead-in is looked for, in characters. */
const LEAD_IN_REACH = 400;
const EXCERPT_REACH = 100;
const LINE_OPENING = /^[\s>#]*(?:(?:[-*+]|\d+[.)])\s+)?/;
const ITEM = /^[\s>]*(?:[-*+|]|[*[(]{0,2}\w{1,2}[.)\]]\**)\s/;
const FENCE_OR_BLANK = /^[\s>]*(?:```|~~~|$)/;
const CLOSING_HASHES_AND_STYLE = /\s#+\s*$|\*\*|`/g;

/** The headings that a place stands under, the outermost first. */
export function headingsAt({ sections, source }: Document, offset: number): Form["headings"] {
  const headings = trailOf(sections[indexAtOrBefore(sections, offset)]).flatMap(({ title }) =>
    title ? { text: title.value.replace(CLOSING_HASHES_AND_STYLE, ""), line: source.positionAt(title.start).line } : [],
  );
  return headings.length > 0 ? headings : undefined;
}

/** The sentence that holds a span, on one line, and cut between words to what a row can show. */
export function excerptAround({ source, markdown }: Document, span: Span): string {
  const line = { start: source.lineStart(span.start), end: source.lineEnd(span.start) };
  const leaf = spanAt(markdown.leaves, span.start);
  const { before, after } = sentenceAround(source, leaf?.kind === "paragraph" ? leaf : line, span);
  const head = before.length > EXCERPT_REACH ? before.slice(-EXCERPT_REACH).replace(/^\S*\s/, "…") : before;
  const tail = after.length > EXCERPT_REACH ? after.slice(0, EXCERPT_REACH).replace(/\s\S*$/, "…") : after;
  return (head + source.slice(span) + tail).replace(LINE_OPENING, "").replace(/\s+/g, " ").trim();
}

/** Whether an item starts in the few lines after a span. */
export function isListNext(source: Source, { end }: Span): boolean {
  const start = source.nextLineStart(end);
  const lines = source.text.slice(start, start + LEAD_IN_REACH).split("\n");
  return lines.filter((line) => !FENCE_OR_BLANK.test(line)).some((line, index) => index < 4 && ITEM.test(line));
}

export function lineBefore(source: Source, offset: number): string {
  const end = source.lineStart(offset);
  const lines = source.text.slice(Math.max(0, end - LEAD_IN_REACH), end).split("\n");
  return lines.findLast((line) => !FENCE_OR_BLANK.test(line))?.trim() ?? "";
}
