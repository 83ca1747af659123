import { describe, expect, test } from "vitest";
import { convert } from "../../server/core/convert/convert";
import { check } from "../../server/core/lint/check";
import { applyEdits } from "../../server/core/text/edit";
import { block, call, fence, HEAD, plain, prefixed, read, rulesIn, wired } from "../support/skills";

const USE = "Use `AskUserQuestion`:";
const THEN = 'If the user picks "More options", follow up with `AskUserQuestion`:';
const CROPS = ["Peas", "Kale", "Leeks", "Chard", "Beets"];
const LETTERS = "- A) Peas\n- B) Kale\n- C) Leeks\n- D) Chard\n- E) Beets";

const fixesOf = (text) =>
  check(read(text))
    .find(({ rule }) => /-options?$/.test(rule))
    .fixes();
const titlesOf = (body) => fixesOf(plain(body)).map(({ title }) => title.split(" ")[0]);
const labelsIn = (text) =>
  read(text).sets.flatMap((set) => set.questions.map(({ labels }) => labels.map(({ value }) => value)));

function after(title, text) {
  const fix = fixesOf(text).find((each) => each.title.startsWith(title));
  expect(fix, title).toBeDefined();
  return applyEdits(text, fix.edits);
}

describe("splitting a question", () => {
  test.each([
    [
      `${USE}\n\n> Which crop?\n\n${LETTERS}\n\nThen sow.`,
      `${USE}\n\n> Which crop?\n\n- A) Peas\n- B) Kale\n- C) Leeks\n- D) More options\n\n${THEN}\n\n> Which crop?\n\n- A) Chard\n- B) Beets\n\nThen sow.`,
    ],
    [
      `${USE}\n${LETTERS}\n\nIf A: build a trellis.`,
      `${USE}\n- A) Peas\n- B) Kale\n- C) Leeks\n- D) More options\n\n${THEN}\n\nOptions:\n- E) Chard\n- F) Beets\n\nIf A: build a trellis.`,
    ],
    [
      `${USE}\n\n**Options:**\n${CROPS.map((crop, index) => `${index + 1}. **${crop}** - sow it`).join("\n")}`,
      `${USE}\n\n**Options:**\n1. **Peas** - sow it\n2. **Kale** - sow it\n3. **Leeks** - sow it\n4. **More options** - Chard, Beets\n\n${THEN}\n\n**Options:**\n1. **Chard** - sow it\n2. **Beets** - sow it`,
    ],
    [
      `1. ${USE} "Which?"\n   Options: ${CROPS.map((crop) => `\`${crop}\``).join(" / ")}\n2. Sow.`,
      `1. ${USE} "Which?"\n   Options: \`Peas\` / \`Kale\` / \`Leeks\` / \`More options\`\n\n   ${THEN} "Which?"\n\n   Options: \`Chard\` / \`Beets\`\n2. Sow.`,
    ],
    [
      `${USE}\n\n> It is May.\n> Which?\n\n- ${CROPS.join("\n- ")}\n\nSet multiSelect.`,
      `${USE}\n\n> It is May.\n> Which?\n\n- Peas\n- Kale\n- Leeks\n- More options\n\nSet multiSelect.\n\n${THEN.replace(":", " (multiSelect: true):")}\n\n> It is May.\n> Which?\n\n- Chard\n- Beets`,
    ],
    [
      `${USE}\nOptions:\n- ${CROPS.join("\n- ")}\n- Default: Peas`,
      `${USE}\nOptions:\n- Peas\n- Kale\n- Leeks\n- More options\n- Default: Peas\n\n${THEN}\n\nOptions:\n- Chard\n- Beets`,
    ],
  ])("keeps the author's style in %s", (before, expected) => {
    expect(after("Split", plain(before))).toBe(plain(expected));
  });

  const NINE = [...CROPS, "Beans", "Onions", "Squash", "Corn"];
  const strings = NINE.map((crop) => `"${crop}"`);
  const objects = NINE.map((crop) => `{ label: "${crop}", description: "Sow it" }`);
  const yaml = `question: Which?\noptions:\n${NINE.map((crop) => `  - label: ${crop}\n    description: Sow it`).join("\n")}`;
  describe.each([
    `${USE}\n- Prompt: "Which?"\n- Options:\n${NINE.map((crop, index) => `  - \`[${"ABCDEFGHI"[index]}] ${crop} — sow it\``).join("\n")}`,
    `${USE}\n- options: [${strings.join(", ")}]`,
    `${USE}\n- options:\n${objects.map((object) => `  - ${object}`).join("\n")}`,
    `${USE} ${NINE.map((crop) => `*${crop}*`).join(" / ")}`,
    `${USE}\n\n${fence(`Which?\n${NINE.map((crop, index) => `${"ABCDEFGHI"[index]}) ${crop}`).join("\n")}`)}`,
    `${USE}\n\nOptions:\n${NINE.map((crop) => `- ${crop}\n  \`\`\`\n  sow\n  \`\`\``).join("\n")}`,
    call(`question: "Which?", options: [${objects.join(", ")}]`),
    fence(
      `const reply = AskUserQuestion(question="Which?", options=[\n  ${strings.join(",\n  ")},\n])\nsow(reply)`,
      "python",
    ),
    `${USE}\n\n${fence(yaml, "yaml")}`,
    fence(`AskUserQuestion:\n  questions:\n    - ${prefixed(yaml, "      ").trimStart()}`),
  ])("%s", (body) => {
    test.each([
      ["as it is", (text) => plain(text)],
      ["with CRLF", (text) => plain(text).replaceAll("\n", "\r\n")],
      ["in a list item", (text) => plain(`1. Plan.\n\n${prefixed(text, "   ")}`)],
      ["in a quote", (text) => plain(prefixed(text, "> "))],
    ])("loses no option %s", (_, write) => {
      const text = after("Split", write(body));
      expect(labelsIn(text)).toEqual([
        [...NINE.slice(0, 3), "More options"],
        [...NINE.slice(3, 6), "More options"],
        NINE.slice(6),
      ]);
      expect([rulesIn(text), /(?<!\r)\n/.test(text)]).toEqual([[], !write(body).includes("\r")]);
    });
  });

  test("leaves the call's other questions out of the follow-up", () => {
    const text = plain(
      call('question: "Where?", options: ["In", "Out"]', `question: "Which?", options: [${strings.slice(0, 5)}]`),
    );
    expect(labelsIn(after("Split", text))).toEqual([
      ["In", "Out"],
      ["Peas", "Kale", "Leeks", "More options"],
      ["Chard", "Beets"],
    ]);
  });

  test("fits every tool that the passage names", () => {
    const text = after("Split", plain(`Use AskUserQuestion or request_user_input:\n${LETTERS}`));
    expect(labelsIn(text).map(({ length }) => length)).toEqual([3, 3]);
    expect(text).toContain("follow up with `AskUserQuestion` or `request_user_input`");
  });

  test("is not offered in a widget block", () => {
    const fixes = fixesOf(wired(block({ options: `[${strings.slice(0, 5)}]` })));
    expect(fixes.map(({ title }) => title)).toEqual(["Remove the last option"]);
  });
});

test.each([
  ["", ["Split", "Remove"]],
  ["If A: build a trellis.", ["Split", "Remove"]],
  ["If D: thin it out.", ["Remove"]],
  ["If E: dig deep.", []],
  ["If the user picks B, C or E, water it.", []],
  ["RECOMMENDATION: Choose E.", []],
  ["### If [E]", []],
  ['If "Beets": dig deep.', ["Split"]],
  [`${USE}\n${LETTERS}\n\nIf E: this is about the second question.`, ["Split", "Remove"]],
])("with %j after it, a list of five is offered %j", (branch, titles) => {
  expect(titlesOf(`${USE}\n${LETTERS}\n\n${branch}`)).toEqual(titles);
});

test("no edit moves options past a comment", () => {
  expect(titlesOf(`${USE}\n${LETTERS.replace("- E", "  <!-- new this year -->\n- E")}`)).toEqual([]);
});

test.each([
  ["- A) Peas\n- B) Peas\n- C) Kale", "- A) Peas\n- B) Kale"],
  ["Options:\n1. Peas\n2. Peas\n3. Kale", "Options:\n1. Peas\n2. Kale"],
  ["Options: `[A] Peas` / `[B] Peas` / `[C] Kale`", "Options: `[A] Peas` / `[B] Kale`"],
])("removing an option from %j keeps the rest in order", (before, expected) => {
  expect(after("Remove", plain(`${USE}\n${before}`))).toBe(plain(`${USE}\n${expected}`));
});

describe("converting prose", () => {
  function converted(text, to) {
    const document = read(text);
    const { edits } = convert(document, to, [document.sets.find(({ notation }) => notation === "prose")]);
    return edits && applyEdits(text, edits);
  }
  const BODY = `${USE}\n- Prompt: "Which crop?"\n- Show the bed first\n- Options:\n  - A) Peas — early → build a trellis\n  - B) Kale — hardy\n\nIf B: net it.`;

  test("writes the exact call, and keeps all else that the author said", () => {
    const written = [
      "AskUserQuestion({",
      "  questions: [",
      "    {",
      '      question: "Which crop?",',
      '      header: "Crop",',
      "      multiSelect: false,",
      "      options: [",
      '        { label: "A) Peas", description: "early" },',
      '        { label: "B) Kale", description: "hardy" }',
      "      ]",
      "    }",
      "  ]",
      "})",
    ].join("\n");
    expect(converted(plain(BODY), "ask-user-question")).toBe(
      plain(
        `${USE}\n- Show the bed first\n\n${fence(written, "js")}\n\n- For "Peas": build a trellis\n\nIf B: net it.`,
      ),
    );
  });

  test.each([
    `1. ${USE} "Which?"\n   - Options: ${CROPS.join(" / ")}\n2. Sow.`,
    `Confirm with AskUserQuestion (${CROPS.join(" / ")}), then sow.`,
    `${USE}\n\n${fence(`Which?\n${LETTERS}`)}\nThen sow.`,
    prefixed(`${USE}\n${LETTERS}`, "> "),
    `${USE}\r\n${LETTERS.replaceAll("\n", "\r\n")}\r`,
  ])("makes sound calls of %s", (body) => {
    const text = converted(plain(body), "ask-user-question");
    expect([labelsIn(text), rulesIn(text), read(text).sets.map(({ notation }) => notation)]).toEqual([
      [
        ["Peas", "Kale", "Leeks", "More options"],
        ["Chard", "Beets"],
      ],
      [],
      ["code", "code"],
    ]);
  });

  test("moves a whole quote into the call", () => {
    const text = converted(plain(`${USE}\n\n> It is May.\n>\n> Sow?\n\n- A) Yes\n- B) No`), "ask-user-question");
    expect(text).toContain('question: "It is May. Sow?"');
    expect(text).not.toContain(">");
  });

  test("makes up no header that is too long", () => {
    const text = converted(plain(`${USE} "Which winter vegetables?"\n- A) Kale\n- B) Leeks`), "ask-user-question");
    expect([rulesIn(text), text]).toEqual([[], expect.stringContaining('header: "Winter"')]);
  });

  test("gives a skill a block and Step 0, and keeps the descriptions in the step", () => {
    const text = converted(plain(`## Step 1: Choose\n\n${BODY}`), "widget");
    expect([labelsIn(text), rulesIn(text)]).toEqual([[["A) Peas", "B) Kale"]], []]);
    expect(text.slice(text.indexOf("## Step 1"))).toBe(
      '## Step 1: Choose\n\n- Show the bed first\n\nThe user has answered this at Step 0: use `answers["Crop"]`.\n\n- For "Peas":\n  - early\n  - build a trellis\n- For "Kale": hardy\n\nIf B: net it.\n',
    );
  });

  test("puts Step 0 before the question, also where numbered steps start after it", () => {
    const text = converted(plain(`## Choose\n\n${BODY}\n\n## Sow\n\n### Step 1`), "widget");
    expect(text.match(/^#.*/gm)).toEqual([
      "## Questions",
      "## STEP 0: Intake Form",
      "## Choose",
      "## Sow",
      "### Step 1",
    ]);
  });

  test("leaves no list that reads as a question, and says if the step still names the tool", () => {
    const document = read(plain(`Show the bed, and ${USE}\n- A) Peas (Recommended) — early\n- B) Kale — hardy`));
    const { edits, losses } = convert(document, "widget", document.sets);
    expect(labelsIn(applyEdits(document.file.text, edits))).toEqual([["Peas (Recommended)", "Kale"]]);
    expect(losses).toContain("The step still names AskUserQuestion: reword it, or the user is asked twice.");
  });

  test("adds to the block that a skill has, under a key of its own", () => {
    const text = converted(
      `${wired(block({ key: '"Crop"' }))}\n## Step 1\n\nUse \`answers["Crop"]\`.\n\n${BODY}\n`,
      "widget",
    );
    expect([read(text).sets.map(({ questions }) => questions.map(({ key }) => key.value)), rulesIn(text)]).toEqual([
      [["Crop", "Crop 2"]],
      [],
    ]);
  });

  test.each([
    ["widget", `${USE}\n${LETTERS}`],
    ["widget", `${USE}\n- A) Peas\n- B) Kale (only if it is cold)`],
    ["gemini-ask-user", `${USE}\n- A) Peas\n- B) Kale`],
    ["ask-user-question", `${USE}\n\nOptions:\n- [Peas](crops/legumes.md)\n- Kale`],
  ])("for %s leaves %j as it is, and only shows the result", (to, body) => {
    const document = read(plain(body));
    const { edits, text } = convert(document, to, document.sets);
    expect([edits, text]).toEqual([undefined, expect.stringContaining("Peas")]);
  });

  test("says where a file names a tool, if nothing could be read", () => {
    expect(convert(read(`${HEAD}Confirm with AskUserQuestion.`), "widget")).toEqual({
      refusal: "This file names AskUserQuestion on line 6, but no written-out question was found.",
    });
  });
});

test("a conversion names a repeated option that it leaves out", () => {
  const document = read(plain(`${USE} "Which?"\n- A) **Peas** — early\n- B) **Peas** — late\n- C) **Kale**`));
  expect(convert(document, "text", document.sets).losses.join("\n")).toContain('"Peas — late" is left out');
});
