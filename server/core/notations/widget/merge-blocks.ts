import type { Document } from "../../model/document";
import type { QuestionSet } from "../../model/question";
import { type Fix, insert, removeWithLine } from "../../text/edit";
import type { Span } from "../../text/span";
import { fenceFilledBy } from "../fence";
import { afterComma } from "../tree/members";
import { type Block, parsedBlocks } from "./blocks";
/** Moves the questions of one block to the end of another. Not offered unless both read without a fault. */
export function mergeBlocks(document: Document, first: QuestionSet, second: QuestionSet): Fix[] {
  const [into, other] = parsedBlocks([first, second]);
  if (!into || !other || into.errors.length + other.errors.length > 0 || other.isOpenEnded) return [];
  const { source } = document;
  const last = into.list.items.at(-1);
  const outerIndent = source.indentAt(other.start);
  const lines = source
    .slice({ start: other.list.start + 1, end: other.list.end - 1 })
    .split(/\r\n?|\n/)
    .map((line, index) =>
      index === 0 ? `  ${line.trim()}` : line.startsWith(outerIndent) ? line.slice(outerIndent.length) : line,
    )
    .filter((line) => /[^\s>]/.test(line));
  const closer = into.list.end - 1;
  const lineBreak = source.breakAt(into.start);
  const moved = lines.map((line) => lineBreak + line).join("");
  const before = source.text.slice(0, closer).trimEnd().length;
  const whole = wholeOf(document, other);
  const edits = [
    ...(last && afterComma(source, last.end) === undefined ? [insert(last.end, ",")] : []),
    insert(before, source.startsLine(closer) ? moved : moved + lineBreak),
    removeWithLine(source, whole),
  ];
  return [{ title: "Merge into the first block", safety: "unsafe", edits, about: whole }];
}

/** The block with its `const` and `;`, or its fence if it has that to itself. */
function wholeOf(document: Document, other: Block): Span {
  const { text } = document.source;
  const keyword = /(?:export +)?(?:const|let|var) +$/.exec(text.slice(Math.max(0, other.start - 20), other.start));
  const whole = { start: other.start - (keyword?.[0].length ?? 0), end: other.end + Number(text[other.end] === ";") };
  return fenceFilledBy(document, whole) ?? whole;
}
