import { describe, expect, test } from "vitest";
import { isWritten } from "../../server/core/convert/convert";
import { convertInPlace, convertWhole } from "../../server/core/convert/in-place";
import { hostById, TOOLS } from "../../server/core/hosts/tools";
import { check } from "../../server/core/lint/check";
import { applyEdits } from "../../server/core/text/edit";
import {
  block,
  call,
  fence,
  inPlace,
  keysIn,
  plain,
  prefixed,
  read,
  readSide,
  rulesIn,
  TALL,
  wired,
} from "../support/skills";

const USE = "Use `AskUserQuestion`:";
const TWO = "- A) Peas\n- B) Kale";
const FIVE = `${TWO}\n- C) Leeks\n- D) Chard\n- E) Beets`;
const BODY = `${USE}\n- Prompt: "Which crop?"\n- Show the bed first\n- Options:\n  - A) Peas — early → build a trellis\n  - B) Kale — hardy\n\nIf B: net it.`;
const exact = (body) => inPlace(plain(body), "ask-user-question");
const labelsIn = (text) =>
  read(text).sets.flatMap((set) => set.questions.map(({ labels }) => labels.map(({ value }) => value)));
const faultsIn = (text) =>
  check(read(text))
    .filter(({ severity }) => severity === "error" || severity === "warning")
    .map(({ rule }) => rule);

