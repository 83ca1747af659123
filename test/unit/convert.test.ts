import { describe, expect, test } from "vitest";
import { convert } from "../../server/core/convert/convert";
import { HOSTS } from "../../server/core/hosts/tools";
import { testSkill } from "../../server/core/intake/skill-test";
import { check } from "../../server/core/lint/check";
import { countQuestions } from "../../server/core/model/document";
import { block, fence, inPlace, keysIn, plain, read, rulesIn, TALL, wired } from "../support/skills";

const rows = Array.from({ length: 7 }, (_, row) => ({
  key: `"Preferred writing style ${row}"`,
  question: `"Is \\"${row}\\" right?"`,
}));
const AWKWARD_CALL = fence(`AskUserQuestion({ questions: [
  { question: "Which parts", header: "Parts: all", multiSelect: true, options: [{ label: "A | B", description: "Both", preview: "x" }, "C", "D", "E", "F"] },
  { question: "Which parts", header: "Parts: all", options: ["A", "B"] },
  { question: "Which file?", options: files.map(toOption) }
] })`);

const overflows = (to) =>
  HOSTS.some(({ id, options }) => id === to && options.max < 5 && options.strength !== "advice");

const WRITTEN_FOR = HOSTS.filter(({ isFlat }) => !isFlat).map(({ id }) => id);

test.each(WRITTEN_FOR)("what is written for %s passes check and test", (to) => {
  for (const [source, least] of [
    [wired(block(...rows)), 7],
    // Five options take a second question where they do not fit, except in the widget.
    [plain(AWKWARD_CALL), to !== "widget" && overflows(to) ? 3 : 2],
  ]) {
    const document = read(plain(convert(read(source), to).text));
    expect(check(document).filter(({ severity }) => severity !== "info")).toEqual([]);
    expect([countQuestions(document.sets), testSkill(document).status]).toEqual([least, "passed"]);
  }
});

test("questions are batched to the host's limit", () => {
  const sizes = (to) =>
    read(plain(convert(read(wired(block(...rows))), to).text)).sets.map(({ questions }) => questions.length);
  expect([sizes("ask-user-question"), sizes("request-user-input")]).toEqual([
    [4, 3],
    [3, 3, 1],
  ]);
});

test("every loss is told", () => {
  const losses = convert(read(plain(AWKWARD_CALL)), "widget").losses.join("\n");
  for (const loss of [
    "Multi-select",
    "first 4",
    "descriptions",
    '"preview"',
    '"Other"',
    "are rewritten",
    'fixed options: "File"',
  ])
    expect(losses).toContain(loss);
});

test("MCP and text keep keys, questions and labels", () => {
  const document = read(wired(TALL));
  expect(JSON.parse(convert(document, "mcp").text).requestedSchema).toMatchObject({
    type: "object",
    properties: { Tone: { type: "string", title: "Which tone fits?", enum: ["Formal", "Casual"] } },
    required: ["Tone", "Length"],
  });
  expect(convert(document, "text").text).toContain("2. How long should it be?\n   - Short\n   - Long");
});

test("a call alone in its fence becomes the skill's block in place", () => {
  const text = plain(
    `${fence('AskUserQuestion({ question: "Which?", header: "Pick", options: ["A", "B"] })')}\n\n## Next`,
  );
  const converted = inPlace(text, "widget");
  expect([keysIn(converted), rulesIn(converted), converted.includes("AskUser")]).toEqual([["Pick"], [], false]);
});

test.each([block({ key: '"Tone' }), "Nothing."])("refuses %j", (body) => {
  expect(convert(read(wired(body)), "text")).toHaveProperty("refusal");
});

test("an expression never becomes text for the user, and its loss is told", () => {
  const options = '[{ label: "A", description: first.summary }, { label: "B", description: "Costs " + price }]';
  const call = `AskUserQuestion({ question: "Which plan?", header: kind, options: ${options} })`;
  const { text, losses } = convert(read(plain(fence(call))), "request-user-input");
  expect(text).not.toMatch(/kind|summary|price/);
  expect(losses.join()).toContain("computed");
});

test.each([
  fence("AskUserQuestion:\n  question: Which?\n  multiSelect: yes\n  options: [A, B]"),
  block({ type: '"multi_select"' }),
])("multi-select survives where the target has it, and is told where not: %j", (body) => {
  expect(convert(read(plain(body)), "ask-user-input").text).toContain('"multi_select"');
  expect(convert(read(plain(body)), "widget").losses.join()).toContain("Multi-select");
});

test.each([
  ["multi_select", "Multi-select"],
  ["rank_priorities", "Ranking"],
  ["text", "Free text"],
])("the loss of the type %s is told by its own name", (type, name) => {
  const { losses } = convert(read(plain(block({ type: `"${type}"` }))), "request-user-input");
  expect(losses).toContain(`${name} becomes a single choice: "Tone".`);
});

test("a call that becomes the block takes the uses of its answers with it", () => {
  const call =
    'AskUserQuestion({ questions: [{ question: "Which stage?", header: "Stage", options: ["Live | EU", "Test"] }] })';
  const text = plain(`${fence(call)}\n\nIf answers["Which stage?"] == "Live | EU", ask for a review.`);
  const after = inPlace(text, "widget");
  expect(after).toContain('If answers["Stage"] == "Live / EU", ask');
  expect(rulesIn(after)).toEqual([]);
});

