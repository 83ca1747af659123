import { fenceOf, linesOf, type SourceLine } from "../../markdown/lines";
import type { Markdown } from "../../markdown/markdown";
import type { Section } from "../../markdown/sections";
import { type Span, spanAt, type Text } from "../../text/span";
import { CUE, ITEM_MARK, OPENING_QUOTE } from "./grammar";
import { wrapsOnto } from "./wrapping";

/** A line as its author thinks of it: with the lines that it wraps onto, and with what is indented under it. */
export interface Line extends SourceLine {
  /** It grows while wrapped lines are joined to it. */
  end: number;
  index: number;
  /** The letter or number that its text starts with, where that is no Markdown list's: the `B` of `B) Kale`. */
  letter: Text | undefined;
  hasCue: boolean;
  /** The item that it stands in. */
  parent: Line | undefined;
  children: Line[];
  /** The last line inside it, or itself. */
  last: Line;
}

const STARTS_WITH_MARK = new RegExp(`^(?:[*_\`]|${OPENING_QUOTE}){0,3}${ITEM_MARK}`, "u");
/** No question is written on a longer line, and this bounds the work of every pattern. */
const LONGEST_LINE = 3000;
/** Items in a fence or behind a letter can nest past what the Markdown parser allows. */
const DEEPEST = 32;

/** The lines of a section. What is too long, or inside the `taken` spans, is `code`: it is not read. */
export function readLines(markdown: Markdown, section: Section, taken: readonly Span[]): Line[] {
  const { source } = markdown;
  const lines: Line[] = [];
  const open: Line[] = [];
  for (const each of linesOf(markdown, section)) {
    const isRead = each.end - each.start <= LONGEST_LINE && !spanAt(taken, each.start) && !spanAt(taken, each.end - 1);
    // Its `last` is itself, which no literal can say.
    const line = Object.assign(each, {
      index: lines.length,
      letter: letterOf(each.body),
      children: [] as Line[],
    }) as Line;
    if (!isRead) line.kind = "code";
    const previous = lines.at(-1);
    if (previous && line.end - previous.start <= LONGEST_LINE && wrapsOnto(previous, line, source.text)) {
      previous.end = line.end;
      previous.body = {
        ...previous.body,
        end: line.body.end,
        value: source.text.slice(previous.body.start, line.body.end),
      };
      continue;
    }
    source.budget.spend("lines near a question tool's name", line.start);
    while (open.length > 0 && !isInside(line, open.at(-1) as Line)) open.pop();
    line.parent = open.at(-1);
    line.parent?.children.push(line);
    line.last = line;
    for (const item of open) item.last = line;
    if (isItem(line) && open.length < DEEPEST) open.push(line);
    lines.push(line);
  }
  for (const line of lines) line.hasCue = line.kind !== "code" && CUE.test(line.body.value);
  return lines;
}

export function isItem({ marker, letter, kind }: Line): boolean {
  return kind === "text" && (marker ?? letter) !== undefined;
}

/** Where an item ends, with all that is inside it. */
export function endOf(line: Line): number {
  const { last } = line;
  return (last.leaf !== line.leaf ? fenceOf(last)?.end : undefined) ?? last.end;
}

export function letterOf(text: Text): Text | undefined {
  const mark = STARTS_WITH_MARK.exec(text.value)?.[0];
  const letter = mark && /(?:[A-Z]\d?|[a-z_①-⑳]|\d{1,2})(?=[^A-Za-z\d_]*$)/.exec(mark);
  if (!letter) return undefined;
  const start = text.start + letter.index;
  return { start, end: start + letter[0].length, value: letter[0] };
}

/** Markdown's nesting, and also what is only indented: authors indent by two under `1.`, and a model follows them. */
function isInside(line: Line, item: Line): boolean {
  const startsBlock = line.start <= line.leaf.start || line.leaf.kind === "fence";
  if ((startsBlock || line.quote !== item.quote) && line.start < (item.item?.end ?? 0)) return true;
  const isBeside = line.quote === item.quote && (item.leaf.kind !== "fence" || item.leaf === line.leaf);
  return isBeside && line.column >= item.column + 2;
}