describe("an exact call", () => {
  test("has the recommendation on the label", () => {
    const body = `${USE} "Which crop?"\n- \`Peas — a quick crop (Recommended)\`\n- \`Kale — a hardy crop\``;
    expect(exact(body)).toContain('{ label: "Peas (Recommended)", description: "a quick crop" }');
  });

  test("is refused where the options are a pattern to fill in", () => {
    const body = `${USE} "Which crop?"\n${["A", "B", "C"].map((mark) => `- ${mark}) Crop — why it suits`).join("\n")}`;
    expect(exact(`${body}\n- D) Nothing`)).toMatch(/^Refused: Some options are computed/);
  });

  test("takes the brackets off a description", () => {
    const body = `${USE} "Which crop?"\n- \`peas\` (a quick crop)\n- \`kale\` (a hardy crop)`;
    expect(exact(body)).toContain('description: "a quick crop"');
  });

  test.each([
    `${USE}\n\nA) Looks right\nB) Change them"`,
    `${USE}\n\n> Each AskUserQuestion answer is logged.\n> It stays here.\n>\n> A) Log them\n> B) Cancel`,
  ])("is refused where the options end a quotation that was not read: %j", (body) => {
    expect(exact(body)).toMatch(/^Refused: It is not clear which words/);
  });

  test("leaves no label of the options at the end of a sentence", () => {
    expect(exact(`${USE}\n\nList the beds (all of them). Options:\n${TWO}`)).toContain("(all of them).\n\n```js");
  });

  test("writes no second branch for an order that the option's branch gives", () => {
    const asked = `${USE} "Which crop?"\n- A) Peas\n- B) Kale — set \`bed_cover: net\`\n\nIf B: `;
    expect(exact(`${asked}run \`plan set bed_cover net\`.`).match(/bed_cover/g)).toHaveLength(1);
    expect(exact(`${asked}water it.`)).toContain('- If "B) Kale": set `bed_cover: net`');
  });

  test("is refused where a line adds to the text of the question", () => {
    expect(exact(BODY.replace("Show the bed first", 'In May, add: "(It is late.)"'))).toMatch(/^Refused: .*may add to/);
  });

  test("keeps all else that the author said, and the letters that branches go by", () => {
    const written = [
      "AskUserQuestion({",
      "  questions: [",
      "    {",
      '      question: "Which crop?",',
      '      header: "<header>",',
      "      multiSelect: false,",
      "      options: [",
      '        { label: "A) Peas", description: "early" },',
      '        { label: "B) Kale", description: "hardy" }',
      "      ]",
      "    }",
      "  ]",
      "})",
    ].join("\n");
    expect(exact(BODY)).toBe(
      plain(
        `${USE}\n- Show the bed first\n\n${fence(written, "js")}\n\n- If "A) Peas": build a trellis\n\nIf B: net it.`,
      ),
    );
  });

  test("has a tab stop for each text that nobody wrote, and no empty description", () => {
    const document = read(plain(`${USE}\n${TWO}`));
    const [{ edits, tabStops }] = convertInPlace(document, document.sets[0], hostById("ask-user-question")).files;
    const text = applyEdits(document.file.text, edits);
    expect(tabStops.map(({ start, end, number }) => [number, text.slice(start, end)])).toEqual([
      [1, "<question>"],
      [2, "<header>"],
    ]);
    expect([text.includes('description: "'), rulesIn(text)]).toEqual([false, []]);
  });

  test.each([
    `1. ${USE} "Which?"\n   - Options: Peas / Kale / Leeks / Chard / Beets\n2. Sow.`,
    `${USE} "Which?" (Peas / Kale / Leeks / Chard / Beets)`,
    `${USE}\n\n${fence(`Which?\n${FIVE}`)}\nThen sow.`,
    prefixed(`${USE}\n${FIVE}`, "> "),
    `${USE}\r\n${FIVE.replaceAll("\n", "\r\n")}\r`,
  ])("is sound for %j", (body) => {
    const text = exact(body);
    expect([labelsIn(text), rulesIn(text), read(text).sets.map(({ strictness }) => strictness)]).toEqual([
      [
        ["Peas", "Kale", "Leeks", "More options"],
        ["Chard", "Beets"],
      ],
      [],
      ["sketch", "sketch"],
    ]);
  });

  test.each([
    [`${USE}\n\n> It is\n> May.\n>\n> Sow?\n\n${TWO}`, String.raw`question: "It is May.\n\nSow?"`],
    [`${USE}\n${TWO}\n\nFor A, build a trellis. With B, buy a net.`, '{ label: "A) Peas" }'],
    [
      `${USE}\n- A) Peas (they need a tall trellis)\n- B) Kale\n\nIf A: sow.`,
      '"A) Peas", description: "they need a tall trellis"',
    ],
    [`${USE}\n- A) Peas (sown in the north bed)\n- B) Peas (sown in the south bed)`, '"Peas (sown in the south bed)"'],
    [`${USE}\n- A) Peas — mark Status: SOWN\n- B) Kale — hardy`, '```\n\n- If "Peas": mark Status: SOWN'],
    [`Use AskUserQuestion. Five options:\n${FIVE}`, "Four options:"],
    [
      `${USE} "どれにしますか？"\n- A) まめ\n- B) なす\n- C) ねぎ\n- D) いも\n- E) かぶ`,
      "`AskUserQuestion` で続けて質問する:",
    ],
    [`${USE}\n${TWO}\n\nThe default is the B variety.`, '{ label: "B) Kale" }'],
    [`Recommend [B] in the cold.\n\n${USE}\n- [A] Peas\n- [B] Kale`, '{ label: "[B] Kale" }'],
    [`${USE}\n${TWO}\n\nIn May, ${USE}\n- A) Leeks\n- B) Chard\n\nWith B, buy a net.`, '{ label: "B) Kale" }'],
    [`${USE}\n- A) Peas\n- B) Kale, as option A needs a trellis`, '{ label: "A) Peas" }'],
    [`${USE}\n- A) Peas — run \`~/bin/sow peas\`\n- B) Kale — hardy`, '- If "Peas": run `~/bin/sow peas`'],
    [`${USE}\n- A) Peas — run \`/sow\` next\n- B) Kale — hardy`, 'description: "run `/sow` next"'],
    [
      `${USE} "Which?"\nOptions:\n- "Peas" (route to /sow)\n- "Kale" (set next_crop to kale)`,
      '- If "Peas": route to /sow\n- If "Kale": set next_crop to kale',
    ],
    [`${USE}\n- A) **Peas** — return to step 1\n- B) **Kale** — hardy`, '```\n\n- If "Peas": return to step 1'],
    [`${USE} "Which?"\nOptions:\n- "One bed" (ask which one)\n- "All beds"`, '```\n\n- If "One bed": ask which one'],
    [`1. Use \`AskUserQuestion\` — "Which?"\n   Options: \`Peas\` / \`Kale\`\n2. Sow.`, `1. ${USE}\n\n   \`\`\`js`],
  ])("of %j holds %j", (body, expected) => {
    expect(exact(body)).toContain(expected);
  });

  test.each([
    [`${USE}\n- A) Peas\n- B) Kale (only if it is cold)`, "offered only sometimes"],
    [`${USE}\n\nOptions:\n- [Peas](crops/legumes.md)\n- Kale`, "no place for the words"],
    [`${USE} "Which?" Options: \`Peas\` / \`Kale\`. Then sow.`, "says more than the question"],
    ["## Bed\n\nAskUserQuestion is there.\n\n## Crop\n\nOptions:\n- A) Peas\n- B) Kale", "may not be a question"],
    [`${USE}\n\n> Which?\n>\n> A) Peas\n> B) Kale\n>\n> Both grow here.`, "is shown with the question"],
    [
      `Use AskUserQuestion with two tabs:\n- Tab "Crop" — "Which?"\n  Options: \`Peas\` / \`Kale\`\n- Tab "Bed" — free text`,
      "left behind",
    ],
    [`${USE}\n- **Summary:** "Which crop?"\n- Options:\n  - A) Peas\n  - B) Kale`, "says more than the question"],
    [`${USE}\n\n> ${"It is May. ".repeat(50)}Sow?\n\n${TWO}`, "too long"],
    [`Use AskUserQuestion or request_user_input:\n${TWO}`, "names several tools"],
    [`${USE} "Which?"\nOptions:\n- A) Peas, then go to step 4\n- B) Kale`, "words for the model"],
  ])("is refused for %j", (body, reason) => {
    expect(exact(body)).toMatch(new RegExp(`^Refused: .*${reason}`));
  });
});

