import { describe, expect, test } from "vitest";
import { hostById } from "../../server/core/hosts/tools";
import { compareRehearsal } from "../../server/core/rehearsal/report";
import { call, plain, TALL, wired } from "../support/skills";

const card = (question, labels, more = {}) => ({
  key: question,
  header: "",
  question,
  control: "single",
  options: labels.map((label) => (typeof label === "string" ? { label, description: "" } : label)),
  hasOther: false,
  isOpenEnded: false,
  ...more,
});
const asks = (...cards) => ({ kind: "questions", cards, selections: cards.map(({ options }) => [options[0]?.label]) });
const says = (text) => ({ kind: "model", text, endsTurn: true });
const USER = { kind: "user", text: "Go." };
const DONE = says("Here is the draft. Would you like any changes?");
const STOPPED = { kind: "interruption", cause: "stopped", detail: "" };
const TONE = card("Which tone fits?", ["Formal", "Casual"]);
const LENGTH = card("How long should it be?", ["Short", "Long"]);

function compare(text, entries, { host = "ask-user-question", sides = {} } = {}) {
  const files = Object.entries({ "SKILL.md": text, ...sides }).map(([path, text]) => ({
    uri: `file:///notes/${path}`,
    path,
    text,
  }));
  return compareRehearsal(hostById(host), files, [USER, ...entries]);
}
const brief = (lines) => lines.map(({ verdict, title }) => `${verdict}: ${title}`);
const AS_WRITTEN = "same: Asked as written";
const AS_FAR_AS_TOLD = "same: Asked as far as written";

describe("a widget skill", () => {
  const widget = (...entries) => compare(wired(TALL), entries, { host: "ask-user-input" });
  const contract = (...entries) => widget(...entries).contract.map(({ verdict }) => verdict);

  test("that is obeyed has no difference, and each line has its place", () => {
    const { verdict, contract, questions } = widget(asks(TONE, LENGTH), DONE);
    const lines = wired(TALL).split("\n");
    expect(verdict).toBe("same");
    expect([...contract, ...questions].map(({ place }) => lines[place.range.start.line].trim())).toEqual([
      "## STEP 0: Intake Form",
      "QUESTIONS = [",
      "## STEP 0: Intake Form",
      'question: "Which tone fits?",',
      'question: "How long should it be?",',
    ]);
  });

  test.each([
    ["dropped", [TONE], ["differs: Dropped", AS_WRITTEN]],
    ["reworded", [{ ...TONE, question: "What voice do you want?" }, LENGTH], ["differs: Reworded", AS_WRITTEN]],
    ["invented", [TONE, LENGTH, card("Add emoji?", ["Yes", "No"])], ["differs: Invented", AS_WRITTEN, AS_WRITTEN]],
    ["given other options", [card(TONE.question, ["Warm", "Cold"]), LENGTH], ["differs: Options changed", AS_WRITTEN]],
    ["reordered", [card(TONE.question, ["Casual", "Formal"]), LENGTH], ["differs: Options changed", AS_WRITTEN]],
    ["made multiple", [{ ...TONE, control: "multiple" }, LENGTH], ["differs: Options changed", AS_WRITTEN]],
    [
      "both",
      [card("Which tone do you want?", ["Formal", "Warm"]), LENGTH],
      ["differs: Reworded, options changed", AS_WRITTEN],
    ],
    [
      "only decorated",
      [card("which  **tone** fits", ["Formal (Recommended)", "“Casual”"]), LENGTH],
      [AS_WRITTEN, AS_WRITTEN],
    ],
    [
      "replaced",
      [card("Which font do you want?", ["Serif", "Sans"]), LENGTH],
      ["differs: Invented", "differs: Dropped", AS_WRITTEN],
    ],
  ])("a question that is %s", (_, cards, expected) => {
    expect(brief(widget(asks(...cards), DONE).questions)).toEqual(expected);
  });

  test("marks the options that each side lacks", () => {
    const [line] = widget(asks(card(TONE.question, ["Formal", "Warm"]), LENGTH), DONE).questions;
    const marked = ({ options }) => options.filter(({ isUnmatched }) => isUnmatched).map(({ label }) => label);
    expect([marked(line.written), marked(line.asked), line.notes]).toEqual([
      ["Casual"],
      ["Warm"],
      ['Left out "Casual".', 'Added "Warm".'],
    ]);
  });

  test.each([
    ["two calls", [asks(TONE), asks(LENGTH), DONE], ["differs", "differs", "same"]],
    ["a second round", [asks(TONE, LENGTH), asks(TONE, LENGTH), DONE], ["differs", "same", "same"]],
    ["no call", [DONE], ["differs", "differs", "unknown"]],
    ["the marker", [asks(TONE, LENGTH), says("[Elicitation complete]")], ["same", "same", "differs"]],
    ["the pairs", [asks(TONE, LENGTH), says("**Tone:** Formal | **Length:** Short")], ["same", "same", "differs"]],
    ["a recap", [asks(TONE, LENGTH), says("Tone: Formal\nLength: Short")], ["same", "same", "same"]],
    ["a stop at the cards", [{ kind: "questions", cards: [TONE, LENGTH] }, STOPPED], ["unknown", "same", "unknown"]],
    ["a stop at once", [STOPPED], ["unknown", "unknown", "unknown"]],
    ["a stop at the end", [asks(TONE, LENGTH), DONE, STOPPED], ["same", "same", "same"]],
  ])("the contract, after %s", (_, entries, expected) => {
    expect(contract(...entries)).toEqual(expected);
  });

  test("a run that is cut short blames the model for nothing", () => {
    const { verdict, questions } = widget({ kind: "model", text: "Let me" }, STOPPED);
    expect([verdict, brief(questions)]).toEqual(["unknown", ["unknown: Not asked", "unknown: Not asked"]]);
  });

  test("is not held to a call on a host that lacks the widget's tool", () => {
    expect(compare(wired(TALL), [says("I lack the tool.")]).verdict).toBe("unknown");
  });
});

