import { describe, expect, test } from "vitest";
import { rename } from "../../server/core/features/rename";
import { suppressionFixes } from "../../server/core/features/suppress";
import { check } from "../../server/core/lint/check";
import { applyEdits } from "../../server/core/text/edit";
import { block, fence, findings, fixed, plain, prefixed, read, rulesIn, TALL, wired } from "../support/skills";

const using = (prose) => findings(wired(`${block({})}\n\n${prose}`));

test.each([
  [`answers['Tone'] != 'Formal', answers["Tone"] === "{answer}", answers["<key>"], answers[key]`, []],
  ['reply.answers["Which?"] <!-- answers["Old"] -->', []],
  [fence('answers = {\n  "Tone": "...",\n  ...\n}'), []],
  [fence("[Elicitation complete]\nTone: <value> | ..."), []],
  [fence("[Elicitation complete]\nKey: Value | Key: Value"), []],
  ["Wait for [Elicitation complete]\nNote: then go on.", []],
  ["### [Elicitation complete]\nWhen it comes: go on.\n\n[Elicitation complete]\n\nNote: go on.", []],
  ['[Elicitation complete]\n**Tone**: <Formal | Casual>\n\nanswers["Tone"] != ""', []],
  ["Do NOT:\n\n- call ask_user_input_v0 directly", []],
  ['<!-- skill-intake-ignore unknown-answer-key -->\n- One\n- answers["Size"]', []],
  ["**[Elicitation complete]**\n**Tone: Casual**", []],
  ['"[Elicitation complete]\nTone: Casual"', []],
  ["[Elicitation complete]<br>\n`Tone`: _Casual_ <!-- an example -->", []],
  ["| Wrong | Right |\n| --- | --- |\n| Call ask_user_input_v0 | Load the widget |", []],
  [`${fence('AskUserQuestion({ question: "Ship it?", options: ["Yes", "No"] })')}\n\nanswers["Ship it?"]`, []],
  ["**[Elicitation complete]**\n**Tone: Warm**", ["unknown-answer-value «Warm»"]],
  ["| No. | Do |\n| --- | --- |\n| 2 | Call ask_user_input_v0 |", ["direct-tool-call «ask_user_input_v0»"]],
  ["- `[Elicitation complete]`\n- `Tone: Casual` | `Tone: Formal`.", []],
  ["- [Elicitation complete]\n- Note: then go on.", []],
  [`Wrong:\n\n${fence('ask_user_input_v0([{ question: "A?", options: ["B", "C"] }])')}`, []],
  [
    "[Elicitation complete]\n**Tone:** Warm | **Size:** Big",
    ["unknown-answer-value «Warm»", "unknown-answer-key «Size»"],
  ],
  ["To correct a mistake, call ask_user_input_v0.", ["direct-tool-call «ask_user_input_v0»"]],
  ["If the draft is wrong:\n\n1. Call ask_user_input_v0.", ["direct-tool-call «ask_user_input_v0»"]],
  ['answers["tone"]', ["unknown-answer-key «tone»"]],
  ['`answers["Tone"]` == "formal"', ["unknown-answer-value «formal»"]],
  ['answers = { Tone: "Warm", "Size": "Big" }', ["unknown-answer-value «Warm»", "unknown-answer-key «Size»"]],
  ["> [Elicitation complete]\n> Tone: Warm | Size: Big", ["unknown-answer-value «Warm»", "unknown-answer-key «Size»"]],
  ["The widget calls ask_user_input_v0 for you. Don't use `ask_user_input_v0`.", []],
  ["If it is not clear, use ask_user_input_v0.", ["direct-tool-call «ask_user_input_v0»"]],
  ["All questions go out in one call to `ask_user_input_v0`. That is a single call to ask_user_input_v0.", []],
  ...["Then make a call to", "Issue a call to", "For option A call", "In step one use"].map((lead) => [
    `${lead} ask_user_input_v0.`,
    ["direct-tool-call «ask_user_input_v0»"],
  ]),
  ...["{whatever the user has chosen}", "Big, Tone: Casual, Length: Short"].map((value) => [
    `[Elicitation complete]\nSize: ${value}`,
    ["unknown-answer-key «Size»"],
  ]),
  ['answers["Keys"], answers["Key"] == "C major"', ["unknown-answer-key «Keys»", "unknown-answer-key «Key»"]],
  ["[Elicitation complete]\nNote: never guess.", []],
  ["Wait for\n`[Elicitation complete]`\nbefore you go on: it holds every answer that\nyou need.", []],
  ["[Elicitation complete]\nSize: Very big", ["unknown-answer-key «Size»"]],
  ['Read each as `answers["key"]`, from `answers = { key: value }`.', []],
  ["## Step 0a\n\n## Step 0.1\n\n## Step 01", []],
  ["### **step 0** again", ["repeated-step-zero «## STEP 0: Intake Form»"]],
])("%s", (prose, expected) => {
  expect(using(prose)).toEqual(expected);
});

