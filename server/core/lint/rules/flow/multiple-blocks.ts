import type { Document } from "../../../model/document";
import type { Block } from "../../../notations/code/blocks";
import { afterComma } from "../../../notations/code/edits";
import { fenceFilledBy } from "../../../notations/tree/split-call";
import { type Edit, insert, removeWithLine } from "../../../text/edit";
import type { Span } from "../../../text/span";
import type { Rule } from "../../rule";
import { block, SECOND } from "../examples";

export const multipleBlocks: Rule = {
  id: "multiple-blocks",
  level: "error",
  summary: "A skill has a second widget block.",
  explanation:
    "The widget is handed one list and asks it in one call, so the questions of any other list are never asked.",
  fix: "unsafe",
  bad: `${block({})}\n\n${block(SECOND)}`,
  good: block({}, SECOND),
  *check(document) {
    const [first, ...others] = document.blocks;
    if (!document.hasFlow || !first) return;
    for (const other of others) {
      const isMergeable =
        first.errors.length + other.errors.length === 0 && other.questions.length === other.list.items.length;
      yield {
        span: other.name,
        message:
          "This skill already has a QUESTIONS block, and the widget takes only one. Move these questions into it.",
        related: { span: first.name, message: "The first block" },
        fixes: () =>
          isMergeable
            ? [{ title: "Merge into the first block", safety: "unsafe", edits: merge(document, first, other) }]
            : [],
      };
    }
  },
};

function merge(document: Document, into: Block, other: Block): Edit[] {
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
  return [
    ...(last && afterComma(source, last.end) === undefined ? [insert(last.end, ",")] : []),
    insert(before, source.startsLine(closer) ? moved : moved + lineBreak),
    removeWithLine(source, wholeOf(document, other)),
  ];
}

/** The block with its `const` and `;`, or its fence if it has that to itself. */
function wholeOf(document: Document, other: Block): Span {
  const { text } = document.source;
  const keyword = /(?:export +)?(?:const|let|var) +$/.exec(text.slice(Math.max(0, other.start - 20), other.start));
  const whole = { start: other.start - (keyword?.[0].length ?? 0), end: other.end + Number(text[other.end] === ";") };
  return fenceFilledBy(document, whole) ?? whole;
}