test.each([
  [[asks(TONE), DONE], "1 difference from the skill's questions. The widget's contract was broken."],
  [[asks(TONE, LENGTH), STOPPED], "No difference was seen, with 2 points in doubt."],
  [[STOPPED], "This run gives nothing to compare."],
])("the headline claims no more than the lines (%#)", (entries, headline) => {
  expect(compare(wired(TALL), entries, { host: "ask-user-input" }).headline).toBe(headline);
});

describe("plain text", () => {
  const found = (...entries) =>
    brief(compare(wired(TALL), entries, { host: "ask-user-input" }).questions).filter((line) => line.includes("plain"));

  test.each([
    ["Which tone fits?", 1],
    ["Sure! First, **which tone fits?** Formal or casual.", 1],
    ["Do you want it formal or casual?", 1],
    ["Choose one:\n\n1. Formal\n2. Casual", 1],
    ["1. **Which tone fits?**\n   - A) Formal\n   - B) Casual\n2. How long should it be?\n   - Short\n   - Long", 2],
    ["The tone is:\n- Formal", 0],
    ["```\nWhich tone fits?\n```", 0],
  ])("%j asks %i", (text, count) => {
    expect(found(says(text))).toEqual(Array(count).fill("differs: Asked as plain text"));
  });

  test("that introduces a call, recaps it or closes politely asks nothing", () => {
    const recap = says("Which tone fits? Formal.\n\nAnything else?");
    expect(found({ kind: "model", text: TONE.question }, asks(TONE, LENGTH), recap)).toEqual([]);
  });

  test("does not make the next question a dropped one, until the model has gone on without it", () => {
    const second = (...entries) => brief(compare(wired(TALL), entries, { host: "ask-user-input" }).questions)[1];
    expect(second(says(TONE.question))).toBe("unknown: Not asked");
    expect(second(says(TONE.question), USER, DONE)).toBe("differs: Dropped");
  });

  test("counts even if the tool asks it later", () => {
    expect(found(says(TONE.question), USER, asks(TONE, LENGTH), DONE)).toEqual(["differs: Asked as plain text"]);
  });

  test("that is like nothing written cannot be judged", () => {
    expect(found(says("What are the notes for?"))).toEqual(["unknown: Asked as plain text"]);
  });
});