test.each(["`npm`", "__init__", "C*"])("the marks of the label %s are part of it in a payload", (label) => {
  const text = wired(`${block({ options: `["${label}", "B"]` })}\n\n[Elicitation complete]\nTone: ${label}`);
  expect([findings(text), read(text).references[0].value.value]).toEqual([[], label]);
});

test("a declared label is no sentence, however it ends", () => {
  const text = wired(`${block({ options: '["Go ahead.", "B"]' })}\n\n[Elicitation complete]\nSize: Go ahead.`);
  expect(findings(text)).toEqual(["unknown-answer-key «Size»"]);
});

test("a key is unused only where others are used, and plain words count as a use", () => {
  expect(findings(wired(`${TALL}\n\nUse answers["Tone"].`))).toEqual(['unused-answer «"Length"»']);
  expect(findings(wired(`${TALL}\n\nUse answers["Tone"] and the chosen length.`))).toEqual([]);
  expect(findings(wired(TALL))).toEqual([]);
});

describe("ignore comments", () => {
  const long = TALL.replace('"Long"', '"As long as it takes"').replace("},\n", "},\n\n");
  const ignore = (rules) => `<!-- skill-intake-ignore ${rules} -->`;

  test.each([
    [`${ignore("long-option -- the product's name")}\n${long}`, []],
    [`${ignore("")}\n\n${fence(long)}`, []],
    [`${long}\n\n<!-- skill-intake-ignore-file long-option -->`, []],
    [`${ignore("long-option")}\nA paragraph.\n\n${long}`, ["unused-suppression", "long-option"]],
    [`${ignore("long-option, vague-key")}\n${long}`, ["unused-suppression"]],
    [`${ignore("long-opton")}\n${long}`, ["unused-suppression", "long-option"]],
    [fence(long.replace("[\n", `[\n  ${ignore("long-option")}\n`)), []],
    [fence(TALL.replace("[\n", `[\n  ${ignore("long-option")}\n`)), ["unused-suppression"]],
    [`${fence(ignore("long-option"))}\n${long}`, ["long-option"]],
  ])("%j", (body, expected) => {
    expect(rulesIn(wired(body))).toEqual(expected);
  });

  test.each([
    long.replace('["Short",', '"Short",'),
    long.replace("QUESTIONS", "QUESTION"),
    long.replaceAll("options: ", "choices_:"),
    long.replace('["Short", "As long as it takes"]', '"Short, As long as it takes"'),
    fence('AskUserQuestion({ question: "Which?, options: ["A"'),
  ])("a comment is kept while a syntax error hides what it is for (%#)", (body) => {
    const text = wired(`${ignore("long-option")}\n${body}`);
    expect(rulesIn(text)).not.toContain("unused-suppression");
    expect(fixed(text)).toContain(ignore("long-option"));
  });

  test.each([
    ["> If asked:\n¦\nAlways test.", "> If asked:\n\nAlways test."],
    ["Title\r\n¦\r\n---", "Title\r\n\r\n---"],
    ["> One.\n> ¦\n> Two.", "> One.\n>\n> Two."],
    ["One.\n\n¦\nTwo.", "One.\n\nTwo."],
    ["One.\n¦\n\nTwo.", "One.\n\nTwo."],
    ["- One\n  ¦\n- Two", "- One\n- Two"],
    ["# One\n¦\nTwo.", "# One\nTwo."],
  ])("removing the comment from %j keeps its neighbours apart", (before, after) => {
    expect(fixed(plain(before.replace("¦", ignore("vague-key"))))).toBe(plain(after));
  });

  test("--fix removes only what is unused, and keeps a comment for a rule that is off", () => {
    expect(fixed(wired(`${ignore("vague-key long-option")}\n${long}`))).toBe(
      wired(`${ignore("long-option")}\n${long}`),
    );
    expect(fixed(wired(`${ignore("vague-key")}\n${TALL}`))).toBe(wired(TALL));
    expect(rulesIn(wired(`${ignore("long-option")}\n${long}`), { "long-option": "off" })).toEqual([]);
  });

  test.each([
    long,
    fence(long),
    prefixed(fence(long), "> "),
    `${TALL}\n\n- Use answers["Nope"].`,
    `${ignore("missing-field")}\n${long.replace(/ +type.*\n/, "")}`,
  ])("both quick-fixes hide the finding in %j", (body) => {
    const document = read(wired(body));
    const fixes = suppressionFixes(document, check(document)[0]);
    expect(fixes.map(({ edits }) => rulesIn(applyEdits(wired(body), edits)))).toEqual([[], []]);
  });
});

