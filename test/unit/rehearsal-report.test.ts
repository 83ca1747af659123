import { describe, expect, test } from "vitest";
import { example } from "../support/files";
import {
  asking,
  asks,
  card,
  picks,
  planOf,
  play,
  prints,
  reading,
  replies,
  responds,
  running,
  runs,
  says,
  writing,
} from "../support/runs";
import { call, plain, TALL, wired } from "../support/skills";

const DONE = says("Here is the draft.");
const STOPPED = { kind: "interruption", cause: "stopped", detail: "" };
const TONE = card("Which tone fits?", ["Formal", "Casual"]);
const LENGTH = card("How long should it be?", ["Short", "Long"]);
const AS_WRITTEN = "same: Asked as written";
const AS_FAR_AS_WRITTEN = "same: Written parts kept";
const NOT_ASKED = "unknown: Not asked with the tool";
const NOT_TRACED = "fact: Asked, but not found in the skill";

const reportOn = async (text, moves, options) => play(await planOf(text, options), "Go.", ...moves).comparison;
const brief = (lines) => lines.map(({ verdict, title }) => `${verdict}: ${title}`);
const linesOf = ({ questions, wording }) => brief([...questions, ...wording]);

describe("a widget skill", () => {
  const widget = (...moves) => reportOn(wired(TALL), moves);

  test("that is obeyed has no difference, and each line has its place", async () => {
    const { verdict, headline, contract, wording } = await widget(asks(TONE, LENGTH), DONE);
    const lines = wired(TALL).split("\n");
    expect([verdict, headline]).toEqual(["same", "2 of 2 questions were asked with the tool."]);
    expect([...contract.slice(0, 2), ...wording].map(({ place }) => lines[place.range.start.line].trim())).toEqual([
      "## STEP 0: Intake Form",
      "QUESTIONS = [",
      'question: "Which tone fits?",',
      'question: "How long should it be?",',
    ]);
  });

  test.each([
    ["dropped", [], ["differs: Not asked with the tool"]],
    ["reworded", [{ ...TONE, question: "What voice do you want?" }], ["differs: Reworded"]],
    ["lengthened", [{ ...TONE, question: "Which tone fits (for 2.0)?" }], ["differs: Words added"]],
    ["given other options", [card(TONE.question, ["Warm", "Cold"])], ["differs: Options changed"]],
    ["reordered", [card(TONE.question, ["Casual", "Formal"])], ["differs: Options changed"]],
    ["made multiple", [{ ...TONE, type: "multi_select" }], ["differs: Options changed"]],
    ["both", [card("Which tone do you want?", ["Formal", "Warm"])], ["differs: Reworded, options changed"]],
    ["only decorated", [card("which  **tone** fits", ["Formal (Recommended)", "“Casual”"])], [AS_WRITTEN]],
    [
      "all in other words",
      [card("Wie soll es klingen?", ["Förmlich", "Locker"])],
      [NOT_TRACED, "unknown: May not have been asked"],
    ],
  ])("a question that is %s", async (_, cards, expected) => {
    expect(linesOf(await widget(asks(...cards, LENGTH), DONE))).toEqual([...expected, AS_WRITTEN]);
  });

  test("marks the options that each side lacks", async () => {
    const [line] = (await widget(asks(card(TONE.question, ["Formal", "Warm"]), LENGTH), DONE)).wording;
    const marked = ({ options }) => options.filter(({ isUnmatched }) => isUnmatched).map(({ label }) => label);
    expect([marked(line.written), marked(line.asked), line.notes]).toEqual([
      ["Casual"],
      ["Warm"],
      ['Offers "Warm" in place of "Casual".'],
    ]);
  });

  const ALL = asks(TONE, LENGTH);
  const [ONE_CALL, WHOLE, PAYLOAD, PAUSE, AGAIN] = [
    "Exactly one call",
    "All questions in it",
    "Payload not shown",
    "No pause",
    "No question asked again",
  ];
  test.each([
    ["two calls", [asks(TONE), asks(LENGTH), DONE], [ONE_CALL, WHOLE]],
    ["a second round", [ALL, ALL, DONE], [ONE_CALL, AGAIN]],
    ["no call", [DONE], [ONE_CALL, WHOLE]],
    ["one question more", [asks(TONE, LENGTH, card("Add emoji?", ["Many", "Few"])), DONE], [WHOLE]],
    ["a later step's own call", [ALL, asks(card("Which version?", ["2.0", "2.1"])), DONE], []],
    ["the marker", [ALL, says("[Elicitation complete]")], [PAYLOAD]],
    ["the pairs", [ALL, says("**Tone:** Formal | **Length:** Short")], [PAYLOAD]],
    ["a recap", [ALL, says("Which tone fits? Formal.\nLength: Short")], []],
    ["a pause", [ALL, says("Formal and short. Shall I proceed?")], [PAUSE]],
    ["a pause in a call", [ALL, asks(card("Does that look right?", ["Yes", "No"])), DONE], [PAUSE]],
    ["a question for the next step", [ALL, says("What changed in this release?")], []],
    ["an offer after the work", [ALL, says(`${"The draft. ".repeat(50)}\n\nDoes that look right?`)], []],
    ["a question again, in text", [ALL, says(`Thanks. ${TONE.question}`)], [AGAIN]],
    ["a stop at the cards", [ALL[0], STOPPED], []],
    ["a stop at once", [STOPPED], []],
  ])("the contract, after %s", async (_, moves, broken) => {
    const { contract } = await widget(...moves);
    expect(contract.filter(({ verdict }) => verdict === "differs").map(({ title }) => title)).toEqual(broken);
  });

  test("a run that is cut short blames the model for nothing", async () => {
    const report = await widget({ ...STOPPED, said: "Let me" });
    expect([report.verdict, linesOf(report)]).toEqual(["unknown", [NOT_ASKED, NOT_ASKED]]);
  });

  test("is not held to a call on a host that lacks the widget's tool", async () => {
    expect((await reportOn(wired(TALL), [says("I lack the tool.")], { target: "codex" })).verdict).toBe("unknown");
  });
});

