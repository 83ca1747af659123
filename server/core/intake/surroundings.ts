import type { Form } from "../../protocol/form";
import { type Document, headingsOf } from "../model/document";
import type { Source } from "../text/source";
import type { Span } from "../text/span";

// The text around a form, by which a reader and the preview tell it from the others.

/** How far before a form its lead-in is looked for, in characters. */
const LEAD_IN_REACH = 400;
const EXCERPT_REACH = 100;
const LINE_OPENING = /^[\s>#]*(?:(?:[-*+]|\d+[.)])\s+)?/;
const FENCE_OR_BLANK = /^[\s>]*(?:```|~~~|$)/;
const HASHES = /^#+/;
const UNDERLINE = /\n[ \t>]*[=-]+\s*$/;
const CLOSING_HASHES_AND_STYLE = /\s#+\s*$|\*\*|`/g;

type Heading = NonNullable<Form["headings"]>[number];

/** Each heading, with those that it stands under. */
export function headingTrails(document: Document): (Span & { headings: Heading[] })[] {
  let open: { level: number; heading: Heading }[] = [];
  return headingsOf(document).map(({ start, end, value }) => {
    const level = HASHES.exec(value)?.[0].length ?? (value.trimEnd().endsWith("=") ? 1 : 2);
    const text = value.replace(HASHES, "").replace(UNDERLINE, "").replace(CLOSING_HASHES_AND_STYLE, "").trim();
    const heading = { text, line: document.source.positionAt(start).line };
    open = [...open.filter((outer) => outer.level < level), { level, heading }];
    return { start, end, headings: open.map((each) => each.heading) };
  });
}

/** The line that holds a span, without its list marker, and cut to what a row can show. */
export function lineAround(source: Source, { start, end }: Span): string {
  const [first, last] = [source.lineStart(start), source.lineEnd(start)];
  const [from, to] = [Math.max(first, start - EXCERPT_REACH), Math.min(last, end + EXCERPT_REACH)];
  const text = source.text.slice(from, to).replace(LINE_OPENING, "").trimEnd();
  return `${from > first ? "…" : ""}${text}${to < last ? "…" : ""}`;
}

export function lineBefore(source: Source, offset: number): string {
  const end = source.lineStart(offset);
  const lines = source.text.slice(Math.max(0, end - LEAD_IN_REACH), end).split("\n");
  return lines.findLast((line) => !FENCE_OR_BLANK.test(line))?.trim() ?? "";
}
