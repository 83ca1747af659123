import fc from "fast-check";
import { expect, test } from "vitest";
import { Markdown } from "../../server/core/markdown/markdown";
import { readSections } from "../../server/core/markdown/sections";
import { toolUsesIn } from "../../server/core/notations/body/tool-uses";
import { readDocument } from "../../server/core/notations/read-document";
import { textOfMatch } from "../../server/core/text/span";
import { read } from "../support/skills";
import { edit as anyEdit, place, RICH, RUNS } from "./texts";

const LINES = [
  ...[
    "",
    "",
    "",
    "# Step",
    "## Step",
    "## Step",
    " # Step",
    "===",
    "---",
    "***",
    "Water the row before nine, and note what has come up.",
  ],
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
    "<!-- skill-intake-ignore",
    "See `a` and [b](b.md).",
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

const structureOf = (markdown) => {
  const { source, leaves, lists, inlines } = markdown;
  const containers = readSections(markdown, []).map((section) => markdown.containersIn(section));
  return JSON.stringify([source.text, leaves, lists, inlines, containers]);
};

test("after any edits, the Markdown read with the earlier version's help is that read afresh", () => {
  const lines = fc.array(line, { minLength: 40, maxLength: 80 });
  const head = fc.constantFrom([], ["---"], ["---", "name: beds", "---"]);
  fc.assert(
    fc.property(
      head,
      lines,
      fc.constantFrom("\n", "\r\n"),
      fc.array(edit, { minLength: 3 }),
      (top, body, eol, edits) => {
        let markdown = new Markdown([...top, ...body].join(eol));
        for (const { at, length, text: typed } of edits) {
          const before = markdown.source.original;
          const start = at % (before.length + 1);
          const text = before.slice(0, start) + typed + before.slice(start + length);
          markdown = new Markdown(text, undefined, markdown);
          expect(structureOf(markdown), JSON.stringify([before, text])).toBe(structureOf(new Markdown(text)));
        }
      },
    ),
    RUNS,
  );
});

test("only the section of an edit is read again", () => {
  const text = ["Sow", "Water", "Weed"].map((verb) => `## Step\n\n${verb} the row.\n\n`).join("");
  const pattern = /\w+(?= the row)/g;
  const scanned = [];
  const scan = (markdown) =>
    markdown.scan(pattern, [], (match) => {
      scanned.push(match[0]);
      return textOfMatch(match);
    });
  const before = new Markdown(text);
  scan(before);
  const after = new Markdown(text.replace("Water", "Mulch all of"), undefined, before);
  expect(scan(after).map((found) => after.source.slice(found))).toEqual(["Sow", "of", "Weed"]);
  expect(scanned).toEqual(["Sow", "Water", "Weed", "of"]);
  expect(after.leaves[1]).toBe(before.leaves[1]);
});

test("a tool's arguments are not sought past a heading, where an edit would go unseen", () => {
  const text = "## Sow\n\njob = Task(\n\n## Water\n\nsubagent_type\n";
  const before = read(text.replace("subagent", "other"));
  expect(toolUsesIn(before)).toEqual([]);
  const file = { ...before.file, text: before.file.text.replace("other", "subagent") };
  expect(toolUsesIn(readDocument(file, before))).toEqual(toolUsesIn(readDocument(file)));
  expect(toolUsesIn(read(text.replace("## Water", "")))).toHaveLength(1);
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
