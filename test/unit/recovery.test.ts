import { describe, expect, test } from "vitest";
import { testSkill } from "../../server/core/intake/skill-test";
import { check } from "../../server/core/lint/check";
import {
  afterFix,
  block,
  fence,
  findings,
  fixed,
  keysIn,
  plain,
  prefixed,
  question,
  read,
  rulesIn,
  SECOND,
  STEP_ZERO,
  TALL,
  wired,
} from "../support/skills";

const LAYOUTS = { tall: TALL, "one line each": block({}, SECOND) };
const PLACES = { bare: (code) => code, fenced: (code) => fence(code) };

describe.each(Object.keys(LAYOUTS).flatMap((layout) => Object.keys(PLACES).map((place) => [layout, place])))(
  "%s, %s",
  (layout, place) => {
    const code = LAYOUTS[layout];
    const marks = [...code.matchAll(/[{}[\]:,"]/g)].map(({ index }) => index);
    const document = (text) => wired(PLACES[place](text));
    const errors = marks.flatMap((index) => [
      code.slice(0, index) + code.slice(index + 1),
      code.slice(0, index + 1) + code.slice(index),
    ]);

    test("any mark left out or doubled gives one finding, and both questions are read", () => {
      const wrong = errors.filter(
        (text) => rulesIn(document(text)).length !== 1 || keysIn(document(text)).length !== 2,
      );
      expect(wrong.map((text) => [text, findings(document(text))])).toEqual([]);
    });

    test("where --fix mends a mistake, it restores the original", () => {
      const withoutSpace = (text) => text.replace(/\s/g, "");
      const mended = errors.map(document).filter((text) => fixed(text) !== text);
      expect(mended.length).toBeGreaterThan(marks.length / 2);
      expect(
        mended.map((text) => fixed(text)).filter((text) => withoutSpace(text) !== withoutSpace(document(code))),
      ).toEqual([]);
    });

    test("while a question is typed between two others, they stay whole and it has one finding at most", () => {
      const typed = question({ key: '"Voice"', question: '"Whose voice?"' });
      const at = code.indexOf("},\n") + 3;
      for (let length = 1; length < typed.length; length++) {
        const text = document(`${code.slice(0, at)}  ${typed.slice(0, length)}\n${code.slice(at)}`);
        expect([keysIn(text)[0], keysIn(text).at(-1)], typed.slice(0, length)).toEqual(["Tone", "Length"]);
        expect(findings(text), typed.slice(0, length)).toHaveLength(1);
      }
    });
  },
);

test.each([
  [`{ key: "Tone", question: 'What's the tone?', type: "single_select", options: ["A", "B"] }`, "syntax-error «'»"],
  [
    `{ key: "Tone", question: "Is it "formal", or not?", type: "single_select", options: ["A", "B"] }`,
    'syntax-error «"»',
  ],
  [
    `{ key: "Tone", question: "Which tone\n fits?", type: "single_select", options: ["A", "B"] }`,
    'syntax-error «"Which tone\n fits?"»',
  ],
  [`{ key = "Tone", question: "Which?", type: "single_select", options: ["A", "B"] }`, "syntax-error «=»"],
  [`{ key: "Tone"; question: "Which?", type: "single_select", options: ["A", "B"] }`, "syntax-error «;»"],
  [`{ key: "Tone", question: "Which?", type: "single_select", options: "A", "B" }`, "syntax-error «:»"],
  [`{ key: "Tone”, question: ‘What’s “best”?’, type: “single_select”, options: [„A“, «B»] }`, 'curly-quotes «"Tone”»'],
  [`/* later\n${question()}`, "syntax-error «/*»"],
])("%s", (object, expected) => {
  expect(findings(wired(`QUESTIONS = [\n${object},\n${question(SECOND)}\n]`))).toEqual([expected]);
});

test("an unclosed bare block does not swallow the prose after it", () => {
  const text = plain(`${TALL.slice(0, -2)}\n\n${STEP_ZERO}\n\n## Step 0: again\n\nUse answers["Nope"], it's {fine}.`);
  expect(rulesIn(text)).toEqual(["syntax-error", "repeated-step-zero", "unknown-answer-key"]);
  expect(fixed(text)).toContain(`${TALL}\n\n## STEP 0`);
});

test.each([
  ["key:      ", "key;      "],
  ['"Tone",', '"Tone".'],
  ["},", "}."],
  ['"Formal", ', '"Formal"、 '],
  ["key:", "key："],
  ['"Tone"', `"Tone'`],
  ['"Tone"', '"Tone""'],
  ['"Tone"', 'Tone"'],
  ['"Formal",', '"Formal,"'],
  ['"Casual"]', '"Casual"}'],
  ["  {", "  ["],
  ["  }", "  )"],
  ["QUESTIONS =", "QUESTIONS =="],
])("%j typed as %j is one finding, and its fix restores the text", (right, wrong) => {
  const document = (code) => wired(`${code}\n\nanswers["Tone"] == "Formal", answers["Length"]`);
  expect(rulesIn(document(TALL.replace(right, wrong)))).toEqual(["syntax-error"]);
  expect(afterFix(document(TALL.replace(right, wrong)), "syntax-error")).toBe(document(TALL));
});

test.each([
  block({ options: '{"A", "B"}' }, SECOND),
  block({ options: String.raw`["C:\", "D:\"]` }, SECOND),
  TALL.replace("[", "(").replace(/\]$/, ")"),
  TALL.replace("[", "{").replace(/\]$/, "}"),
])("%s is one finding, which --fix leaves to the author", (code) => {
  expect([rulesIn(wired(code)), keysIn(wired(code)), fixed(wired(code))]).toEqual([
    ["syntax-error"],
    ["Tone", "Length"],
    wired(code),
  ]);
});

test("an unclosed string is closed after its whole sentence", () => {
  const sentence = `"This, 'that' or both?`;
  expect(fixed(wired(block({ question: sentence })))).toBe(wired(block({ question: `${sentence}"` })));
});

test("a question may be commented out the Markdown way, and a comment may follow the =", () => {
  const code = `QUESTIONS = // asked first\n[\n  <!-- ${question()}, -->\n  ${question(SECOND)}\n]`;
  expect([rulesIn(wired(code)), keysIn(wired(code))]).toEqual([[], ["Length"]]);
});

test("odd indentation is no fault where the brackets are right", () => {
  const code = `QUESTIONS = [\n    { key: "Tone", options: [\n"A",\n\n"B"\n],\nquestion: "Which?", type: "single_select"\n}]`;
  expect(findings(wired(code))).toEqual([]);
});

test("a stray bracket that swallows the rest of a question leaves nothing for --fix to add", () => {
  const text = wired(block({ key: '( "Tone"' }, SECOND));
  expect([rulesIn(text), keysIn(text).at(-1), fixed(text)]).toEqual([["syntax-error"], "Length", text]);
});

test.each([
  [{ options: `['Don''t ask', "B"]` }, { options: String.raw`['Don\'t ask', "B"]` }],
  [{ options: '["The ""Pro"" plan", "B"]' }, { options: String.raw`["The \"Pro\" plan", "B"]` }],
  [{ question: "'What''s the tone?'" }, { question: String.raw`'What\'s the tone?'` }],
  [{ question: '"Which tone "\n    "fits?"' }, {}],
  [{ options: '["Formal and "\n    "stiff", "B"]' }, { options: '["Formal and stiff", "B"]' }],
  [{ question: '""Note: which tone?"' }, { question: '"Note: which tone?"' }],
  [{ question: '"Say "Note: hi" first?"' }, { question: String.raw`"Say \"Note: hi\" first?"` }],
  [{ options: '["A""B"]' }, { options: '["A","B"]' }],
  [{ options: '[Notes, no code", "B"]' }, { options: '["Notes, no code", "B"]' }],
  [{ options: String.raw`["C:\", "B"]` }, { options: String.raw`["C:\\", "B"]` }],
  [{ options: String.raw`["src\new", "B"]` }, { options: String.raw`["src\\new", "B"]` }],
])("%j can be read two ways: it is one finding, and only the author may apply its fix", (typed, meant) => {
  const text = wired(block(typed, SECOND));
  expect([rulesIn(text).length, fixed(text, ["safe", "unsafe"])]).toEqual([1, text]);
  expect(afterFix(text, rulesIn(text)[0])).toBe(wired(block(meant, SECOND)));
});

test.each([
  [TALL, "  },\n  {\n", ""],
  [block({}, SECOND), " },\n  { ", ",\n  "],
  [block({}, SECOND), " },\n  { ", "\n  "],
])("two questions that run together are one finding, and are told apart (%#)", (code, from, to) => {
  const text = wired(code.replace(from, to));
  expect([rulesIn(text), keysIn(text), fixed(text)]).toEqual([["syntax-error"], ["Tone", "Length"], text]);
  expect(afterFix(text, "syntax-error")).toBe(wired(code));
});

test.each(["...", "a note on length"])("%j between questions is one finding, and no missing comma", (words) => {
  expect(findings(wired(TALL.replace("},\n", `},\n  ${words}\n`)))).toEqual([`wrong-value-type «${words}»`]);
});

test.each([
  [{ options: "[「正式」、「随意」]" }, "syntax-error"],
  [{ question: '「正式」にしますか？"' }, "syntax-error"],
  [{ options: '[“Pro” plan", "Free"]' }, "curly-quotes"],
])("in %j the quotation marks may be text, so --fix keeps them", (changes, rule) => {
  const text = wired(block(changes));
  expect([rulesIn(text), fixed(text)]).toEqual([[rule], text]);
});

test("a comment may stand before a block on its line", () => {
  expect(keysIn(wired(`/* intake */ ${TALL}`))).toEqual(["Tone", "Length"]);
});

test.each(["/* v2 */", "<!-- v2 -->"])("%s may stand between = and [", (comment) => {
  const text = wired(TALL.replace("=", `= ${comment}`));
  expect([rulesIn(text), keysIn(text)]).toEqual([[], ["Tone", "Length"]]);
});

test("words after a label's closing quote are not called a missing comma", () => {
  const found = check(read(wired(block({ options: '["A", "B" (recommended), "C"]' }))));
  expect(found.map(({ message }) => message)).toEqual([expect.stringContaining("outside the quotes")]);
});

test("a field that touches the value before it is still a field", () => {
  const text = wired(block({}).replace(", question", "Question"));
  expect([rulesIn(text), rulesIn(fixed(text))]).toEqual([["syntax-error", "unknown-field"], []]);
});

describe("a list that is closed too early is one finding, on that bracket, and its fix restores the text", () => {
  const THREE = TALL.replace('"Casual"]', '"Casual", "Plain"]');
  test.each([
    ['"Casual", "Plain"]', '"Casual"], "Plain"]'],
    ['"Casual", "Plain"]', '"Casual"], "Plain"'],
    ['"Casual", "Plain"]', '"Casual"] "Plain"'],
    ['"Formal", "Casual", "Plain"]', ']"Formal", "Casual", "Plain"'],
    ["  },\n", "  }\n]\n"],
    ["  },\n", "  }\n],\n"],
    [/ {2}\},\n(.*)\n\]$/s, "  }\n]\n$1"],
  ])("%s typed as %j", (right, wrong) => {
    const text = wired(THREE.replace(right, wrong));
    expect([findings(text), keysIn(text), fixed(text)]).toEqual([["syntax-error «]»"], ["Tone", "Length"], text]);
    expect(afterFix(text, "syntax-error")).toBe(wired(THREE));
  });
});

