import { endOfUnclosed, isCloserOf, isDirective } from "../syntax/html-comment";
import type { Reuse } from "../text/reuse";
import { movedSpan } from "../text/shift";
import type { Source } from "../text/source";
import { type Span, type Text, within } from "../text/span";
import type { Leaf } from "./blocks";

export interface Link extends Text {
  /** `[text](target)` on one line, rather than an image or a definition. */
  isPlain: boolean;
}

export interface Comment extends Span {
  /** It then ends on its first line. */
  isUnclosed?: boolean;
}

interface Found {
  codeSpans: Span[];
  comments: Comment[];
  /** The targets of links, images and link definitions. */
  links: Link[];
}

export type Inlines = { readonly [Kind in keyof Found]: Readonly<Found[Kind]> };

const MARK = /`+|<!--|\][(:]/g;
const TARGET = /[ \t]*(?:<([^<>\n]{1,500})>|((?:[^\s()]|\([^\s()]{0,100}\)){1,500}))/y;
const INLINE_END = /[ \t]*(?:["'(][^\n]{0,300}?["')][ \t]*)?\)/y;
const DEFINITION_END = /[ \t]*(?:["'(][^\n]{0,300}["')][ \t]*)?\r?$/my;
const LONGEST_LINK_TEXT = 300;

/** Finds code spans, comments and links in one pass, in time linear in the text. */
export function readInlines(source: Source, leaves: readonly Leaf[], reuse: Reuse, changed: Span): Inlines {
  const fresh: Found = { codeSpans: [], comments: [], links: [] };
  for (const leaf of within(leaves, changed)) if (leaf.kind !== "fence") readLeaf(source, leaf, fresh);
  return {
    codeSpans: reuse.list("code spans", () => fresh.codeSpans, { move: movedSpan }),
    comments: reuse.list("comments", () => fresh.comments),
    links: reuse.list("links", () => fresh.links),
  };
}

function readLeaf(source: Source, leaf: Leaf, { codeSpans, comments, links }: Found): void {
  const text = source.text.slice(leaf.start, leaf.end);
  let lastRuns: Map<string, number> | undefined;
  MARK.lastIndex = 0;
  for (let match = MARK.exec(text); match; match = MARK.exec(text)) {
    const [mark] = match;
    const start = leaf.start + match.index;
    if (text[match.index - 1] === "\\") continue;
    if (mark === "<!--") {
      const end = source.find("-->", start + 2) + 3;
      const comment = commentAt(source, leaf, start, end);
      if (!comment) continue;
      comments.push(comment);
      MARK.lastIndex = comment.end - leaf.start;
    } else if (mark[0] === "`") {
      const end =
        (lastRuns?.get(mark) ?? text.length) > match.index ? closingRun(text, mark, MARK.lastIndex) : undefined;
      if (end === undefined) lastRuns ??= lastBacktickRuns(text);
      else {
        codeSpans.push({ start, end: leaf.start + end });
        MARK.lastIndex = end;
      }
    } else if (leaf.kind !== "indented") {
      const target = targetAfter(text, match.index, mark === "]:");
      if (!target) continue;
      const { value, isPlain } = target;
      links.push({ start: leaf.start + target.start, end: leaf.start + target.end, value, isPlain });
      MARK.lastIndex = target.end;
    }
  }
}

/** In a sentence or in code, a `<!--` that its paragraph does not close is mere text, unless it opens an ignore comment. */
function commentAt(source: Source, leaf: Leaf, start: number, end: number): Comment | undefined {
  const isWithinReach = end <= leaf.end || (leaf.kind === "comment" && start === leaf.start);
  if (isWithinReach && isCloserOf(source.text, start, end)) return { start, end: Math.min(end, leaf.end) };
  const isMeant = leaf.kind === "comment" || (leaf.kind !== "indented" && isDirective(source.text, start));
  return isMeant
    ? { start, end: endOfUnclosed(source.text, start, source.lineEnd(start)), isUnclosed: true }
    : undefined;
}

/** The end of the next run of exactly these backticks. */
function closingRun(text: string, run: string, from: number): number | undefined {
  for (let start = text.indexOf(run, from); start >= 0; ) {
    let end = start + run.length;
    if (text[end] !== "`") return end;
    while (text[end] === "`") end++;
    start = text.indexOf(run, end);
  }
  return undefined;
}

/** Where each length of backtick run last occurs, so that only the first opener with no closer costs a search. */
function lastBacktickRuns(text: string): Map<string, number> {
  const runs = new Map<string, number>();
  for (const match of text.matchAll(/`+/g)) runs.set(match[0], match.index);
  return runs;
}

function targetAfter(text: string, bracket: number, isDefinition: boolean): Link | undefined {
  // Looking for the closer first keeps a run of unclosed links cheap.
  if (!isDefinition && !text.slice(bracket, bracket + 900).includes(")")) return undefined;
  const before = text.slice(Math.max(0, bracket - LONGEST_LINK_TEXT), bracket);
  const open = before.lastIndexOf("[");
  if (open < 0 || before[open - 1] === "\\") return undefined;
  if (isDefinition && (before[open + 1] === "^" || before.slice(before.lastIndexOf("\n", open) + 1, open).trim())) {
    return undefined;
  }
  TARGET.lastIndex = bracket + 2;
  const match = TARGET.exec(text);
  const closer = isDefinition ? DEFINITION_END : INLINE_END;
  closer.lastIndex = TARGET.lastIndex;
  if (!match || !closer.test(text)) return undefined;
  const value = match[1] ?? match[2] ?? "";
  const end = TARGET.lastIndex - (match[1] ? 1 : 0);
  const isPlain = !isDefinition && before[open - 1] !== "!" && !before.includes("\n", open);
  return { start: end - value.length, end, value, isPlain };
}
