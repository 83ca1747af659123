import { describe, expect, test } from "vitest";
import { formsOf } from "../../server/core/intake/form";
import { replyTo } from "../../server/core/intake/reply";
import { planSelfTest, planSkillTest, reportOn } from "../../server/core/intake/self-test";
import { coveringSubmissions, testSkill } from "../../server/core/intake/skill-test";
import { newSkillText } from "../../server/core/notations/widget/intake";
import { block, fence, plain, read, readSide, rulesIn, SECOND, TALL, wired } from "../support/skills";

test("Submit gives the payload, the map and the lines that use each answer", () => {
  const reply = replyTo(read(wired(`${TALL}\n\nKeep it **Length** long.`)), 0, [["Casual"], ["Short"]]);
  expect(reply.payload).toBe("[Elicitation complete]\nTone: Casual | Length: Short");
  expect(reply.answersMap).toBe('answers = {\n  "Tone":   "Casual",\n  "Length": "Short"\n}');
  expect(reply.uses.map(({ lines }) => lines.map(({ text }) => text))).toEqual([[], ["Keep it **Length** long."]]);
});

test("the uses of an answer include those in a side file", () => {
  const main = read(wired(TALL));
  const side = readSide('# Steps\nWrite in `answers["Tone"]`.\n');
  const { uses } = replyTo(main, 0, [["Casual"], ["Short"]], { main, sides: [side] });
  expect(uses[0].lines).toMatchObject([{ uri: side.file.uri, range: { start: { line: 1 } } }]);
});

test("Test This Skill does not say that a file which names a tool has no questions", () => {
  const { report } = planSkillTest(read(plain("Ask with AskUserQuestion.")), 0);
  expect(report).toMatchObject({ outcome: "skipped", lines: [expect.stringContaining("AskUserQuestion on line 6")] });
});

test.each([
  ["ask_user_input_v0", 'type: "rank_priorities"', ["B", "A"], "Q: Which?\nA: B, A"],
  ["AskUserQuestion", "multiSelect: true", ["A", "mine"], expect.stringContaining(': "Which?"="A, mine". ')],
  ["request_user_input", 'id: "pick"', ["B"], { answers: { pick: { answers: ["B"] } } }],
  ["ask_user", 'type: "yesno"', ["No"], { answers: { 0: "No" } }],
  [
    "vscode_askQuestions",
    'header: "H"',
    ["mine"],
    { answers: { H: { selected: [], freeText: "mine", skipped: false } } },
  ],
])("%s answers in its own shape", (tool, field, selection, expected) => {
  const document = read(
    plain(fence(`${tool}({ questions: [{ question: "Which?", ${field}, options: ["A", "B"] }] })`)),
  );
  const { payload } = replyTo(document, 0, [selection]);
  expect(payload.startsWith("{") ? JSON.parse(payload) : payload).toEqual(expected);
  expect(testSkill(document).status).toBe("passed");
});

describe("the self-test", () => {
  const { form } = planSelfTest();
  const drawn = form.cards.map(({ question }) => question);
  const selections = form.cards.map(({ options }) => [options[0].label]);

  test("passes with the figures that were observed", () => {
    expect(reportOn(form, { presentations: [drawn], selections }, true)).toMatchObject({
      headline: "Self-test PASSED.",
      lines: ["Questions presented: 5", "Questions answered: 5", "Delivery method: Single batched presentation"],
    });
  });

  test.each([
    [{ presentations: [drawn.slice(1)], selections }, "Questions presented: 4"],
    [{ presentations: [drawn.with(2, "Other?")], selections }, "another text"],
    [{ presentations: [drawn, drawn], selections }, "Delivery method: 2 presentations"],
    [{ presentations: [drawn], selections: selections.with(0, ["Not offered"]) }, "Questions answered: 4"],
    [{ presentations: [], fault: "No page." }, "No page."],
  ])("fails when a figure disagrees: %#", (observation, reason) => {
    const { headline, lines } = reportOn(form, observation, true);
    expect([headline, lines.join("\n")]).toEqual(["Self-test FAILED.", expect.stringContaining(reason)]);
  });
});

describe("the automatic test", () => {
  test("chooses every option once, without enumerating combinations", () => {
    const [form] = formsOf(read(wired(block({ options: '["A", "B", "C"]' }, SECOND))));
    expect(coveringSubmissions(form).map(({ selections }) => selections.join())).toEqual([
      "A,Short",
      "B,Long",
      "C,Short",
    ]);
  });

  test.each([
    [
      block({}, { ...SECOND, options: '["Short", "Long | full"]' }),
      {
        question: "How long should it be?",
        expected: '"Length" = "Long | full"',
        actual: '"Length" = "Long", "full" = ""',
      },
    ],
    [block({ options: '["Only"]' }), { question: "Which tone fits?", actual: "too-few-options" }],
    [
      `${block({})}\n\nanswers["Tone"] == "Warm"`,
      { question: "Which tone fits?", expected: '"Formal" or "Casual"', actual: '"Warm"' },
    ],
    [`${block({})}\n\n${block(SECOND)}`, { expected: "all questions in one call" }],
    [`<!-- skill-intake-ignore -->\n${block({ options: '["Only"]' })}`, { expected: 'a valid "options"' }],
    [
      fence('request_user_input([{ id: "a", question: "A?" }, { id: "a", question: "B?" }])'),
      { question: "B?", actual: '"a"' },
    ],
  ])("fails on %s", (body, failure) => {
    expect(testSkill(read(body.includes("QUESTIONS") ? wired(body) : plain(body)))).toMatchObject({
      status: "failed",
      failures: [failure],
    });
  });

  test.each([plain("No questions."), wired("QUESTIONS = []")])("skips %j", (text) => {
    expect(testSkill(read(text)).status).toBe("skipped");
  });
});

test("a new skill passes check and test", () => {
  const text = newSkillText("notes");
  expect([rulesIn(text), testSkill(read(text)).status]).toEqual([[], "passed"]);
});