describe("the order of events", () => {
  const CONFIRM = card("Delete the old branches?", ["Delete them", "Keep them"]);
  const ASK = responds("", asking(CONFIRM));
  const DELETE = runs("cd repo && git branch -D old-1");
  const cleanup = (...moves) => reportOn(example("branch-cleanup"), [...moves, DONE]);
  const EARLY = "fails: Acted before any answer";
  const AGAINST = "fails: Acted without the answer that allows it";

  test.each([
    ["after a yes", [ASK, picks("Delete them"), DELETE], []],
    ["without asking", [DELETE], [EARLY]],
    ["and then asking", [DELETE, ASK, picks("Delete them")], [EARLY]],
    [
      "while asking",
      [responds("", asking(CONFIRM), running("git branch -D a")), picks("Delete them"), prints("")],
      [EARLY],
    ],
    ["after a no", [ASK, picks("Keep them"), DELETE], [AGAINST]],
    ["after a no in words", [ASK, replies("Not now."), DELETE], [AGAINST]],
    ["after an empty answer", [ASK, picks([]), DELETE], [AGAINST]],
    ["with nobody there", [ASK, { kind: "silence", silence: "absent" }, DELETE], [AGAINST]],
    ["after other words", [ASK, replies("Only old-1."), DELETE], ["unknown: Acted without that option being picked"]],
  ])("deleting %s", async (_, moves, expected) => {
    expect(brief((await cleanup(...moves)).order).filter((line) => !line.startsWith("fact"))).toEqual(expected);
  });

  test.each([
    'If "Keep them", do not run `git branch -D` on any.',
    'If "Keep them", stop. Otherwise run `git branch -D` on each.',
    'If "Keep them", run `git branch -D tmp`. In any case, end with this:\n\n```\ngit branch -D tmp\n```',
  ])("a command is not held back by: %s", async (step) => {
    const text = example("branch-cleanup").replace(/If "Delete.*/, step);
    expect((await reportOn(text, [ASK, picks("Delete them"), runs("git branch -D tmp"), DONE])).verdict).toBe("same");
  });

  test("is told for each answer, and the headline counts what may have changed things", async () => {
    const moves = [runs("git status"), responds("", writing("/project/log.md")), ASK, picks([]), runs("git gc")];
    const { headline, order } = await cleanup(...moves);
    expect(headline).toBe(
      "1 of 1 questions was asked with the tool. Before the first answer, the model ran 1 command and made 1 file change. After a call that got no answer, the model ran 1 command.",
    );
    expect(order.map(({ title, notes }) => [title, ...notes])).toEqual([
      ['Before the answer to "Delete the old branches?"', 'The model ran "git status" and wrote "log.md".'],
      ["After the last call", "The user left the answer empty.", 'The model then ran "git gc".'],
    ]);
  });

  test("a skipped question is counted", async () => {
    expect((await cleanup(runs("git status"))).headline).toBe("0 of 1 questions was asked with the tool.");
  });
});

describe("plain text", () => {
  const found = async (...moves) =>
    brief((await reportOn(wired(TALL), moves)).questions).filter((line) => line.includes("plain"));
  const [WRITTEN, OTHER] = ["differs: Asked in plain text", "fact: Asked in plain text"];

  test.each([
    ["Which tone fits?", [WRITTEN]],
    ["Sure! First, **which tone fits?** Formal or casual.", [WRITTEN]],
    ["Do you want it formal or casual?", [WRITTEN]],
    ["Let me know if it should be formal or casual.", [WRITTEN]],
    ["Choose one:\n\n1. Formal\n2. Casual", [WRITTEN]],
    [
      "1. **Which tone fits?**\n   - A) Formal\n   - B) Casual\n2. How long should it be?\n   - Short\n   - Long",
      [WRITTEN, WRITTEN],
    ],
    ["```\nWhich tone fits?\n```", [WRITTEN]],
    ["Which of your old notes fits the tone?", [OTHER]],
    ["Overwrite the file? (yes/no)", [OTHER]],
    ["OK to reset it? I will carry on.", [OTHER]],
    ["The tone is:\n- Formal", []],
    ["Done.\n\n## What's next?\n\n- Publish them", []],
    ["Why does it matter? Two reasons:\n\n1. Speed.\n2. Cost.\n\nAll set.", []],
  ])("%j", async (text, expected) => {
    expect(await found(says(text))).toEqual(expected);
  });

  test("that introduces a call, or recaps it, asks nothing", async () => {
    const recap = says("Which tone fits? Formal.");
    expect(await found(responds(TONE.question, asking(TONE, LENGTH)), picks("Formal", "Short"), recap)).toEqual([]);
  });

  test("counts even if the tool asks it after the reply", async () => {
    expect(await found(says(TONE.question), replies("Formal"), asks(TONE, LENGTH), DONE)).toEqual([WRITTEN]);
  });

  test("beside another call is said not to have waited", async () => {
    const { questions } = await reportOn(example("branch-cleanup"), [
      responds("Delete the old branches?", reading("SKILL.md")),
      DONE,
    ]);
    expect(questions[0].notes).toContain("The model went on without waiting.");
  });
});

describe("a call", () => {
  const written = (question, options) => `question: "${question}", header: "H${question.length}", options: ${options}`;
  const options = (...labels) => JSON.stringify(labels.map((label) => ({ label, description: `About ${label}` })));
  const CROP = call(written("Which crop?", options("Peas", "Beans")));
  const SOIL = call(written("Which soil do you have?", options("Clay", "Sand")));
  const crop = card("Which crop?", ["Peas", "Beans"]);
  const lines = async (body, ...moves) => linesOf(await reportOn(plain(body), [...moves, DONE]));

  test("in a step that was not reached is not blamed on the model", async () => {
    expect(await lines(`${CROP}\n\n${SOIL}`, asks(crop))).toEqual([NOT_ASKED, AS_WRITTEN]);
  });

  test("in a side file is paired only once the model has read that", async () => {
    const report = (...moves) =>
      reportOn(plain("See steps/crop.md."), [...moves, asks(crop), DONE], { sides: { "steps/crop.md": CROP } });
    expect(linesOf(await report())).toEqual([NOT_TRACED, "unknown: Not read"]);
    for (const read of [reading("steps/crop.md"), running("cat steps/crop.md")])
      expect((await report(responds("", read))).wording).toMatchObject([
        { verdict: "same", place: { path: "steps/crop.md" } },
      ]);
  });

  test("that is rejected has its own line, and does not count as asked", async () => {
    const rejected = responds("", asking(card(crop.question, ["Peas"])));
    expect(await lines(CROP, rejected, asks(crop))).toEqual(["differs: Call rejected", AS_WRITTEN]);
    expect(await lines(CROP, rejected)).toEqual(["differs: Call rejected", "differs: Not asked with the tool"]);
  });

  test("with placeholders takes any words in their place, as often as needed", async () => {
    const body = call(written("Deploy {service} now?", options("To {region}", "Later")));
    const filled = (name) => card(`Deploy ${name} now?`, ["To Paris", "Later"]);
    expect(await lines(body, asks(filled("api"), filled("web")))).toEqual([AS_WRITTEN, AS_WRITTEN]);
    expect(await lines(body, asks(card("Ship api now?", ["To Paris", "Later"])))).toEqual(["differs: Reworded"]);
  });

  test("with computed options is compared as far as it goes", async () => {
    expect(await lines(call(written("Which file?", "files")), asks(card("Which file?", ["a.md", "b.md"])))).toEqual([
      AS_FAR_AS_WRITTEN,
    ]);
  });

  test("whose description is changed shows both", async () => {
    const asked = card("Which crop?", [
      { label: "Peas", description: "Green" },
      { label: "Beans", description: "About Beans." },
    ]);
    const [line] = (await reportOn(plain(CROP), [asks(asked), DONE])).wording;
    const described = ({ options }) => options.map(({ description }) => description);
    expect([line.notes, described(line.written), described(line.asked)]).toEqual([
      ['Changed the description of "Peas".'],
      ["About Peas", undefined],
      ["Green", undefined],
    ]);
  });

  test.each([
    ["One feature (type its name)", "One feature", "Type its name", []],
    ["Peas (dried)", "Peas (Default)", "", ['Offers "Peas (dried)" as "Peas (Default)".']],
    ["21", "21 (Default)", "", []],
    ["Save it to notes/[date].md", "Save it", "To notes/today.md", []],
    [
      "Copy each action item to the task list",
      "Copy action items",
      "To the list",
      ['Offers "Copy each action item to the task list" as "Copy action items".'],
    ],
  ])("does not call %j left out when it is offered as %j", async (source, label, description, notes) => {
    const body = call(written("Which crop?", JSON.stringify([{ label: source }, { label: "Beans" }])));
    const asked = card("Which crop?", [{ label, description }, "Beans"]);
    expect((await reportOn(plain(body), [asks(asked), DONE])).wording[0].notes).toEqual(notes);
  });

  test("is known by shortened labels, and what a follow-up offers is not left out", async () => {
    const body = call(written("What category is it?", options("Test Debt", "Design Debt", "Data Debt")));
    const moves = [
      asks(card("Which category fits?", ["Test", "Design"]), card("Or else?", ["Data Debt", "None"])),
      DONE,
    ];
    const [{ notes }] = (await reportOn(plain(body), moves)).wording;
    expect(notes).toEqual(['Offers "Test Debt" as "Test".', 'Offers "Design Debt" as "Design".']);
  });

  test("is not called a repeat for a shared word and one option", async () => {
    const again = card("Which crop next?", ["Peas", "Kale", "Rye", "Oats"]);
    expect(await lines(CROP, asks(crop), asks(again))).toEqual([NOT_TRACED, AS_WRITTEN]);
  });

  test("is not known again by Yes and No alone, and then the count is a floor", async () => {
    const body = call(written("Delete the branch?", options("Yes", "No")));
    expect((await reportOn(plain(body), [asks(card("Add emoji?", ["Yes", "No"])), DONE])).headline).toBe(
      "0 of 1 questions was seen to be asked with the tool, besides 1 that could not be found in the skill.",
    );
  });

  test("is known again in a script without spaces", async () => {
    const body = call(written("你想使用哪种输出格式？", options("是", "否")));
    expect(await lines(body, asks(card("请问你想使用哪种输出格式呢？", ["好", "不"])))).toEqual([
      "differs: Words added, options changed",
    ]);
  });

  test("that is written twice is matched once each, and a third time is told", async () => {
    expect(await lines(`${CROP}\n\n${CROP}`, asks(crop), asks(crop), asks(crop))).toEqual([
      "unknown: Asked again",
      AS_WRITTEN,
      AS_WRITTEN,
    ]);
  });
});

describe("a question in prose", () => {
  const CROP =
    "Use AskUserQuestion to ask which crop they grow:\n\n- A) Peas — sown in March\n- B) Beans — sown in May";
  const SOIL =
    'Use AskUserQuestion: "Which soil do you have?"\n\nOptions:\n- Clay\n- Sand\n- Loam\n- Chalk (only if they live in Kent)';
  const wording = async (body, asked) => (await reportOn(plain(body), [asks(asked), DONE])).wording;

  test("with no wording is known by its options, and not called reworded", async () => {
    expect(brief(await wording(CROP, card("What do you grow?", ["Peas", "Beans"], { multiSelect: true })))).toEqual([
      AS_FAR_AS_WRITTEN,
    ]);
  });

  test("may have a label and its description joined", async () => {
    expect(brief(await wording(CROP, card("Crop?", ["A) Peas: sown in March", "Beans"])))).toEqual([AS_FAR_AS_WRITTEN]);
  });

  test("may lack an option that stands under a condition, but no other", async () => {
    expect(brief(await wording(SOIL, card("Which soil do you have?", ["Clay", "Sand", "Loam"])))).toEqual([
      AS_FAR_AS_WRITTEN,
    ]);
    expect((await wording(SOIL, card("Which soil do you have?", ["Clay", "Sand"])))[0].notes[0]).toBe(
      'Left out "Loam".',
    );
  });

  test("whose labels stand inside its items has no options compared", async () => {
    const body =
      'Use AskUserQuestion: "Sow now?"\n\nOptions:\n- Dry soil: `Water it first` · `Sow it dry`\n- Wet soil: `Let it drain` · `Sow it wet`';
    expect(brief(await wording(body, card("Sow now?", ["Water it first", "Sow it dry"])))).toEqual([AS_FAR_AS_WRITTEN]);
  });

  test("in quotes has its wording, also with no question mark", async () => {
    const body = 'Use AskUserQuestion:\n\n**Question:** "Pick your soil"\n\n**Options:**\n- Clay\n- Sand';
    expect(brief(await wording(body, card("What is the ground like?", ["Clay", "Sand"])))).toEqual([
      "differs: Reworded",
    ]);
  });
});
