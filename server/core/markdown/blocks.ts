import { IterMode } from "@lezer/common";
import { type BlockContext, parser as commonMark, type Line } from "@lezer/markdown";
import { applyEdits } from "../text/edit";
import { Budget, checkNesting } from "../text/limits";
import { Reuse } from "../text/reuse";
import { movedSpan } from "../text/shift";
import type { Span } from "../text/span";
import { markUnclosedComments, UNCLOSED_OPENER } from "./comments";
import { type Parse, type Parsed, reparse } from "./reparse";

export interface Prose extends Span {
  kind: "paragraph" | "indented" | "comment";
}

export interface Heading extends Span {
  kind: "heading";
  level: number;
  /** It stands in a list or a quote, and so starts no section. */
  isNested: boolean;
}

/** A list item, with all that Markdown nests in it. */
export interface Item extends Span {
  /** Its bullet or number. */
  marker: Span;
}

export interface Fence extends Span {
  kind: "fence";
  language: string;
  /** The whole lines between the fence marks. */
  content: Span;
}

/** A block that holds text, rather than other blocks. */
export type Leaf = Prose | Heading | Fence;

export interface Blocks extends Parsed {
  leaves: readonly Leaf[];
  lists: readonly Span[];
  unquoted: string;
  /** Only of the sections that changed. */
  parse: Parse;
  reuse: Reuse;
}

const KINDS = new Map<string, Leaf["kind"]>([
  ["Paragraph", "paragraph"],
  ["CodeBlock", "indented"],
  ["CommentBlock", "comment"],
  ["FencedCode", "fence"],
  ...[1, 2, 3, 4, 5, 6].flatMap((level) =>
    [`ATXHeading${level}`, `SetextHeading${level}`].map((name) => [name, "heading"] as const),
  ),
]);

const budgets = new WeakMap<BlockContext, Budget>();

/** Runs before each block, to stop the parser at a limit. It counts a list and its item as two levels. */
function guard(context: BlockContext): false {
  const budget = budgets.get(context) ?? new Budget();
  budgets.set(context, budget);
  budget.spend("Markdown blocks", context.lineStart);
  checkNesting(Math.floor(context.depth / 2) - 1, context.lineStart);
  return false;
}

/** Of HTML, only comments hide what they hold: a model still reads a fence that follows `<example>`. */
function parseComment(context: BlockContext, line: Line): boolean {
  const isUnclosed = line.text.startsWith(UNCLOSED_OPENER, line.pos);
  if (!isUnclosed && !line.text.startsWith("<!--", line.pos)) return false;
  const start = context.lineStart + line.pos;
  const markers = [];
  while (!isUnclosed && !line.text.includes("-->") && context.nextLine()) markers.push(...line.markers);
  context.nextLine();
  context.addElement(context.elt("CommentBlock", start, context.prevLineEnd(), markers));
  return true;
}

const parser = commonMark.configure({
  remove: ["LinkReference"],
  parseBlock: [
    { name: "Guard", parse: guard, before: "IndentedCode" },
    { name: "HTMLBlock", parse: parseComment },
  ],
});
// Lezer's inline parsers are several times slower, and quadratic on unclosed links. See inline.ts.
parser.parseInline = () => [];

/** Finds the leaf blocks and outermost lists from `bodyStart` on, and returns the text with its quote marks blanked. */
export function readBlocks(written: string, bodyStart: number, previous?: Blocks): Blocks {
  const text = markUnclosedComments(written, bodyStart);
  const parse = reparse(parser, text, bodyStart, previous);
  const reuse = new Reuse({ start: bodyStart, end: text.length }, parse, previous?.reuse);
  const fresh = blocksOf(written, parse);
  const leaves = reuse.list("leaves", () => fresh.leaves, { move: movedLeaf });
  const lists = reuse.list("lists", () => fresh.lists, { move: movedSpan });
  const quoteMarks = reuse.list("quote marks", () => fresh.quoteMarks, { move: movedSpan });
  // The guard has not seen the blocks that were taken over.
  new Budget().spend("Markdown blocks", bodyStart, leaves.length);
  const unquoted = applyEdits(
    written,
    quoteMarks.map(({ start, end }) => ({ start, end, text: " " })),
  );
  const headings = leaves.filter((leaf) => leaf.kind === "heading" && !leaf.isNested);
  return { text, bodyStart, headings, leaves, lists, unquoted, parse, reuse };
}

