import { expect, test } from "vitest";
import { check } from "../../server/core/lint/check";
import { addIntake } from "../../server/core/notations/widget/intake";
import { applyEdits } from "../../server/core/text/edit";
import {
  afterFix,
  block,
  fence,
  fixed,
  keysIn,
  plain,
  question,
  read,
  rulesIn,
  SECOND,
  TALL,
  wired,
} from "../support/skills";

const edited = (from, to) => wired(TALL.replace(from, to));

test.each([
  ["unknown-field", 'question: "Which', 'qestion:  "Which'],
  ["unknown-field", '"Casual"]', '"Casual"],\n    hint:     "x"'],
  ["unknown-field", "    type: ", '    hint:     "x",\n    type: '],
  ["unknown-field", "type:", "tepy:"],
  ["missing-field", '    type:     "single_select",\n', ""],
  ["missing-field", '    key:      "Tone",\n', ""],
  ["duplicate-field", "    type: ", '    key:      "Voice",\n    type: '],
  ["duplicate-option", '"Casual"', '"Casual", "Formal"'],
  ["wrong-value-type", '["Formal", "Casual"]', '"Formal, Casual"'],
  ["unsupported-type", "single_select", "Single Select"],
  ["syntax-error", '"single_select"', "single_select"],
  ["syntax-error", '"Which tone fits?"', "Which tone fits?"],
  ["syntax-error", "QUESTIONS =", "QUESTIONS:"],
  ["curly-quotes", '"Formal", "Casual"', "“Formal”, ‘Casual’"],
  ["incomplete-question", "fits?", "fits"],
  ["sentence-key", '"Tone"', '"What is the tone?"'],
])("the %s fix undoes %j → %j", (rule, from, to) => {
  const expected = rule === "missing-field" && from.includes("key") ? TALL.replace('"Tone"', '"Tone fits"') : TALL;
  expect(afterFix(edited(from, to), rule)).toBe(wired(expected));
});

test("an added field goes past the comment beside the one before it", () => {
  const commented = TALL.replace('fits?",', 'fits?", -- asked first');
  expect(fixed(wired(commented.replace('    type:     "single_select",\n', "")))).toBe(wired(commented));
});

test("an added field is quoted like its neighbours", () => {
  const text = wired(`QUESTIONS = [{'key': 'A', 'question': 'A?', 'options': ['B', 'C']}]`);
  expect(fixed(text)).toContain(`'question': 'A?', 'type': 'single_select', 'options'`);
});

test.each([
  { type: '"multi_select"' },
  { key: "Voice" },
  { question: '"Which tone' },
  { hint: '"x"' },
  { options: '["A", "B", "A"]' },
  { options: '["A", "B", "C", "D", "E"]' },
])("fix-all leaves %j to the author", (changes) => {
  const text = wired(
    TALL.replace(
      "  {",
      `  ${question({ ...changes, key: changes.key ?? '"Voice"', question: changes.question ?? '"Whose?"' }).replaceAll(", type", ",\n type")},\n  {`,
    ),
  );
  expect(rulesIn(text)).toHaveLength(1);
  expect(fixed(text)).toBe(text);
});

test("unsafe fixes never choose for the author", () => {
  const text = wired(block({ options: '["A", "B", "C", "D", "E"]' }, { ...SECOND, options: '["A"]' }));
  expect(fixed(text, ["safe", "unsafe"])).toBe(text);
  expect(afterFix(text, "too-many-options")).toContain('["A", "B", "C", "D"] }');
  expect(afterFix(text, "too-few-options")).toContain('["A", "New option"] }');
});

test("mending an ambiguous key carries its references along", () => {
  const text = wired(`${block({ key: '"Tone: main"' })}\n\nUse answers['Tone: main'].`);
  expect(afterFix(text, "ambiguous-payload")).toBe(text.replaceAll("Tone: main", "Tone main"));
});

test.each([
  [{ options: '["Formal | stiff", "Casual"]' }, "Tone: Formal | stiff", "Tone: Formal / stiff"],
  [{ key: '"Tone: main"' }, "Tone: main: Casual", "Tone main: Casual"],
])("mending %j carries the example payload along", (changes, before, after) => {
  const text = wired(`${block(changes)}\n\n[Elicitation complete]\n${before}`);
  expect(rulesIn(text)).toEqual(["ambiguous-payload"]);
  expect(afterFix(text, "ambiguous-payload")).toContain(`complete]\n${after}\n`);
});

