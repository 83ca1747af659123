import fc from "fast-check";
import { expect, test } from "vitest";
import { readBlocks } from "../../server/core/markdown/blocks";
import { readDocument } from "../../server/core/notations/read-document";
import { read } from "../support/skills";
import { edit as anyEdit, place, RICH, RUNS } from "./texts";

const LINES = [
  ...["", "", "", "# Step", "===", "---", "***", "Water the row before nine, and note what has come up."],
  ...["- item", "-", "  - inner", "  more", "1. first", "2) second", "   under", "    code", "\tcode"],
  ...[
    "> quote",
    ">",
    "> - item",
    "> ```",
    "  > quote",
    "```",
    "```yaml",
    "  ```",
    "~~~",
    "<!-- note",
    "-->",
    "<!-- a -->",
  ],
];
const line = fc.constantFrom(...LINES);
const edit = fc.record({
  at: fc.noBias(fc.nat(10_000)),
  length: fc.constantFrom(0, 0, 1, 2, 30),
  text: fc.oneof(
    fc.constantFrom("", "x", " ", "\n", "`", ">", "-"),
    line.map((each) => `\n${each}\n`),
  ),
});

test("after any edits, the blocks read with the earlier version's help are those read afresh", () => {
  const lines = fc.array(line, { minLength: 80, maxLength: 120 });
  fc.assert(
    fc.property(lines, fc.constantFrom("\n", "\r\n"), fc.array(edit, { minLength: 3 }), (first, eol, edits) => {
      let text = first.join(eol);
      let { parse } = readBlocks(text, 0);
      for (const { at, length, text: typed } of edits) {
        const start = at % (text.length + 1);
        text = text.slice(0, start) + typed + text.slice(start + length);
        const [helped, fresh] = [readBlocks(text, 0, parse), readBlocks(text, 0)];
        expect(JSON.stringify({ ...helped, parse: undefined })).toBe(JSON.stringify({ ...fresh, parse: undefined }));
        parse = helped.parse;
      }
    }),
    RUNS,
  );
});

test("what an edit has not touched is taken over", () => {
  const text = "## Step\n\nWater the row before nine.\n\n".repeat(50);
  const firstBlock = ({ parse }) => parse.tree.topNode.firstChild.toTree();
  const before = readBlocks(text, 0);
  expect(firstBlock(readBlocks(`${text}More.`, 0, before.parse))).toBe(firstBlock(before));
});

test("after an edit anywhere, frontmatter read with the earlier version's help is that read afresh", () => {
  fc.assert(
    fc.property(fc.constantFrom(...RICH), anyEdit, (before, change) => {
      const [start, end] = place(before, change);
      const file = { ...read(before).file, text: before.slice(0, start) + change.text + before.slice(end) };
      expect(readDocument(file, read(before)).frontmatter).toEqual(readDocument(file).frontmatter);
    }),
    RUNS,
  );
});
