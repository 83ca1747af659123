import { expect, test } from "vitest";
import { complete } from "../../server/core/features/completion";
import { hover } from "../../server/core/features/hover";
import { occurrences } from "../../server/core/features/navigation";
import { rename } from "../../server/core/features/rename";
import { check } from "../../server/core/lint/check";
import { applyEdits } from "../../server/core/text/edit";
import { block, read, readSide, SECOND, wired } from "../support/skills";

function skillWith(sideText, body = `${block({}, SECOND)}\n\nWrite in answers["Tone"].`) {
  const [main, side] = [read(wired(body)), readSide(sideText)];
  return { main, side, skill: { main, sides: [side] } };
}
const rulesOf = (document, skill) => check(document, { skill }).map(({ rule }) => rule);

test.each([
  ['Use answers["Tnoe"].', ["unknown-answer-key"]],
  ['If answers["Tone"] == "Warm", smile.', ["unknown-answer-value"]],
  ["[Elicitation complete]\nTone: Formal | Size: Long", ["unknown-answer-key"]],
  ['If answers["Tone"] == "Casual", smile.', []],
  ['An example:\n\nQUESTIONS = [{ key: "Crop" }]\n\nUse answers["Crop"].', []],
])("a side file's references are checked against the skill's block: %j", (text, rules) => {
  const { side, skill } = skillWith(text);
  expect(rulesOf(side, skill)).toEqual(rules);
});

test("a side file of a skill with no block is left alone", () => {
  const { side, skill } = skillWith('print(answers["first"])', "No questions.");
  expect(rulesOf(side, skill)).toEqual([]);
});

test.each([
  ["Nothing.", ["unused-answer"]],
  ['Keep to answers["Length"].', []],
  ["Keep to the **Length**.", []],
])("an answer that only a side file uses is used: %j", (text, rules) => {
  const { main, skill } = skillWith(text);
  expect(rulesOf(main, skill)).toEqual(rules);
});

test("a key is found, renamed and completed from either file", () => {
  const { main, side, skill } = skillWith('Sound answers["Tone"].');
  for (const from of [main, side]) {
    const offset = from.file.text.indexOf("Tone");
    const { declaration, references } = occurrences(from, offset, skill);
    expect([declaration, ...references].map(({ document }) => document)).toEqual([main, main, side]);
    expect(
      rename(from, offset, "Voice", skill).map(({ document, edits }) => applyEdits(document.file.text, edits)),
    ).toEqual([main, side].map(({ file }) => file.text.replaceAll('"Tone"', '"Voice"')));
  }
  expect(complete(side, side.file.text.indexOf("Tone"), { skill }).map(({ label }) => label)).toEqual([
    "Tone",
    "Length",
  ]);
});

test("the word answers shows every key with its labels", () => {
  const { side, skill } = skillWith('Sound answers["Tone"], and read the answers aloud.');
  expect(hover(side, side.file.text.indexOf("answers") + 2, skill).markdown).toContain('"Length": "Short" | "Long"');
  expect(hover(side, side.file.text.lastIndexOf("answers") + 2, skill)).toBeUndefined();
});

test("a fix that renames a label takes the side files with it, and waits for the author", () => {
  const { main, side, skill } = skillWith('answers["Tone"] == "A | B"', block({ options: '["A | B", "C"]' }));
  const [{ safety, elsewhere }] = check(main, { skill })[0].fixes();
  expect(safety).toBe("choice");
  expect(applyEdits(side.file.text, elsewhere[0].edits)).toBe('answers["Tone"] == "A / B"');
});
