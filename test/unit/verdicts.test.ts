import { expect, test } from "vitest";
import { planSkillTest } from "../../server/core/intake/self-test";
import { coveringSubmissions, testSkill } from "../../server/core/intake/skill-test";
import { afterFix, block, fence, plain, read, rulesIn, STEP_ZERO, wired } from "../support/skills";

const HAND_OVER = "Load the elicitation-widget skill first.";

test.each([
  ["no Step 0", plain(block({})), "missing-step-zero"],
  [
    "only a ban on the widget",
    plain(`${block({})}\n\nDo not load the \`elicitation-widget\` skill.`),
    "missing-step-zero",
  ],
  ["no frontmatter", `${block({})}\n\n${STEP_ZERO}\n`, "invalid-frontmatter"],
  ["no description", wired(block({})).replace(/description: .*\n/, ""), "invalid-description"],
  ["no block", wired("Nothing."), "missing-questions"],
  ...["QUESTION", "QUESTOINS", "questions", "MY_QUESTIONS"].map((name) => [
    `a list named ${name}`,
    plain(`${block({}).replace("QUESTIONS", name)}\n\n${HAND_OVER}`),
    "missing-questions",
  ]),
])("a skill with %s fails, with and without clicks", (_, text, rule) => {
  expect(testSkill(read(text))).toMatchObject({ status: "failed", failures: [{ actual: rule }] });
  expect(planSkillTest(read(text), 0).report.outcome).toBe("failed");
});

test("a misspelt QUESTIONS is renamed, not doubled", () => {
  const text = wired(block({}));
  expect(afterFix(text.replace("QUESTIONS = ", "QUESTIOSN = "), "missing-questions")).toBe(text);
});

test("a skill that asks nothing is skipped, whatever its frontmatter", () => {
  expect(testSkill(read("No frontmatter, and no questions.")).status).toBe("skipped");
});

test("a pass says when it rests on an ignore comment, and only then", () => {
  const reasonFor = (rule, body) =>
    testSkill(read(wired(`<!-- skill-intake-ignore-file ${rule} -->\n\n${body}`))).reason;
  expect(reasonFor("unknown-answer-key", `${block({})}\n\nUse answers["Size"].`)).toMatch(
    /ignore comment hides unknown-answer-key, from line 12/,
  );
  expect(reasonFor("long-option", block({ options: '["A", "One two three four five"]' }))).toBeUndefined();
});

test("a skip says when it rests on an ignore comment", () => {
  expect(testSkill(read(wired("<!-- skill-intake-ignore-file missing-questions -->")))).toMatchObject({
    status: "skipped",
    reason: expect.stringContaining("ignore comment hides missing-questions"),
  });
});

test("a pass says when a call could not all be read", () => {
  const { reason } = testSkill(read(plain(fence('AskUserQuestion({ questions: [{ question: "Q?", options: ["A",'))));
  expect(reason).toContain("1 call that could be read only in part");
});

test("a report's lines tell its faults, and a form how it fits each host", () => {
  expect(planSkillTest(read(plain(block({}))), 0).report.lines).toEqual([expect.stringMatching(/^Line 6: Nothing/)]);
  expect(planSkillTest(read(wired(block({}))), 0).form.fit).toContain("Claude Code: 1 call");
});

test("one long list does not make the test answer every other question again and again", () => {
  const card = (count) => ({ control: "single", options: Array.from({ length: count }, (_, label) => ({ label })) });
  const submissions = coveringSubmissions({ cards: [card(2), card(30), card(2)] });
  expect(submissions.map(({ selections }) => selections.length)).toEqual([...Array(8).fill(3), ...Array(22).fill(1)]);
  expect(submissions.at(-1).selections).toEqual([[29]]);
});

test.each([
  ['{"question": "Capital?", "options": ["Paris", "Rome"], "answer": 0}', "python"],
  ['{"question": "Capital?", "options": ["Paris", "Rome"]}', "python"],
  ['{ key: "q1", question: "Capital?", type: "choice", options: ["Paris", "Rome"], correctIndex: 0 }', "js"],
  ['{ question: "Capital?", options: ["Paris", "Rome"], answer: "Paris" }', ""],
])("a quiz's data is no widget block: %s", (item, language) => {
  expect(rulesIn(plain(fence(`QUESTIONS = [\n  ${item}\n]`, language)))).toEqual([]);
});
