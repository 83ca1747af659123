import fc from "fast-check";
import { expect, test } from "vitest";
import { convertWhole } from "../../server/core/convert/in-place";
import { complete } from "../../server/core/features/completion";
import { hover } from "../../server/core/features/hover";
import { occurrences } from "../../server/core/features/navigation";
import { outline } from "../../server/core/features/outline";
import { rename } from "../../server/core/features/rename";
import { suppressionFixes } from "../../server/core/features/suppress";
import { readPayload } from "../../server/core/hosts/payload";
import { WIDGET } from "../../server/core/hosts/widget";
import { collect } from "../../server/core/intake/engine";
import { formsOf } from "../../server/core/intake/form";
import { coveringSubmissions, testSkill } from "../../server/core/intake/skill-test";
import { check } from "../../server/core/lint/check";
import { fixAll } from "../../server/core/lint/fix-all";
import { format } from "../../server/core/notations/widget/format";
import { addIntake, blockText } from "../../server/core/notations/widget/intake";
import { applyEdits } from "../../server/core/text/edit";
import { fence, read, wired } from "../support/skills";
import { FIXTURES, mutated, RICH, RUNS } from "./texts";

const LONG = RUNS.numRuns * 200;

/** Asks every feature about a text, and returns what is wrong with the answers. */
function faultsIn(text, offset) {
  const document = read(text);
  const diagnostics = check(document);
  const completions = complete(document, offset);
  const renaming = rename(document, offset, "New name")?.[0];
  const found = occurrences(document, offset);
  const entries = outline(document).flatMap((entry) => [entry, ...entry.children]);
  formsOf(document, diagnostics);
  testSkill(document);
  const editLists = [
    ...diagnostics
      .flatMap((each) => [...(each.fixes?.() ?? []), ...suppressionFixes(document, each)])
      .map(({ edits }) => edits),
    ...completions.map(({ span, extraEdits = [] }) => [span, ...extraEdits]),
    [...(renaming?.edits ?? []), ...(renaming?.mentions ?? [])],
    format(document),
    addIntake(document),
    convertWhole([document], WIDGET).files?.[0]?.edits ?? [],
  ];
  const spans = [
    ...diagnostics.flatMap(({ span, related }) => [span, related?.span]),
    hover(document, offset)?.span,
    found?.declaration.span,
    ...(found?.references ?? []).map(({ span }) => span),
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

const symbolsOf = (document) =>
  document.blocks.flatMap(({ questions }) =>
    questions.map(({ key, labels }) => [key?.value, ...labels.map(({ value }) => value)]),
  );
const commentsOf = (document) =>
  document.blocks.flatMap(({ comments }) => comments.map((comment) => document.source.slice(comment)));
const errorsIn = (diagnostics) => diagnostics.filter(({ severity }) => severity === "error").map(({ rule }) => rule);

test("no prefix of a fixture makes a feature throw or point outside the text", { timeout: 600_000 }, () => {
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
      const { document, diagnostics } = fixAll(before, {});
      expect(fixAll(document, {}).count).toBe(0);
      expect(symbolsOf(document)).toEqual(symbolsOf(before));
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
      const model = (document) => [
        symbolsOf(document),
        commentsOf(document),
        document.blocks.flatMap(({ questions }) => questions.map((each) => each.text?.value)),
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
      const document = read(wired(fence(blockText(questions))));
      const diagnostics = check(document);
      expect(diagnostics.filter(({ rule }) => rule === "syntax-error")).toEqual([]);
      fc.pre(!diagnostics.some(({ rule, severity }) => severity === "error" || rule === "ambiguous-payload"));
      const [form] = formsOf(document);
      for (const { selections } of coveringSubmissions(form)) {
        expect(readPayload(collect(form, selections).payload)).toEqual(
          questions.map(({ key }, index) => [key, ...selections[index]]),
        );
      }
    }),
    RUNS,
  );
});
