import fc from "fast-check";
import { expect, test } from "vitest";
import { check } from "../../server/core/check/check";
import { fixAll } from "../../server/core/check/fix-all";
import { convert } from "../../server/core/convert/convert";
import { addIntake, blockText } from "../../server/core/edits/sections";
import { complete } from "../../server/core/features/completion";
import { format } from "../../server/core/features/format";
import { hover } from "../../server/core/features/hover";
import { occurrences } from "../../server/core/features/navigation";
import { outline } from "../../server/core/features/outline";
import { rename } from "../../server/core/features/rename";
import { suppressionFixes } from "../../server/core/features/suppress";
import { collect } from "../../server/core/intake/engine";
import { formsOf } from "../../server/core/intake/form";
import { readPayload } from "../../server/core/intake/payload";
import { coveringSelections, testSkill } from "../../server/core/intake/skill-test";
import { readSkill } from "../../server/core/model/skill";
import { parsePlainYaml } from "../../server/core/syntax/plain-yaml";
import { parseYaml } from "../../server/core/syntax/yaml";
import { applyEdits } from "../../server/core/text/edit";
import { block, fence, prefixed, read, SECOND, TALL, wired } from "../support/skills";
import { edit, FIXTURES, mutated, place, RICH, RUNS } from "./texts";

const LONG = RUNS.numRuns * 200;

/** Asks every feature about a text, and returns what is wrong with the answers. */
function faultsIn(text, offset) {
  const skill = read(text);
  const diagnostics = check(skill);
  const completions = complete(skill, offset);
  const renaming = rename(skill, offset, "New name");
  const found = occurrences(skill, offset);
  const entries = outline(skill).flatMap((entry) => [entry, ...entry.children]);
  formsOf(skill, diagnostics);
  testSkill(skill);
  const editLists = [
    ...diagnostics
      .flatMap((each) => [...(each.fixes?.() ?? []), ...suppressionFixes(skill, each)])
      .map(({ edits }) => edits),
    ...completions.map(({ span, extraEdits = [] }) => [span, ...extraEdits]),
    [...(renaming?.edits ?? []), ...(renaming?.mentions ?? [])],
    format(skill),
    addIntake(skill),
    convert(skill, "widget").edits ?? [],
  ];
  const spans = [
    ...diagnostics.flatMap(({ span, related }) => [span, related?.span]),
    hover(skill, offset)?.span,
    found?.declaration,
    ...(found?.uses ?? []),
    ...entries.map(({ span }) => span),
    ...editLists.flat(),
  ];
  const overlap = (edits) =>
    edits
      .toSorted((a, b) => a.start - b.start)
      .some((each, index, all) => index > 0 && each.start < all[index - 1].end);
  return [
    ...diagnostics.filter(({ rule }) => rule === "internal-error"),
    ...spans.filter((span) => span && !(span.start >= 0 && span.start <= span.end && span.end <= text.length)),
    ...editLists.filter(overlap),
    ...completions.filter(({ span }) => span.start > offset || span.end < offset),
    ...entries.filter(({ span, focus }) => focus.start < span.start || focus.end > span.end),
  ];
}

const symbolsOf = (skill) =>
  skill.blocks.flatMap(({ questions }) =>
    questions.map(({ key, labels }) => [key?.value, ...labels.map(({ value }) => value)]),
  );
const commentsOf = (skill) =>
  skill.blocks.flatMap(({ comments }) => comments.map((comment) => skill.source.slice(comment)));
const errorsIn = (diagnostics) => diagnostics.filter(({ severity }) => severity === "error").map(({ rule }) => rule);

test("no prefix of a fixture makes a feature throw or point outside the text", () => {
  for (const fixture of FIXTURES) {
    // The small cases share most of their text, so a sample of their prefixes is enough.
    const step = RICH.includes(fixture) ? 1 : 11;
    for (let length = 0; length <= fixture.length; length += step) {
      expect(faultsIn(fixture.slice(0, length), length), fixture.slice(0, length)).toEqual([]);
    }
  }
});

test("nor does a random edit", { timeout: LONG }, () => {
  fc.assert(
    fc.property(
      mutated(),
      fc.nat(5000),
      (text, at) => void expect(faultsIn(text, (at * 31) % (text.length + 1))).toEqual([]),
    ),
    RUNS,
  );
});

test("safe fixes converge, add no error, and change no key or label", { timeout: LONG }, () => {
  fc.assert(
    fc.property(mutated(true), (text) => {
      const before = read(text);
      const { skill, diagnostics } = fixAll(before, {});
      expect(fixAll(skill, {}).count).toBe(0);
      expect(symbolsOf(skill)).toEqual(symbolsOf(before));
      const earlier = errorsIn(check(before));
      expect(
        errorsIn(diagnostics).filter((rule) => earlier.splice(earlier.indexOf(rule) >>> 0, 1).length === 0),
      ).toEqual([]);
    }),
    RUNS,
  );
});

