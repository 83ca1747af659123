import type { Source } from "../text/source";
import { type Span, spanAt, type Text } from "../text/span";
import type { Fence, Item, Leaf } from "./blocks";
import type { Markdown } from "./markdown";
import { type Section, titleOf } from "./sections";
import { type TableRow, tableRowsIn } from "./tables";

/** A line of the file that holds something, with its place in the Markdown around it. */
export interface SourceLine extends Span {
  /** A `tag` is a wrapper such as `<step>`, alone on its line. One `code` line stands for a whole fence of code. */
  kind: "text" | "heading" | "row" | "tag" | "code";
  /** Its bullet or number. */
  marker: Text | undefined;
  /** What follows the marker, up to any comment that ends the line. */
  body: Text;
  /** How far it is indented. */
  column: number;
  followsBlank: boolean;
  leaf: Leaf;
  /** The list item that it opens. Markdown sees none in a fence, or where a list is indented too far. */
  item: Item | undefined;
  /** The outermost block quote that it stands in. */
  quote: Span | undefined;
  row: TableRow | undefined;
}

/** A model reads a list in a plain fence, or one with other bullets, as a list all the same. */
const MARKER = /^(?:[-*+•・◦▸▶▪‣●○◯□■☐☑](?=[ \t])|・|\[[ xX]\](?=[ \t])|\d{1,3}[.)](?=[ \t]))/;
const PLAIN_FENCE = /^(?:|text|txt|plain(?:text)?|markdown|md)$/i;
const TAG = /^<\/?[A-Za-z][^<>]{0,200}>$/;
const TAB_STOP = 4;

/** The lines of a section, without its comments. */
export function linesOf(markdown: Markdown, section: Section): SourceLine[] {
  const { source } = markdown;
  const containers = markdown.containersIn(section);
  const items = new Map(containers.items.map((item) => [item.start, item]));
  const quotes: Span[] = [];
  for (const quote of containers.quotes) if (quote.start >= (quotes.at(-1)?.end ?? 0)) quotes.push(quote);
  const lines: SourceLine[] = [];
  for (const leaf of section.leaves) {
    if (leaf.kind === "comment") continue;
    const rows = leaf.kind === "paragraph" ? tableRowsIn(source, leaf) : undefined;
    const quote = spanAt(quotes, leaf.start);
    const isOneLine = isCode(markdown, leaf);
    for (const { start, end } of isOneLine ? [leaf] : spansOfLines(source, leaf)) {
      const comment = spanAt(markdown.inlines.comments, end - 1);
      const text = isOneLine ? "" : source.text.slice(start, Math.max(start, comment?.start ?? end)).trimEnd();
      const row = rows?.get(start);
      if ((!text && !isOneLine) || row?.cells.length === 0) continue;
      const item = items.get(start);
      const width = item ? item.marker.end - start : (MARKER.exec(text)?.[0].length ?? 0);
      const value = text.slice(width).trimStart();
      const body = { start: start + text.length - value.length, end: start + text.length, value };
      lines.push({
        start,
        end,
        kind: isOneLine ? "code" : leaf.kind === "heading" ? "heading" : row ? "row" : TAG.test(text) ? "tag" : "text",
        marker: width > 0 ? { start, end: start + width, value: text.slice(0, width) } : undefined,
        body: leaf.kind === "heading" ? titleOf(markdown, leaf) : body,
        column: columnOf(source, start),
        followsBlank: !source.hasTextAt(source.lineStart(start) - 1),
        leaf,
        item,
        quote,
        row,
      });
    }
  }
  return lines;
}

/** A fence with a language, or one that quotes another skill. */
export function isCode(markdown: Markdown, leaf: Leaf): boolean {
  return leaf.kind === "fence" && (!PLAIN_FENCE.test(leaf.language) || !markdown.isOwn(leaf.start));
}

export function fenceOf({ leaf }: SourceLine): Fence | undefined {
  return leaf.kind === "fence" ? leaf : undefined;
}

/** Without their outer spaces. The first takes in the list marker before the leaf. */
function spansOfLines({ text }: Source, leaf: Leaf): Span[] {
  const { start, end } = leaf.kind === "fence" ? leaf.content : leaf;
  const spans: Span[] = [];
  for (let from = text.lastIndexOf("\n", start - 1) + 1; from < end; ) {
    const next = text.indexOf("\n", from) + 1 || text.length + 1;
    const line = text.slice(from, Math.min(end, next - 1));
    const indent = line.search(/\S/);
    if (indent >= 0) spans.push({ start: from + indent, end: from + line.trimEnd().length });
    from = leaf.kind === "heading" ? end : next;
  }
  return spans;
}

function columnOf({ text }: Source, offset: number): number {
  let column = 0;
  for (let at = text.lastIndexOf("\n", offset - 1) + 1; at < offset; at++)
    column += text[at] === "\t" ? TAB_STOP - (column % TAB_STOP) : 1;
  return column;
}
