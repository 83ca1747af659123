import fc from "fast-check";
import { expect, test } from "vitest";
import { convertInPlace } from "../../server/core/convert/in-place";
import { check } from "../../server/core/lint/check";
import { applyEdits } from "../../server/core/text/edit";
import { plain, read } from "../support/skills";
import { RUNS } from "./texts";

const LEADS = ["", "", "- ", "- ", "  - ", "    - ", "1. ", "   ", "> ", "> - ", "\t", "\n"];
const LINES = [
  ...['"Which?"', 'Prompt: "Which one?"', "**Q1: Crop**", 'header: "Crop"', "multiSelect: true", "Options:"],
  ...["A) Peas", "`[B] Kale — hardy`", "**Leeks** - late", '"Chard" → stop', "Options: a / b / c / d / e"],
  ...["A) Peas\nB) Kale\nC) Leeks\nD) Chard\nE) Beets", "If it rains:", "Then sow.", "<!-- note -->"],
  ...["It is May.\nWhich? (select all that apply)", "Set multiSelect.", "Default: Peas", "Header: the logo"],
];
const BLOCKS = ["Use `AskUserQuestion`:", "Ask in one AskUserQuestion call:", "## Step", "### Question 2", "```"];

const line = fc
  .tuple(fc.constantFrom(...LEADS), fc.constantFrom(...LINES))
  .map(([lead, text]) => text.replace(/^/gm, lead));
const block = fc.constantFrom(...BLOCKS).map((text) => `\n${text}`);
const skills = fc
  .array(fc.oneof(line, line, line, block), { maxLength: 14, size: "max" })
  .map((lines) => plain(["Use AskUserQuestion:", ...lines].join("\n")));

const labelsIn = ({ sets }) =>
  sets.flatMap(({ questions }) => questions.flatMap(({ labels }) => labels.map(({ value }) => value)));

const wordsIn = (text) => text.match(/\w{2,}|[a-z]/g);

function expectInOrder(spans, text) {
  const bounds = spans.flatMap(({ start, end }) => [start, end]);
  expect(bounds, text).toEqual(bounds.toSorted((a, b) => a - b));
}

test(
  "any mix of prose has ranges in order, and edits that do not overlap or lose an option",
  () => {
    fc.assert(
      fc.property(skills, (text) => {
        const document = read(text);
        expectInOrder(document.sets, text);
        for (const set of document.sets.filter(({ notation }) => notation === "prose")) {
          expectInOrder(
            [{ start: set.start, end: set.start }, ...set.questions, { start: set.end, end: set.end }],
            text,
          );
          for (const { options } of set.questions) expectInOrder(options?.items ?? [], text);
          expectInOrder(convertInPlace(document, set, set.host).files?.[0].edits ?? [], text);
        }
        for (const { rule, fixes } of check(document)) {
          expect(rule, text).not.toBe("internal-error");
          for (const { title, edits } of fixes?.() ?? []) {
            expectInOrder(
              edits.toSorted((a, b) => a.start - b.start),
              text,
            );
            if (!title.startsWith("Split the question")) continue;
            const after = applyEdits(text, edits);
            expect(wordsIn(after), text).toEqual(expect.arrayContaining(wordsIn(text)));
            expect(labelsIn(read(after)), text).toContain("More options");
          }
        }
      }),
      RUNS,
    );
  },
  RUNS.numRuns * 200,
);