test("formatting keeps the model and the comments, and settles at once", { timeout: LONG }, () => {
  fc.assert(
    fc.property(mutated(true), (text) => {
      const before = read(text);
      const after = read(applyEdits(text, format(before)));
      const model = (skill) => [
        symbolsOf(skill),
        commentsOf(skill),
        skill.blocks.flatMap(({ questions }) => questions.map((each) => each.text?.value)),
      ];
      expect(model(after)).toEqual(model(before));
      expect(format(after)).toEqual([]);
    }),
    RUNS,
  );
});

test("the payload reads back for every block with no error and no ambiguity", { timeout: LONG }, () => {
  const word = fc.string({
    unit: fc.constantFrom(..."abcdefgh  ,\"'\\é語😀{}-".repeat(2), ":", "|", "\n"),
    minLength: 1,
    maxLength: 6,
  });
  const question = fc.record({ key: word, question: word, options: fc.array(word, { minLength: 2, maxLength: 4 }) });
  fc.assert(
    fc.property(fc.array(question, { minLength: 1, maxLength: 3 }), (questions) => {
      const skill = read(wired(fence(blockText(questions))));
      const diagnostics = check(skill);
      expect(diagnostics.filter(({ rule }) => rule === "syntax-error")).toEqual([]);
      fc.pre(!diagnostics.some(({ rule, severity }) => severity === "error" || rule === "ambiguous-payload"));
      const [form] = formsOf(skill);
      for (const selections of coveringSelections(form)) {
        expect(readPayload(collect(form, selections).payload)).toEqual(
          questions.map(({ key }, index) => [key, ...selections[index]]),
        );
      }
    }),
    RUNS,
  );
});

test("reading with the previous version gives the tree of a fresh read", { timeout: LONG }, () => {
  const treeOf = ({ blocks, markdown: { leaves, lists }, source }) =>
    JSON.stringify([blocks, leaves, lists, source.text], (key, value) =>
      ["host", "kind", "indent", "curly", "slip"].includes(key) ? undefined : value,
    );
  const many = wired(
    `QUESTIONS = [\n${[TALL, block({}, SECOND), TALL].map((code) => code.slice(14, -2)).join(",\n")},\n]`,
  );
  let reused = 0;
  fc.assert(
    fc.property(
      fc.constantFrom(
        many,
        prefixed(many, "> "),
        wired(
          "Title\n===\n\n- An item\n  goes on\n\n      some code\n\n<!-- a\nnote\n-->\n\n```\nopen fence",
        ).replaceAll("\n", "\r\n"),
        ...RICH,
      ),
      fc.array(edit, { minLength: 1, maxLength: 6 }),
      (fixture, edits) => {
        let skill = read(fixture);
        for (const each of edits) {
          const [start, end] = place(skill.file.text, each);
          const text = applyEdits(skill.file.text, [{ start, end, text: each.text }]);
          const before = new Set(skill.blocks[0]?.questions);
          skill = readSkill({ ...skill.file, text }, skill);
          reused += skill.blocks[0]?.questions.filter((question) => before.has(question)).length ?? 0;
          expect(treeOf(skill)).toBe(treeOf(read(text)));
        }
      },
    ),
    RUNS,
  );
  expect(reused).toBeGreaterThan(RUNS.numRuns);
});

test("the reader of plain frontmatter agrees with the YAML library, or declines", { timeout: LONG }, () => {
  const piece = fc.constantFrom(
    "a",
    "é",
    "Use it",
    "true",
    "Null",
    "1",
    ..." :#,[]{}'\"&*!|>%@`-\t\u00A0\u0085\u2028😀",
  );
  const line = fc.tuple(
    fc.constantFrom("name", "a-b", "true"),
    fc.constantFrom(": ", ":  "),
    fc.array(piece, { maxLength: 3 }),
    fc.constantFrom("\n", "\r\n"),
  );
  fc.assert(
    fc.property(fc.array(line, { minLength: 1, maxLength: 2 }), fc.constantFrom("", "x"), (lines, initial) => {
      const text = lines.map(([key, gap, value, end]) => key + gap + initial + value.join("") + end).join("");
      const [quick, full] = [parsePlainYaml, parseYaml].map((parse) => parse(text, { start: 0, end: text.length }));
      fc.pre(quick !== undefined);
      expect(full).toMatchObject({ root: quick.root, slips: [] });
    }),
    RUNS,
  );
});