test("a call does not become the block beside another list named QUESTIONS", () => {
  const call = fence('AskUserQuestion({ question: "Which stage?", options: ["Live", "Test"] })');
  const after = (extra) => inPlace(plain(`${call}\n\n${extra}`), "widget");
  expect(keysIn(after(""))).toEqual(["Stage"]);
  expect(after(fence('QUESTIONS = ["a", "b"]', "py"))).toMatch(/^Refused: .*another list named QUESTIONS/);
});

describe("a call that becomes the block", () => {
  const withOption = (option) =>
    plain(fence(`AskUserQuestion({ question: "Which stage?", multiSelect: false, options: [${option}, "Test"] })`));

  test("keeps its descriptions", () => {
    const text = withOption('{ label: "Live", description: "Customers see it" }');
    const after = inPlace(text, "widget");
    expect([after.includes('\n- "Live" means: Customers see it\n'), rulesIn(after)]).toEqual([true, []]);
  });

  test("names an option that is computed, so that the author is asked", () => {
    const { lostOptions } = convert(read(withOption('"Live", ...otherStages')), "widget");
    expect(lostOptions).toEqual([expect.stringContaining('"Stage" loses "...otherStages"')]);
  });

  test.each([
    '/* Ask the owner first */ "Live"',
    '{ label: "Live", preview: "Customers see it" }',
    '"Live", { label: "Live", description: "Again" }',
    '{ label: "Live", description: describe(stage) }',
  ])("is refused where that would lose words: %s", (option) => {
    expect(inPlace(withOption(option), "widget")).toMatch(/^Refused: The result has no place for/);
  });
});

const SIX = ["A", "B", "C", "D", "E", "F"];
const asking = (text, labels = ["A", "B"]) =>
  fence(`AskUserQuestion({ question: "${text}", options: ${JSON.stringify(labels)} })`);

test("options past the limit are asked next, and only the widget loses them, by name", () => {
  const document = read(plain(asking("Which bed?", SIX)));
  const { text, lostOptions } = convert(document, "ask-user-question");
  const offered = read(plain(text)).sets.map(({ questions }) => questions[0].labels.map(({ value }) => value).join());
  expect([offered, lostOptions]).toEqual([["A,B,C,More options", "D,E,F"], []]);
  expect(convert(document, "widget").lostOptions).toEqual([expect.stringContaining('"Bed" loses "E" and "F"')]);
});

test("calls from different steps stay apart", () => {
  const document = read(plain(`## Sow\n\n${asking("Sow now?")}\n\n## Reap\n\n${asking("Reap now?")}`));
  expect(read(plain(convert(document, "request-user-input").text)).sets).toHaveLength(2);
  expect(JSON.parse(convert(document, "mcp").text)).toHaveLength(2);
  expect(convert(document, "text").text).toMatch(/Sow, line 9\n\n1\. Sow now\?.*Reap, line 15\n\n1\. Reap now\?/s);
});

test("a long key is kept whole", () => {
  const key = "Name of the first raised bed";
  expect(convert(read(wired(block({ key: `"${key}"` }))), "ask-user-question").text).toContain(`header: "${key}"`);
  expect(convert(read(plain(asking("Which?").replace("{", `{ header: "${key}",`))), "widget").text).toContain(key);
});

test.each([
  [String.raw`AskUserQuestion({ question: "Ship \u{1F680} caf\xe9?", options: ["A", "B"] })`, "1. Ship 🚀 café?"],
  [String.raw`AskUserQuestion(question="Where?", options=[r"C:\new\table", "B"])`, String.raw`- C:\new\table`],
  ["AskUserQuestion:\n  question: |\n    One\n    2. Two?\n  options: [A, B]", "1. One 2. Two?\n"],
  [
    "AskUserQuestion:\n  questions:\n    - &first\n      question: Which?\n      multiSelect: true\n      options: [A, B]\n    - <<: *first\n      question: Other?",
    "2. Other? (choose any)\n   - A\n   - B",
  ],
  ['AskUserQuestion({ question: "Which " +\n  "bed?", options: ["A", "B"] })', "1. Which bed?"],
  ['AskUserQuestion(question="Q?", options=[{"label": "A", "description": ("one "\n "two")}, "B"])', "- A: one two"],
  [
    "base: &base\n  options: [1.10, 1.20]\nAskUserQuestion:\n  questions:\n    - <<: [*base]\n      question: Which?",
    "1. Which?\n   - 1.10\n   - 1.20",
  ],
])("text comes out as its author meant it: %j", (code, expected) => {
  expect(convert(read(plain(fence(code))), "text").text).toContain(expected);
});

test("a header or a question that nobody wrote comes from the heading, and is named", () => {
  const body = "## Step 2: Runtime\n\nUse AskUserQuestion:\n\nOptions:\n- A) Node\n- B) Ruby";
  const { text, losses } = convert(read(plain(body)), "gemini-ask-user");
  expect(text).toMatch(/question: "Runtime",\s+header: "Runtime"/);
  expect(losses.join("\n")).toMatch(/no question, so "Runtime" is a stand-in.*The header "Runtime" is a stand-in/s);
});

test.each([
  [
    "> Which?\n>\n> A) **North** -- has shade.\n>    Closes at five.\n>\n> B) **South** -- has a pond.",
    "has shade. Closes at five.",
  ],
  ["> Which?\n\n- A) [Another park]\n- B) [Another park]\n- C) Home", "- [Another park]\n   - [Another park]"],
  ['- Prompt: "Which?"\n- Options: `[A] Peas` / `[B] Kale` /\n  `[C] Leeks` / `[D] Corn`', "- Leeks\n   - Corn"],
])("nothing is dropped from %j", (body, expected) => {
  expect(convert(read(plain(`Use AskUserQuestion:\n\n${body}`)), "text").text).toContain(expected);
});