describe("a widget question", () => {
  const headingsIn = (text) => text.match(/^#.*/gm);

  test("gives a skill a block and Step 0, and keeps the descriptions in the step", () => {
    const text = inPlace(plain(`## Step 1: Choose\n\n${BODY.replace("- Show the bed first\n", "")}`), "widget");
    expect([labelsIn(text), rulesIn(text)]).toEqual([[["A) Peas", "B) Kale"]], []]);
    expect(text.slice(text.indexOf("## Step 1"))).toBe(
      '## Step 1: Choose\n\nThe user has answered this in the intake form: use `answers["Crop"]`.\n\n- "A) Peas" means: early\n- If "A) Peas": build a trellis\n- "B) Kale" means: hardy\n\nIf B: net it.\n',
    );
  });

  test.each([
    [
      `## Choose\n\n${USE} "Which crop?"\n${TWO}\n\n## Sow\n\n### Step 1`,
      ["## Questions", "## STEP 0: Intake Form", "## Choose", "## Sow", "### Step 1"],
    ],
    [
      `## Step 0: Weather\n\nLook outside.\n\n## Step 1\n\n${USE} "Which crop?"\n${TWO}`,
      ["## Questions", "## Intake Form", "## Step 0: Weather", "## Step 1"],
    ],
    [`## Step 0: Scope\n\n${USE} "Which crop?"\n${TWO}`, ["## Questions", "## Step 0: Scope"]],
  ])("gets its intake before the first step (%#)", (body, headings) => {
    const text = inPlace(plain(body), "widget");
    expect([headingsIn(text), rulesIn(text)]).toEqual([headings, []]);
  });

  test("may come from a later step that only asks it", () => {
    const text = inPlace(
      plain(`## Step 1\n\nRead the notes.\n\n## Step 2\n\nThen use AskUserQuestion:\n\nWhich crop?\n\n${TWO}`),
      "widget",
    );
    expect([keysIn(text), rulesIn(text)], text).toEqual([["Crop"], []]);
  });

  test("leaves the lead-in to a question that still needs it", () => {
    const text = inPlace(
      plain(`## Step 1\n\n${USE}\n\nWhich crop?\n\n${TWO}\n\nWhich soil?\n\n- A) Clay\n- B) Sand`),
      "widget",
    );
    expect(text).toContain(`use \`answers["Crop"]\`.\n\n${USE}\n\nWhich soil?`);
  });

  test("joins the block that a skill has, under a key of its own", () => {
    const text = inPlace(
      `${wired(block({ key: '"Crop"' }))}\n## Step 1\n\nUse \`answers["Crop"]\`.\n\n${USE} "Which crop?"\n${TWO}\n`,
      "widget",
    );
    expect([keysIn(text), rulesIn(text)], text).toEqual([["Crop", "Crop 2"], []]);
  });

  test.each([
    [`${USE} "Which crop?"\n${FIVE}`, 'loses "Beets"'],
    [`## Step 4\n\n${USE} "Which crop suits it?"\n${TWO}`, "depends on what comes before"],
    [`## Step 4\n\nTest the soil.\n\n${USE} "Which crop?"\n${TWO}`, "depends on what comes before"],
    [`If it rains, use AskUserQuestion: "Which crop?"\n${TWO}`, "depends on what comes before"],
    [`${USE} "Which crop for {bed}?"\n${TWO}`, "placeholder"],
    [
      `${USE} "Which crop?"\n${TWO}\n\n## Step 3\n\n${USE} "Which soil is it?"\n- A) Clay\n- B) Sand`,
      "the one on line 12",
    ],
    [`Greet them, and use AskUserQuestion: "Which crop?"\n${TWO}`, "would still say to ask"],
  ])("is refused for %j", (body, reason) => {
    expect(inPlace(plain(body), "widget")).toMatch(new RegExp(`^Refused: .*${reason}`));
  });

  test("is refused where the skill is for a host that has no widget", () => {
    expect(inPlace(plain(`${USE} "Which crop?"\n${TWO}`), "widget", 0, { targets: ["codex"] })).toContain(
      "cannot ask in Codex",
    );
  });
});

describe("another host", () => {
  const CALL = call(
    'question: "Which crop?", header: "Crop", options: [{ label: "Peas", description: "early" }, "Kale"]',
  );
  const others = TOOLS.filter((host) => isWritten(host) && host.tool !== "AskUserQuestion");

  test.each(others.map(({ id, tool }) => [id, tool]))("%s takes the place of a block, a call and prose", (id, tool) => {
    const used = `${wired(fence(TALL))}\n## Step 1\n\nUse \`answers["Tone"]\` and \`answers["Length"]\`.\n`;
    for (const original of [used, plain(`${USE}\n\n${CALL}`), plain(BODY)]) {
      const text = inPlace(original, id);
      expect([read(text).sets.map(({ host }) => host.tool), faultsIn(text)], text).toEqual([[tool], []]);
      expect(text).not.toMatch(/AskUserQuestion|widget|QUESTIONS|Elicitation/);
    }
  });

  test("is refused where a sentence further up would still order the old tool", () => {
    const fields = fence('question: "Which crop?"\nmultiSelect: true\noptions:\n  - "Peas"\n  - "Kale"');
    expect(
      inPlace(plain(`Use \`AskUserQuestion\` for each bed.\n\n**North bed:**\n${fields}`), "gemini-ask-user"),
    ).toMatch(/^Refused: Line \d+ would still say to use AskUserQuestion/);
  });

  test("is refused where the section that holds its heading would still order the old tool", () => {
    const asked =
      '### 質問1: 作物\n- **質問**: どの作物ですか？\n- **header**: "作物"\n- **options**:\n  - "豆" - 早い\n  - "菜" - 強い';
    const body = `## 確認\n\nAskUserQuestion ツールを使って、以下の質問を順番に実施する：\n\n${asked}`;
    expect(inPlace(plain(body), "gemini-ask-user")).toMatch(/^Refused: Line \d+ would still say to use/);
  });

  test("is named only in the paragraph that leads up to the question", () => {
    expect(inPlace(plain(`AskUserQuestion takes four options.\n\n${USE}\n${TWO}`), "opencode-question")).toContain(
      "AskUserQuestion takes four options.\n\nUse the `question` tool:",
    );
  });

  test("leaves the tool's name in an earlier question's sentence", () => {
    const earlier = "- If new: AskUserQuestion for a tour.\n- If old: greet them.";
    const text = inPlace(
      plain(`${earlier}\n\nIf it is May, ask once:\n\n> Which crop?\n\nOptions:\n${TWO}`),
      "request-user-input",
    );
    expect(text).toContain(`${earlier}\n\nIf it is May, ask once:\n\n\`\`\`js\nrequest_user_input(`);
  });

  test.each([
    [
      "Put ALL of it in a **single AskUserQuestion call** (4 questions max).",
      "### Q# (skip if known)\n",
      "goes out in one call",
    ],
    ["**Use AskUserQuestion** for all 2 choices:", "**Question #**", "goes out in one call"],
    ["Use AskUserQuestion for all 2 choices, one at a time:", "**Question #**", "would still say to use"],
    ["Use AskUserQuestion for all 2 choices, one at a time:", "**Question #** Ask:", "request_user_input({"],
  ])("does not take one question out of the call in %j", (order, label, expected) => {
    const asked = ["Crop", "Bed"].map((name, index) => {
      const yaml = `header: "${name}"\nquestion: "${name}?"\noptions:\n  - label: "One"\n  - label: "Two"`;
      return `${label.replace(/#(?=[ *])(?<!##)/, String(index + 1))}\n${fence(yaml, "yaml")}`;
    });
    const text = inPlace(plain([order, ...asked].join("\n\n")), "request-user-input", 1);
    expect(text).toContain(expected);
  });

  test("loses the name of a field that it lacks, and gets long options on lines of their own", () => {
    const long = "grows in any bed that gets six hours of sun a day";
    const body = `Use AskUserQuestion with multiSelect:\n\nWhich crops?\n\n- A) Peas — ${long}\n- B) Kale — ${long}`;
    const text = inPlace(plain(body), TOOLS.find(({ tool }) => tool === "ask_user_input_v0").id);
    expect(text).toContain("Use ask_user_input_v0:\n");
    expect(text).toContain(`type: "multi_select",\n      options: [\n        "Peas — ${long}",\n`);
    expect(inPlace(plain(body), "gemini-ask-user")).toContain("Use ask_user with multiSelect:");
  });

  test("is called a tool where its name alone would read as a label", () => {
    expect(inPlace(plain(`**Gate:** AskUserQuestion: "Which crop?"\n${TWO}`), "opencode-question")).toContain(
      "**Gate:** the `question` tool:",
    );
  });

  test("is refused for a multi-select that it cannot ask", () => {
    expect(inPlace(plain(CALL.replace("header", "multiSelect: true, header")), "request-user-input")).toBe(
      "Refused: Codex could only ask this as a single choice.",
    );
  });

  test("keeps a template a template, among code", () => {
    // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the skill's code
    const question = "`Sow ${crop}?`";
    const code = `if (isMay) {\n  const reply = functions.request_user_input({ questions: [{ question: ${question}, options: ["Yes", "No"] }] })\n}`;
    expect(inPlace(plain(fence(code, "js")), "ask-user-question")).toContain(
      `  const reply = AskUserQuestion({\n    questions: [\n      {\n        question: ${question},`,
    );
  });

  test("takes the uses of the answers along", () => {
    expect(inPlace(plain(`${CALL}\n\nSow answers["Which crop?"].`), "request-user-input")).toContain(
      'Sow answers["crop"].',
    );
  });

  test("is refused for a question whose lead-in another needs", () => {
    expect(
      inPlace(plain(`${USE}\n\nWhich crop?\n\n${TWO}\n\nWhich soil?\n\n- A) Clay\n- B) Sand`), "request-user-input"),
    ).toMatch(/^Refused: .*another question/);
  });

  test("takes a whole skill: its calls are rewritten, and its prose names the other tool", () => {
    const prose = `Send an AskUserQuestion:\n${TWO}\n`;
    const lossy = call('question: "Which bed?", /* ask the owner */ options: ["East", "West"]');
    const { files, losses } = convertWhole(
      [read(plain(`${CALL}\n\n${lossy}`)), readSide(prose)],
      hostById("request-user-input"),
    );
    const [main, side] = files.map(({ document, edits }) => applyEdits(document.file.text, edits));
    expect(read(main).sets.map(({ host }) => host.tool)).toEqual(["request_user_input", "AskUserQuestion"]);
    expect(side).toBe(prose.replace("an AskUserQuestion", "a request_user_input"));
    expect(losses).toContainEqual(expect.stringMatching(/^SKILL.md:\d+ is left as it is.*"ask the owner"/));
  });

  test("the widget takes a whole skill into one block", () => {
    const document = read(plain(`## Step 1\n\n${USE}\n\nWhich crop?\n\n${TWO}\n\nWhich soil?\n\n- A) Clay\n- B) Sand`));
    const text = applyEdits(document.file.text, convertWhole([document], hostById("widget")).files[0].edits);
    expect([keysIn(text), rulesIn(text), text.includes("AskUser")]).toEqual([["Crop", "Soil"], [], false]);
  });
});
