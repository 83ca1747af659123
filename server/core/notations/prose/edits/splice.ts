import { type Edit, remove, replace, sliceWith } from "../../../text/edit";
import type { Source } from "../../../text/source";
import { byStart, type Span, sharesText } from "../../../text/span";
import { isItem, type Line } from "../lines";

/** One edit for all the lines that change, with the replacement where the options stood. */
export function splice(
  source: Source,
  heads: ReadonlyMap<Line, string>,
  blocks: readonly Span[],
  options: Span,
  markdown: string,
): Edit {
  const changed = [...heads.keys()].sort(byStart);
  const wholeLines = ({ start, end }: Span): Span => ({ start: source.lineStart(start), end: source.lineEnd(end) });
  const outer = blocks.filter((block, index) => blocks.findIndex((other) => sharesText(other, block)) === index);
  const edits = [
    ...outer.map((block) => remove(wholeLines(block))),
    ...changed
      .filter((line) => !outer.some((block) => sharesText(block, line)))
      .map((line) => replace(wholeLines(line), heads.get(line) ?? "")),
  ].sort(byStart);
  const region = { start: edits[0]?.start ?? 0, end: edits.at(-1)?.end ?? 0 };
  const middle = edits.findLast(({ start }) => start < options.end)?.end ?? region.end;
  const left = (span: Span): string => {
    const own = edits
      .filter(({ start, end }) => span.start <= start && end <= span.end)
      .map((edit) => ({ ...edit, text: edit.text || GONE }));
    return tidied(sliceWith(source, span, own));
  };
  const indent = indentFor(source, changed, heads, outer);
  const blank = indent.trimEnd();
  const [above, below] = [left({ start: region.start, end: middle }), left({ start: middle, end: region.end })];
  const lines = [
    ...(above ? [above] : []),
    ...(above || source.hasTextAt(region.start - 1) ? [blank] : []),
    ...markdown.split("\n").map((line) => (line ? indent + line : blank)),
    ...(below ? [blank, below] : []),
    ...(!below && region.end < source.text.length && source.hasTextAt(source.nextLineStart(region.end)) ? [blank] : []),
  ];
  return replace(region, lines.join("\n").replaceAll("\n", source.eolAt(region.start)));
}

/** Stands for a removed line until the gaps are closed. */
const GONE = "\uFDD2";

function tidied(text: string): string {
  const lines = text.split(/\r\n?|\n/).filter((line) => line !== GONE);
  const isBlank = (index: number): boolean => !/[^\s>]/.test(lines[index] ?? "");
  const last = lines.findLastIndex((_, index) => !isBlank(index));
  return lines.filter((_, index) => index <= last && !(isBlank(index) && isBlank(index - 1))).join("\n");
}

/** Inside the item that leads up to it, or else that of the outermost line. */
function indentFor(
  source: Source,
  changed: readonly Line[],
  heads: ReadonlyMap<Line, string>,
  blocks: readonly Span[],
): string {
  const indents = changed.map((line) => {
    const owner = heads.get(line) ? line : line.parent;
    if (owner && heads.get(owner) !== "" && isItem(owner)) return source.indentAt(owner.start);
    const { start } = blocks.find((block) => sharesText(block, line)) ?? line;
    return source.slice({ start: source.lineStart(start), end: start }).replace(/[^\s>]/g, " ");
  });
  return indents.reduce((least, indent) => (indent.length < least.length ? indent : least));
}