test.each(["Is the above-the-fold text final?", "Is the logo above the fold?"])("%j leans on nothing", (text) => {
  expect(rulesIn(wired(block({ question: `"${text}"` })))).toEqual([]);
});

test("a question about the above-mentioned leans on it", () => {
  expect(rulesIn(wired(block({ question: '"Which of the above-mentioned fits?"' })))).toEqual(["dependent-question"]);
});

test("a rename offers the mentions in any quotes, and in a bold lead-in", () => {
  const text = wired(`${block({})}\n\n**Tone:** «Tone», „Tone“ and 「Tone」, but no plain Tone.`);
  const [{ mentions }] = rename(read(text), text.indexOf("Tone"), "Voice");
  expect(applyEdits(text, mentions)).toContain("**Voice:** «Voice», „Voice“ and 「Voice」, but no plain Tone.");
});

test("a rename escapes a mention that is a string in code, and no other", () => {
  const text = wired(`${block({})}\n\nThe "Tone":\n\n${fence('answers.get("Tone")')}`);
  const [{ mentions }] = rename(read(text), text.indexOf("Tone"), 'My "voice"');
  expect(applyEdits(text, mentions)).toContain(`The "My "voice"":\n\n${fence('answers.get("My \\"voice\\"")')}`);
});

test.each(["...", "/* as above */", "<the questions above>"])(
  "QUESTIONS = [ %s ] beside the block is no second one",
  (gap) => {
    const elided = fence(`QUESTIONS = [ ${gap} ]`);
    expect([rulesIn(wired(`${TALL}\n\n${elided}`)), rulesIn(wired(`${elided}\n\n${TALL}`))]).toEqual([[], []]);
  },
);

test("an elided list is still a fault where it is the only one", () => {
  expect(rulesIn(wired("QUESTIONS = [ ... ]"))).toEqual(["wrong-value-type"]);
});

test("a second block is merged only if it holds nothing but questions", () => {
  const text = wired(`${TALL}\n\nQUESTIONS = [more]`);
  expect([rulesIn(text)[0], fixed(text, ["safe", "unsafe"])]).toEqual(["multiple-blocks", text]);
});

describe("a note after the example payload", () => {
  const withPayload = (code, line) => wired(`${code}\n\n${fence(`[Elicitation complete]\n${line}`)}`);

  test.each(["   -- one example", " // or: Long | Casual", " # sample", " ← the reply", " ..."])(
    "%j is no label",
    (note) => {
      expect(findings(withPayload(TALL, `Tone: Casual | Length: Short${note}`))).toEqual([]);
      expect(findings(withPayload(TALL, `Tone: Casual | Length: Shrot${note}`))).toEqual([
        "unknown-answer-value «Shrot»",
      ]);
    },
  );

  test.each([
    ["Tone: Casual | Length: {the # of words -- as chosen}", []],
    ["# of words: Short | Tnoe: Casual", ["unknown-answer-key", "unknown-answer-key"]],
    ["Tone: Casual -- easy | Length: Tiny", ["unknown-answer-value", "unknown-answer-value"]],
  ])("is not seen in %j", (line, rules) => {
    expect(rulesIn(withPayload(TALL, line))).toEqual(rules);
  });

  test("is told from a key or a label that holds the same marks", () => {
    const code = block({ key: '"# of pages"', options: '["One -- short", "More ..."]' });
    for (const label of ["One -- short", "More ..."]) {
      const [reference] = read(withPayload(code, `# of pages: ${label}`)).references;
      expect([reference.key.value, reference.value.value]).toEqual(["# of pages", label]);
    }
  });
});

test("a value of the second question with a repeated key adds no finding", () => {
  const text = wired(`${TALL.replace('"Length"', '"Tone"')}\n\nIf answers["Tone"] == "Short", be brief.`);
  expect(rulesIn(text)).toEqual(["duplicate-key"]);
});