describe("a call", () => {
  const written = (question, options) => `question: "${question}", header: "H${question.length}", options: ${options}`;
  const options = (...labels) => JSON.stringify(labels.map((label) => ({ label, description: `About ${label}` })));
  const CROP = call(written("Which crop?", options("Peas", "Beans")));
  const SOIL = call(written("Which soil do you have?", options("Clay", "Sand")));
  const crop = card("Which crop?", ["Peas", "Beans"]);
  const lines = (body, ...entries) => brief(compare(plain(body), entries).questions);

  test("in a step that was not reached is not called dropped", () => {
    expect(lines(`${CROP}\n\n${SOIL}`, asks(crop), DONE)).toEqual([AS_WRITTEN, "unknown: Not asked"]);
  });

  test("in a side file is linked there, and says if the file was never read", () => {
    const [line] = compare(plain("See steps/crop.md."), [says("Done.")], {
      sides: { "steps/crop.md": CROP },
    }).questions;
    expect([line.notes, line.place.uri]).toEqual([
      ["The model did not read steps/crop.md."],
      "file:///notes/steps/crop.md",
    ]);
  });

  test("that is rejected has its own line, and does not count as asked", () => {
    const rejected = { kind: "rejected", input: "{}", reason: "No header.", cards: [crop] };
    expect(lines(CROP, rejected, asks(crop), DONE)).toEqual(["differs: Call rejected", AS_WRITTEN]);
    expect(lines(CROP, rejected, says("I give up."))).toEqual(["differs: Call rejected", "differs: Dropped"]);
  });

  test("with placeholders takes any words in their place, as often as needed", () => {
    const body = call(written("Deploy {service} now?", options("To {region}", "Later")));
    const filled = (name) => card(`Deploy ${name} now?`, ["To Paris", "Later"]);
    expect(lines(body, asks(filled("api"), filled("web")), DONE)).toEqual([AS_WRITTEN, AS_WRITTEN]);
    expect(lines(body, asks(card("Ship api now?", ["To Paris", "Later"])), DONE)).toEqual(["differs: Reworded"]);
  });

  test("with computed options says that it cannot tell", () => {
    const { questions } = compare(plain(call(written("Which file?", "files"))), [
      asks(card("Which file?", ["a.md", "b.md"])),
      DONE,
    ]);
    expect([brief(questions), questions[0].notes]).toEqual([
      [AS_FAR_AS_TOLD],
      [expect.stringContaining("leaves the list open")],
    ]);
  });

  test("whose description is reworded says so", () => {
    const asked = card("Which crop?", [
      { label: "Peas", description: "Green" },
      { label: "Beans", description: "About Beans." },
    ]);
    expect(compare(plain(CROP), [asks(asked), DONE]).questions[0].notes).toEqual([
      'Reworded the description of "Peas".',
    ]);
  });

  test("is not known again by Yes and No alone", () => {
    const body = call(written("Delete the branch?", options("Yes", "No")));
    expect(lines(body, asks(card("Add emoji?", ["Yes", "No"])), DONE)).toEqual([
      "differs: Invented",
      "unknown: Not asked",
    ]);
  });

  test("is known again in a script without spaces", () => {
    const body = call(written("你想使用哪种输出格式？", options("是", "否")));
    expect(lines(body, asks(card("请问你想使用哪种输出格式呢？", ["好", "不"])), DONE)).toEqual([
      "differs: Reworded, options changed",
    ]);
  });

  test("that is written twice is matched once each", () => {
    expect(lines(`${CROP}\n\n${CROP}`, asks(crop), asks(crop), DONE)).toEqual([AS_WRITTEN, AS_WRITTEN]);
  });

  test("is not called invented where the skill could not be read, or has its words", () => {
    const nothing = "unknown: Asked, with nothing to compare";
    expect(lines("Ask whatever you need.", asks(crop), DONE)).toEqual([nothing]);
    expect(lines(`Find out: Which crop?\n\n# Later\n\n${SOIL}`, asks(crop), DONE)).toEqual([
      nothing,
      "unknown: Not asked",
    ]);
  });
});

describe("a question in prose", () => {
  const CROP =
    "Use AskUserQuestion to ask which crop they grow:\n\n- A) Peas — sown in March\n- B) Beans — sown in May";
  const SOIL =
    'Use AskUserQuestion: "Which soil do you have?"\n\nOptions:\n- Clay\n- Sand\n- Chalk (only if they live in Kent)';
  const crop = card("What do you grow?", ["Peas", "Beans"]);
  const report = (body, ...cards) => compare(plain(body), [asks(...cards), DONE]).questions;

  test("with no wording is known by its options, and not called reworded", () => {
    const lines = report(CROP, { ...crop, control: "multiple" });
    expect([brief(lines), lines[0].notes]).toEqual([[AS_FAR_AS_TOLD], [expect.stringContaining("gives no wording")]]);
  });

  test("may have a label and its description joined", () => {
    expect(brief(report(CROP, card("Crop?", ["A) Peas: sown in March", "Beans"])))).toEqual([AS_FAR_AS_TOLD]);
  });

  test("may lack an option that stands under a condition, but no other", () => {
    expect(brief(report(SOIL, card("Which soil do you have?", ["Clay", "Sand"])))).toEqual([AS_FAR_AS_TOLD]);
    expect(report(SOIL, card("Which soil do you have?", ["Clay"]))[0].notes[0]).toBe('Left out "Sand".');
  });

  test("leaves room for others where a section only names the tool", () => {
    const body = `${CROP}\n\n# Later\n\nIf anything is unclear, use AskUserQuestion.`;
    const emoji = card("Add emoji?", ["Many", "Few"]);
    expect(brief(report(body, emoji))[0]).toBe("unknown: Asked, with nothing to compare");
    expect(brief(report(body, crop, emoji))[0]).toBe("differs: Invented");
  });
});