test.each([
  ["Under 1,000 words, Longer", '["Under 1,000 words", "Longer"]'],
  ["Short, plain; Long", '["Short, plain", "Long"]'],
])("options written as %j are split where the author meant", (options, list) => {
  expect(afterFix(wired(block({ options: `"${options}"` })), "wrong-value-type")).toBe(wired(block({ options: list })));
});

test("merging keeps the comments, and removes the emptied fence", () => {
  const second = fence(`const ${block(SECOND).replace("{", "-- later\n  {")};`, "js");
  const merged = afterFix(wired(`${block({})}\n\nAlso:\n\n${second}`), "multiple-blocks");
  expect(merged).toContain(`${question()},\n  -- later\n  ${question(SECOND)}\n]`);
  expect([merged.includes("```"), rulesIn(merged)]).toEqual([false, []]);
});

test.each([
  [`${TALL}\n\n## Step 1: Write\n\nGo.`, "missing-step-zero"],
  [`${fence(TALL)}`, "missing-step-zero"],
  [`${TALL}\n\n## Step 0\nAsk.`, "missing-step-zero"],
  ["## Step 0\n\nLoad the Elicitation Widget.", "missing-questions"],
])("%j is wired up by its fix", (body, rule) => {
  const text = afterFix(plain(body).trimEnd(), rule);
  expect([rulesIn(text), keysIn(text).length > 0]).toEqual([[], true]);
});

test("an empty file becomes a sound skill, and a bare one gets its frontmatter", () => {
  expect(rulesIn(applyEdits("\n", addIntake(read("\n"))))).toEqual([]);
  expect(rulesIn(afterFix("# Notes\n", "invalid-frontmatter"))).toEqual([]);
});

test("a block that is only begun gets Step 0, and no second block", () => {
  const text = plain('QUESTIONS = [\n  { question: "Which tone fits?" }\n]');
  expect(rulesIn(applyEdits(text, addIntake(read(text))))).toEqual(["missing-field"]);
});

test("a link gets its file's case", () => {
  expect(afterFix(plain("[a](Refs/API.md#x)"), "broken-link")).toBe(plain("[a](refs/api.md#x)"));
});

test("another tool's name for a field is one finding, and is renamed rather than removed", () => {
  const text = edited("options: ", "choices: ");
  expect([rulesIn(text), fixed(text), fixed(text, ["safe", "unsafe"])]).toEqual([["unknown-field"], text, wired(TALL)]);
});

test.each([
  `${block({ options: '["Supported", "Unknown"]' })}\n\nanswers["Tone"] == "Unsupported"`,
  `${block({ options: '["Python 3", "Rust"]' })}\n\nanswers["Tone"] == "Python 2"`,
  ...[
    ["Include tests", "Exclude tests"],
    ["Minimum", "Maximum"],
    ["Plan A", "Plan B"],
    ["Before 5 PM", "Before 5 AM"],
    ["Hire", "Fire"],
    ["Tone", "Note"],
  ].map(([label, other]) => `${block({ options: `["${label}", "Skip"]` })}\n\nanswers["Tone"] == "${other}"`),
  block({ multiSelect: "true" }),
  `${block({})}\n\n${fence('AskUserQuestion({ question: "A?", type: "multi_select", options: ["B", "C"] })')}`,
  `${block({})}\n\n${fence('request_user_input({ question: "A?", multiSelect: true, options: ["B", "C"] })')}`,
  block({ options: '["a|b", "a/b"]' }),
  block({ question: "", wording: '"Which tone fits?"' }),
])("unsafe fixes neither invert, break nor lose anything in %s", (body) => {
  expect(fixed(wired(body), ["safe", "unsafe"])).toBe(wired(body));
});

test("a label is not respelt into one that is taken", () => {
  const [finding, ...others] = check(read(wired(block({ options: '["A | B", "A / B"]' }))));
  expect([finding.rule, finding.fixes(), others]).toEqual(["ambiguous-payload", [], []]);
});

test("a field beside a flattened question is removed only by the author", () => {
  const text = plain(fence("- tool: AskUserQuestion\n  question: Deploy?\n  options: [Now, Later]\n  next: 3"));
  expect([rulesIn(text), fixed(text, ["safe", "unsafe"])]).toEqual([["unknown-field"], text]);
});