test.each([
  [{ type: "", options: '["A", "B"], "ty"' }, 'syntax-error «"ty"»'],
  [{ type: "", options: '["A", "B"], "single_select"' }, 'syntax-error «"single_select"»'],
  [{ options: '[["A", "B"], "C"]' }, 'wrong-value-type «["A", "B"]»'],
])("in %j no list is closed too early", (changes, finding) => {
  expect(findings(wired(block(changes)))).toEqual([finding]);
});

test.each(["]", "]]", "\n]"])("%j after the block's end fails its test, and --fix removes it", (extra) => {
  const text = wired(TALL + extra);
  expect([rulesIn(text), testSkill(read(text)).status, fixed(text)]).toEqual([["syntax-error"], "failed", wired(TALL)]);
});

test.each([
  `Declare them [as in QUESTIONS = [${question()}]] first.`,
  `[Inline data:\n${TALL}]`,
  fence(`const steps = [\n${"  prepare(),\n".repeat(60)}${prefixed(TALL, "  ")}\n]`),
])("a bracket that closes something around the block is no fault (%#)", (body) => {
  expect(findings(wired(body))).toEqual([]);
});

describe("a word processor's dash in place of --", () => {
  const commented = (dash) =>
    TALL.replace('"Tone",', `"Tone", ${dash} the user's word, in short`)
      .replace('"Casual"]', `"Casual"] ${dash} 2–4 labels`)
      .replace("},", `}, ${dash}note: asked first`);

  test.each(["–", "—"])("%s is one finding for the block, which hides no other and which --fix mends", (dash) => {
    const text = wired(commented(dash).replace('"Formal", ', ""));
    expect(rulesIn(text)).toEqual(["syntax-error", "too-few-options"]);
    expect(fixed(wired(commented(dash)))).toBe(wired(commented("--")));
  });

  test.each([
    ["},\n", "},\n  ¦ a note\n"],
    ['"Formal", ', '"Formal", ¦ stiff\n'],
  ])("where it may be content, it is left to the quick-fix (%#)", (from, to) => {
    const [text, meant] = ["—", "--"].map((dash) => wired(TALL.replace(from, to.replace("¦", dash))));
    expect([fixed(text, ["safe", "unsafe"]), afterFix(text, "syntax-error")]).toEqual([text, meant]);
  });

  test("on the block's last line, where it may be a bullet, it is one finding on its words", () => {
    const text = wired(TALL.replace(/\]$/, "  – a note on length\n]"));
    expect(findings(text)).toEqual(["wrong-value-type «– a note on length»"]);
  });

  test.each([
    { options: "[\n    – Formal\n    – Casual\n  ]" },
    { options: '[\n    "Fast" — no checks,\n    "Slow"\n  ]' },
    { options: '["Fast" — no checks, "Slow"]' },
    { question: "Which tone — if any?" },
    { options: '[\n    "Mild", "Cold", –20 °C\n  ]' },
    { options: '[\n    "Fast" — no checks\n    "Slow" — all checks\n  ]' },
    { options: "[\n    – Formal\n    – Casual\n\n  ]" },
  ])("%j holds no comment", (changes) => {
    const text = wired(block(changes));
    expect([read(text).blocks[0].comments, fixed(text)]).toEqual([[], text]);
  });
});

