import { describe, expect, test } from "vitest";
import { unreadOf } from "../../server/core/features/asks";
import { hover } from "../../server/core/features/hover";
import { markAsQuestion, markerFixes } from "../../server/core/features/markers";
import { whyReadOn } from "../../server/core/features/why-read";
import { check } from "../../server/core/lint/check";
import { SIGNALS } from "../../server/core/notations/prose/signals";
import { judgedAround } from "../../server/core/notations/read-questions";
import { applyEdits } from "../../server/core/text/edit";
import { fence, findings, plain, prefixed, read } from "../support/skills";

const USE = "Use AskUserQuestion:";
const FIVE = "- Peas\n- Kale\n- Leeks\n- Chard\n- Beets";
const STEPS = `Confirm with AskUserQuestion.\n\nThen dig.\n\n${FIVE}`;
const confidences = (text) => read(text).sets.map(({ confidence }) => confidence);
const lineOf = (text, words) => text.slice(0, text.indexOf(words)).split("\n").length - 1;

test.each(SIGNALS)("the example of $id shows it", ({ id, example }) => {
  const text = plain(example);
  expect(judgedAround(read(text), text.length - 1).flatMap(({ verdict }) => verdict.signals)).toContain(id);
});

describe("markers", () => {
  function marked(text, title) {
    const fix = markerFixes(read(text), text.indexOf("Kale")).find((each) => each.title === title);
    expect(fix, title).toBeDefined();
    return applyEdits(text, fix.edits);
  }

  test.each([
    `${USE}\n${FIVE}`,
    `${USE}\n- Options:\n${prefixed(FIVE, "  ")}`,
    prefixed(`${USE}\n${FIVE}`, "> "),
    `${USE}\n\n${fence(`Which?\n${FIVE}`)}`,
    `${USE}\n\n| Option | Sown |\n|-|-|\n| Peas | May |\n| Kale | June |`,
    `1. Dig.\n2. ${USE} "Peas" / "Kale"\n3. Sow.`,
    `${USE}\r\n\r\nWhich?\r\nA) Peas\r\nB) Kale\r`,
  ])("turn %j off and on, and change no other line", (body) => {
    const off = marked(plain(body), "Mark as not a question");
    const on = marked(off, "Mark as a question");
    expect([confidences(off), unreadOf(read(off)), confidences(on)]).toEqual([[], [], ["declared"]]);
    expect(on.replace(/^.*<!-- skill-intake-question -->\r?\n/m, "")).toBe(plain(body));
  });

  test("make a place that was not read a question, from the tool's name", () => {
    const text = plain(STEPS);
    const [name] = read(text).unread;
    const after = applyEdits(text, markAsQuestion(read(text), name.start));
    expect([findings(after), read(after).unread]).toEqual([["too-many-options «- Beets»"], []]);
  });

  test("may name a tool where none is in scope", () => {
    const { sets } = read(plain(`<!-- skill-intake-question request_user_input -->\n${FIVE}`));
    expect(sets.map(({ host }) => host.name)).toEqual(["Codex"]);
  });

  test("are not offered on a list that has nothing to do with asking", () => {
    const text = plain(`Crops:\n${FIVE}`);
    expect([markerFixes(read(text), text.indexOf("Kale")), hover(read(text), text.indexOf("Kale"))]).toEqual([
      [],
      undefined,
    ]);
  });
});

test.each([
  [
    `${USE}\nOptions:\n${FIVE}`,
    "Leeks",
    /^Read as a question for `AskUserQuestion` with 5 options \(sure\).*calls them options \(\+5\)/s,
  ],
  [STEPS, "Leeks", /^Not read as a question: 5 items from line 10\..*moved on.*skill-intake-question/s],
  [`"Which?"\n${FIVE}`, "Leeks", /because no question tool is named for it/],
  [`Never use AskUserQuestion:\n${FIVE}`, "Leeks", /ruled out here \(rules it out\)/],
  [`<!-- skill-intake-not-question -->\n${FIVE}`, "Leeks", /because of the marker on line 6/],
  ["Ask for a name with AskUserQuestion.", "AskUser", /^No question was read here/],
])("%j is explained at %s, on its line and in a hover", (body, words, expected) => {
  const text = plain(body);
  const document = read(text);
  expect(whyReadOn(document, lineOf(text, words))).toMatch(expected);
  if (!body.startsWith("Never")) expect(hover(document, text.indexOf(words) + 1).markdown).toMatch(expected);
});

test("a place is unread only if it tells the model to ask, and yields no question", () => {
  const body = `AskUserQuestion is a tool.\n\n## A\n\nAsk for a name with AskUserQuestion.\n\n## B\n\n${USE}\n${FIVE}`;
  expect(unreadOf(read(plain(body)))).toEqual([{ line: 10, tool: "AskUserQuestion" }]);
});

test.each([
  [`${USE}\n- Peas\n- Kale\n- Leeks\n- Chard\n- Other (type it)`, ["redundant-other «Other (type it)»"]],
  [`${USE}\n- Peas\n- Kale\n- その他`, ["redundant-other «その他»"]],
  [`${USE}\n- Keep it\n- Other`, []],
  [`${USE}\n- Peas\n- Kale\n- Other greens`, []],
  ["Use ask_user_input_v0:\n- Peas\n- Kale\n- Other", []],
])("a written Other in %j gives %j", (body, expected) => {
  expect(findings(plain(body))).toEqual(expected);
});

test.each([
  '"Which crop?"\n\n- A) Peas\n- B) Kale',
  '1. Dig.\n2. "Which crop?"\n   - A) Peas\n   - B) Kale',
  `Ask the user:\n\n${fence("Which crop?\n[1] Peas\n[2] Kale")}`,
  "> Which crop?\n> A) Peas\n> B) Kale",
])("naming the tool for the menu %j makes it a question", (body) => {
  const text = plain(body);
  const [finding, ...others] = check(read(text));
  expect([finding.rule, others]).toEqual(["menu-without-tool", []]);
  const after = applyEdits(text, finding.fixes()[0].edits);
  expect([findings(after), confidences(after)]).toEqual([[], ["sure"]]);
});

test("a menu's own order to ask gets the tool's name, and no second order", () => {
  const text = plain('1. Ask the user: "Which crop?"\n   - A) Peas\n   - B) Kale');
  const after = applyEdits(text, check(read(text))[0].fixes()[0].edits);
  expect([after, confidences(after)]).toEqual([text.replace("user:", "user with `AskUserQuestion`:"), ["sure"]]);
});
