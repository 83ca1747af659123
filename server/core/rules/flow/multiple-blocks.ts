import type { Rule } from "../../check/rule";
import { fenceFilledBy } from "../../edits/calls";
import { afterComma } from "../../edits/lists";
import type { Block } from "../../model/blocks";
import type { Skill } from "../../model/skill";
import { type Edit, insert, removeWithLine } from "../../text/edit";
import type { Span } from "../../text/span";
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
  *check(skill) {
    const [first, ...others] = skill.blocks;
    if (!skill.hasFlow || !first) return;
    for (const other of others) {
      const isMergeable =
        first.slips.length + other.slips.length === 0 && other.questions.length === other.list.items.length;
      yield {
        span: other.name,
        message:
          "This skill already has a QUESTIONS block, and the widget takes only one. Move these questions into it.",
        related: { span: first.name, message: "The first block" },
        fixes: () =>
          isMergeable
            ? [{ title: "Merge into the first block", safety: "unsafe", edits: merge(skill, first, other) }]
            : [],
      };
    }
  },
};

function merge(skill: Skill, into: Block, other: Block): Edit[] {
  const { source } = skill;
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
    removeWithLine(source, wholeOf(skill, other)),
  ];
}

/** The block with its `const` and `;`, or its fence if it has that to itself. */
function wholeOf(skill: Skill, other: Block): Span {
  const { text } = skill.source;
  const keyword = /(?:export +)?(?:const|let|var) +$/.exec(text.slice(Math.max(0, other.start - 20), other.start));
  const whole = { start: other.start - (keyword?.[0].length ?? 0), end: other.end + Number(text[other.end] === ";") };
  return fenceFilledBy(skill, whole) ?? whole;
}