function blocksOf(text: string, part: Parse): { leaves: Leaf[]; lists: Span[]; quoteMarks: Span[] } {
  const leaves: Leaf[] = [];
  const lists: Span[] = [];
  const quoteMarks: Span[] = [];
  const hasQuotes = text.includes(">", part.start);
  let depth = 0;
  part.tree.iterate({
    enter({ name, from, to }): boolean {
      const start = part.start + from;
      const end = part.start + (text[part.start + to - 1] === "\r" ? to - 1 : to);
      if (start >= part.end) return false;
      const kind = KINDS.get(name);
      if (kind === "fence") leaves.push(fenceAt(text, start, end));
      else if (kind === "heading") leaves.push({ kind, start, end, level: Number(name.at(-1)), isNested: depth > 0 });
      else if (kind) leaves.push({ kind, start, end });
      else if (name === "QuoteMark") quoteMarks.push({ start, end });
      else if (name.endsWith("List") && start >= (lists.at(-1)?.end ?? 0)) lists.push({ start, end });
      else if (isContainer(name)) checkNesting(++depth, start);
      // Inside a leaf there is nothing for us but the marks of a quote around it.
      return !kind || (depth > 0 && hasQuotes);
    },
    leave({ name }): void {
      if (isContainer(name)) depth--;
    },
    // The tree has no other language in it, and looking for one at each node takes time.
    mode: IterMode.IgnoreMounts,
  });
  return { leaves, lists, quoteMarks };
}

function movedLeaf(leaf: Leaf, by: number): Leaf {
  const [start, end] = [leaf.start + by, leaf.end + by];
  if (leaf.kind === "heading") return { kind: leaf.kind, start, end, level: leaf.level, isNested: leaf.isNested };
  if (leaf.kind !== "fence") return { kind: leaf.kind, start, end };
  return { kind: leaf.kind, start, end, language: leaf.language, content: movedSpan(leaf.content, by) };
}

/** The list items and block quotes of a section, at every depth and in order. */
export function containersIn({ text, parse }: Blocks, section: Span): { items: Item[]; quotes: Span[] } {
  const isParsed = parse.start <= section.start && section.end <= parse.end;
  // The next heading is what closes the last item.
  const tree = isParsed
    ? parse.tree
    : parser.parse(text.slice(section.start, text.indexOf("\n", section.end) + 1 || text.length));
  const base = isParsed ? parse.start : section.start;
  const items: Item[] = [];
  const quotes: Span[] = [];
  let itemEnd = 0;
  tree.iterate({
    from: section.start - base,
    to: section.end - base,
    enter({ name, from, to }): boolean {
      const [start, end] = [base + from, base + to];
      if (name === "ListItem") itemEnd = end;
      else if (name === "ListMark") items.push({ start, end: itemEnd, marker: { start, end } });
      else if (name === "Blockquote") quotes.push({ start, end });
      return !KINDS.has(name);
    },
    mode: IterMode.IgnoreMounts,
  });
  return { items, quotes };
}

function isContainer(name: string): boolean {
  return name === "Blockquote" || name === "ListItem";
}

function fenceAt(text: string, start: number, end: number): Fence {
  const fence = text.slice(start, end);
  const [opening = "", mark = "", language = ""] = /^(`+|~+)[ \t]*(\S*)[^\n]*\n?/.exec(fence) ?? [];
  const lastLine = fence.lastIndexOf("\n") + 1;
  const closing = fence.slice(lastLine).replace(/[\s>]/g, "");
  const isClosed = lastLine > 0 && closing.startsWith(mark) && /^[`~]+$/.test(closing);
  return {
    kind: "fence",
    start,
    end,
    language,
    content: { start: start + opening.length, end: isClosed ? start + lastLine : end },
  };
}
