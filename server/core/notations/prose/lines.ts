import type { Fence, Leaf } from "../../markdown/blocks";
import type { Markdown } from "../../markdown/markdown";
import type { Source } from "../../text/source";
import { type Span, spanAt, type Text } from "../../text/span";
import { BRANCH, ENDS_IN_COLON, FIELD, LETTERED, OPTIONS_LABEL, OPTIONS_WORD } from "./grammar";

/** A line as its author thinks of it: with the lines that it wraps onto, and its place among the list items. */
export interface Line extends Span {
  index: number;
  /** An `opaque` line stands for code, or for what another notation has read. */
  kind: "heading" | "text" | "opaque";
  /** Its bullet or number. */
  marker: Text | undefined;
  /** What follows the marker, up to any comment that ends the line. */
  body: Text;
  leaf: Leaf;
  isQuoted: boolean;
  /** Whether it has a marker, and a blank line above it. */
  followsBlank: boolean;
  /** The item that it stands in. */
  parent: Line | undefined;
  firstChild: Line | undefined;
  /** Its neighbours among the lines of that parent. */
  previous: Line | undefined;
  next: Line | undefined;
  /** The last line inside it, or itself. */
  last: Line;
}

const MARKER = /^(?:[-*+•]|\d{1,3}[.)]|\[\d{1,2}\])(?=[ \t])/;
const PLAIN_FENCE = /^(?:|text|txt|plain(?:text)?|markdown|md)$/i;
const ENDS_A_THOUGHT = /[.:?!"”`*)\]]$/;
const ENDS_IN_SEPARATOR = /(?:[,/|]|\bor)$/;
const GOES_ON = /^[\p{Ll}(/—–]/u;
/** No question is written on a longer line, and this bounds the work of every pattern. */
const LONGEST_LINE = 2000;
/** Items in a fence or behind a letter can nest past what the Markdown parser allows. */
const DEEPEST = 32;
/** A shorter line was broken on purpose, not for its width. */
const NARROWEST_WRAP = 40;
const TAB_STOP = 4;

/** The lines of some leaves, nested as Markdown nests list items. Nothing inside the `taken` spans is read. */
export function readLines(markdown: Markdown, leaves: readonly Leaf[], taken: readonly Span[]): Line[] {
  const { source } = markdown;
  const lines: Line[] = [];
  const open: { item: Line; column: number }[] = [];
  const lastChildren = new Map<Line | undefined, Line>();
  const columnOf = (offset: number): number => widthOf(source.text.slice(source.lineStart(offset), offset));

  for (const leaf of leaves) {
    if (leaf.kind === "comment") continue;
    const list = spanAt(markdown.lists, leaf.start);
    // An item ends with its fence, and a quote's marks do not indent it under an earlier list.
    const hasEnded = ({ item }: { item: Line }): boolean =>
      !list || item.leaf.kind === "fence" || (item.start < list.start && isQuoted(source, list.start));
    const ended = open.findIndex(hasEnded);
    if (ended >= 0) open.length = ended;
    let previous: Line | undefined;
    for (const row of rowsOf(markdown, leaf)) {
      const line = lineOf(markdown, leaf, row, taken, previous);
      const column = columnOf(line.start);
      if (previous && wrapsOnto(previous, line, column >= (open.at(-1)?.column ?? Number.POSITIVE_INFINITY))) {
        previous.end = line.end;
        const body = { start: previous.body.start, end: line.body.end };
        previous.body = { ...body, value: source.text.slice(body.start, body.end) };
        continue;
      }
      source.budget.spend("lines near a question tool's name", line.start);
      while (column < (open.at(-1)?.column ?? 0)) open.pop();
      line.index = lines.push(line) - 1;
      line.parent = open.at(-1)?.item;
      for (const { item } of open) item.last = line;
      const elder = lastChildren.get(line.parent);
      line.previous = elder;
      if (elder) elder.next = line;
      else if (line.parent) line.parent.firstChild = line;
      lastChildren.set(line.parent, line);
      // Authors indent by two under `1.` too, and a model follows them.
      if (isItem(line) && open.length < DEEPEST) open.push({ item: line, column: column + 2 });
      previous = line;
    }
  }
  return lines;
}

export function isItem({ marker, body }: Line): boolean {
  return marker !== undefined || LETTERED.test(body.value);
}

/** Where an item ends, with all that is inside it. */
export function endOf(line: Line): number {
  const { last } = line;
  return (last.leaf !== line.leaf ? fenceOf(last)?.end : undefined) ?? last.end;
}

export function childrenOf({ firstChild }: Line): Line[] {
  const children: Line[] = [];
  for (let child = firstChild; child; child = child.next) children.push(child);
  return children;
}

export function fenceOf({ leaf }: Line): Fence | undefined {
  return leaf.kind === "fence" ? leaf : undefined;
}

/** A fence of a programming language, in which nothing is read as prose. */
export function isCodeFence(leaf: Leaf): boolean {
  return leaf.kind === "fence" && !PLAIN_FENCE.test(leaf.language);
}

function isQuoted(source: Source, offset: number): boolean {
  return source.slice({ start: source.lineStart(offset), end: offset }).includes(">");
}

function widthOf(lead: string): number {
  let width = 0;
  for (const character of lead) width += character === "\t" ? TAB_STOP - (width % TAB_STOP) : 1;
  return width;
}

/** A leaf's lines in the file, without their outer spaces. The first takes in the list marker before the leaf. */
function* rowsOf({ source }: Markdown, leaf: Leaf): Generator<Span & { isCode?: boolean }> {
  if (isCodeFence(leaf)) return yield { start: leaf.start, end: leaf.end, isCode: true };
  const { start, end } = leaf.kind === "fence" ? leaf.content : leaf;
  for (let from = source.lineStart(start); from < end; from = source.nextLineStart(from)) {
    const row = source.text.slice(from, Math.min(end, source.lineEnd(from)));
    const indent = row.search(/\S/);
    if (indent >= 0) yield { start: from + indent, end: from + row.trimEnd().length };
    if (leaf.kind === "heading") return;
  }
}

function lineOf(
  markdown: Markdown,
  leaf: Leaf,
  { start, end, isCode }: Span & { isCode?: boolean },
  taken: readonly Span[],
  previous: Line | undefined,
): Line {
  const { source } = markdown;
  const isRead = !isCode && end - start <= LONGEST_LINE && !spanAt(taken, start) && !spanAt(taken, end - 1);
  const bodyEnd = Math.max(start, spanAt(markdown.inlines.comments, end - 1)?.start ?? end);
  const text = isRead && markdown.isOwn(start) ? source.text.slice(start, bodyEnd).trimEnd() : "";
  const [written = ""] = MARKER.exec(text) ?? [];
  // As in Markdown, a number in the middle of a paragraph starts a list only if it is 1.
  const isWrappedNumber = leaf.kind === "paragraph" && previous && !previous.marker && /^(?!1\D)\d/.test(written);
  const marker = written && !isWrappedNumber ? { start, end: start + written.length, value: written } : undefined;
  const value = text.slice(marker?.value.length).replace(leaf.kind === "heading" ? /^[#\s]+/ : /^\s+/, "");
  const line = {
    start,
    end,
    kind: text ? (leaf.kind === "heading" ? "heading" : "text") : "opaque",
    marker,
    body: { start: start + text.length - value.length, end: start + text.length, value },
    leaf,
    isQuoted: isQuoted(source, start),
    followsBlank: !!marker && !source.hasTextAt(source.lineStart(start) - 1),
  } as Line;
  line.last = line;
  return line;
}

/** Whether `next`, in the same paragraph or fence, only continues `line`. */
function wrapsOnto(line: Line, next: Line, isIndented: boolean): boolean {
  const [text, more] = [line.body.value, next.body.value];
  if (line.kind !== "text" || next.kind !== "text" || isItem(next) || next.end - line.start > LONGEST_LINE)
    return false;
  if (OPTIONS_LABEL.test(more)) return false;
  const isInQuotes = (text.match(/["“”]/g)?.length ?? 0) % 2 === 1;
  if (isInQuotes) return true;
  if (FIELD.test(more) || BRANCH.test(more) || /^[|<]/.test(more)) return false;
  if (OPTIONS_WORD.test(text) && !ENDS_IN_COLON.test(text)) return ENDS_IN_SEPARATOR.test(text) || GOES_ON.test(more);
  if (/^["“`]/.test(more) && (ENDS_IN_SEPARATOR.test(text) || OPTIONS_WORD.test(text))) return true;
  if (isItem(line) ? !isIndented && !/^\p{Ll}/u.test(more) : line.leaf.kind !== "paragraph") return false;
  if (isItem(line) && text.length < NARROWEST_WRAP && /^\p{Lu}/u.test(more)) return false;
  return !ENDS_IN_COLON.test(text) && (GOES_ON.test(more) || !ENDS_A_THOUGHT.test(text));
}