test("the second of two questions that run together is still checked", () => {
  const code = block({}, { ...SECOND, type: '"multi_select"', options: '["Short"]' }).replace(" },\n  { ", ",\n  ");
  expect(rulesIn(wired(code))).toEqual(["syntax-error", "unsupported-type", "too-few-options"]);
});

test.each([
  TALL.replace('["Formal", "Casual"]', '{"Formal", "Casual"}'),
  TALL.replace("[", "(").replace(/\]$/, ")"),
  TALL.replace("[", "{").replace(/\]$/, "}"),
])("one fix mends both brackets of a list (%#)", (code) => {
  expect(afterFix(wired(code), "syntax-error")).toBe(wired(TALL));
});

test("a divider between questions is one finding, which --fix leaves", () => {
  const text = wired(TALL.replace("},\n", "},\n  ==========\n"));
  expect([findings(text), fixed(text)]).toEqual([["syntax-error «==========»"], text]);
});

describe.each(Object.keys(PLACES))("a merge conflict in a %s block", (place) => {
  const conflict = (ours, theirs, base = "") => `<<<<<<< HEAD\n${ours}\n${base}=======\n${theirs}\n>>>>>>> topic`;
  const line = '    key:      "Tone",';
  test.each([
    TALL.replace(line, conflict(line, '    key: "Voice",')),
    TALL.replace(line, conflict(line, '    key: "Voice",', '||||||| base\n    key: "Style",\n')),
    `QUESTIONS = [\n${conflict(`${question()},`, `${question({ options: '["A", "B"]' })},`)}\n${question(SECOND)}\n]`,
    `QUESTIONS = [\n${question()},\n${conflict(question(SECOND), "")}\n]`,
    `${TALL.slice(0, -2)}\n${conflict("", "]")}`,
    TALL.replace(line, `<<<<<<< HEAD\n${line}\n=======`),
  ])("is one finding, and --fix leaves it (%#)", (code) => {
    for (const text of [wired(PLACES[place](code)), wired(PLACES[place](code)).replaceAll("\n", "\r\n")]) {
      expect([findings(text), keysIn(text), fixed(text, ["safe", "unsafe"])]).toEqual([
        ["syntax-error «<<<<<<<»"],
        ["Tone", "Length"],
        text,
      ]);
    }
  });
});

test("a second block that holds only a conflict is not taken for an elided one", () => {
  const text = wired(`${TALL}\n\n${fence(`QUESTIONS = [\n<<<<<<< HEAD\n=======\n${question()}\n>>>>>>> topic\n]`)}`);
  expect(findings(text)).toContain("syntax-error «<<<<<<<»");
});
