import { describe, expect, test } from "vitest";
import { convert } from "../../server/core/convert/convert";
import { check } from "../../server/core/lint/check";
import { applyEdits } from "../../server/core/text/edit";
import { afterFix, block, call, fence, HEAD, plain, prefixed, read, rulesIn, wired } from "../support/skills";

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
    `${USE} "Which?" ${NINE.map((crop) => `*${crop}*`).join(" / ")}`,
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

describe("a branch means what it did", () => {
  const NUMBERS = `Options:\n${CROPS.map((crop, index) => `${index + 1}. ${crop}`).join("\n")}`;
  const CALL = call(`question: "Which?", options: ${JSON.stringify(CROPS)}`);
  const namedIn = (text) =>
    read(text)
      .branches()
      .map(({ option }) => option?.label.value)
      .filter((label) => label !== "More options");

  test.each([
    [LETTERS, "Default to D. For E, ask first.", "Default to E. For F, ask first."],
    [LETTERS, "If A-D: order the seed.", "If A-C or E: order the seed."],
    [LETTERS, "If [C]–[E]: dig.", "If [C], [E] or [F]: dig."],
    [LETTERS, "If the user picks B, C or E, water it.", "If the user picks B, C or F, water it."],
    [LETTERS, 'If "Peas" or "Beets": dig.', 'If "Peas" or "Beets": dig.'],
    ["Options: A) Peas B) Kale C) Leeks D) Chard E) Beets", "If E: dig.", "If F: dig."],
    [NUMBERS, "For options 1-4, order the seed.", "For options 1-3 and 5, order the seed."],
    [CALL, "If the user picks option 4, thin it.", 'If the user picks option "Chard", thin it.'],
  ])("after a split (%#)", (options, before, expected) => {
    const original = plain(`${USE}\n${options}\n\n${before}`);
    const text = after("Split", original);
    expect([text.trimEnd().split("\n").at(-1), rulesIn(text)]).toEqual([expected, []]);
    expect(namedIn(text)).toEqual(namedIn(original));
  });

  test.each([
    [LETTERS, "If A-E: sow.", "If A-D: sow."],
    [LETTERS, "If the user picks B, C or E, water it.", "If the user picks B or C, water it."],
    ["- A) Peas\n- B) Peas\n- C) Kale", "If C: net it.", "If B: net it."],
  ])("after a removal (%#)", (options, before, expected) => {
    expect(
      after("Remove", plain(`${USE}\n${options}\n\n${before}`))
        .trimEnd()
        .split("\n")
        .at(-1),
    ).toBe(expected);
  });

  test.each([
    ["If E: dig deep.", "Remove: Line 13 refers to an option that would be removed."],
    ["Beets need a deep bed.", "Remove: Line 13 refers to an option that would be removed."],
    ["Take D in a dry year.", 'Split: The "D" on line 13 may name an option, and would then name another.'],
  ])("or the edit is disabled, with %j after the question", (branch, expected) => {
    const { refused } = check(read(plain(`${USE}\n${LETTERS}\n\n${branch}`))).find(
      ({ rule }) => rule === "too-many-options",
    );
    expect(refused().map(({ title, refusal }) => `${title.split(" ")[0]}: ${refusal}`)).toEqual([expected]);
  });
});

test.each([
  [
    `${USE} "Which?"\nOptions: ${CROPS.map((crop) => `\`${crop}\``).join(" / ")}\nRecord the answer.`,
    "`Chard` / `Beets`\n\nRecord the answer.",
  ],
  [
    `1. Plan.\n\n   ${USE}\n\n   > Which?\n   >\n${CROPS.map((crop) => `   > - **${crop}** — sow it`).join("\n")}`,
    `   > - **More options** — Chard, Beets\n\n   ${THEN}\n\n   > Which?\n   >\n   > - **Chard**`,
  ],
  [
    `${USE}\n\n> "Which?\n${prefixed(LETTERS, "> ")}"`,
    `> - D) More options"\n\n${THEN}\n\n> "Which?\n> - A) Chard\n> - B) Beets"\n`,
  ],
  [`Use AskUserQuestion with 5 options:\n${LETTERS}`, "with 4 options:"],
  [
    `${USE}\n- 質問: どれにしますか？\n- options:\n${["なす", "ねぎ", "かぶ", "いも", "まめ"].map((crop) => `  - "${crop}"`).join("\n")}`,
    '  - "他の選択肢"\n\n「他の選択肢」が',
  ],
])("a split leaves the words around it true (%#)", (body, expected) => {
  expect(after("Split", plain(body))).toContain(expected);
});

test.each([
  [
    call(...CROPS.map((crop) => `question: "${crop}?", options: ["Yes", "No"]`)),
    "Ask all of these in one call:",
    "Ask all of these in two calls:",
  ],
  [
    CROPS.map((crop) => `${crop}?\n- A) Yes\n- B) No`).join("\n\n"),
    "Ask these in a single AskUserQuestion call:",
    "Ask these in two AskUserQuestion calls of up to 4 questions each:",
  ],
])("splitting a call rewords the sentence above it (%#)", (questions, before, expected) => {
  const text = afterFix(plain(`${before}\n\n${questions}`), "too-many-questions");
  expect([text.split("\n")[5], rulesIn(text)]).toEqual([expected, []]);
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

test("convert says where a file names a tool, if nothing could be read", () => {
  expect(convert(read(`${HEAD}Confirm with AskUserQuestion.`), "widget")).toEqual({
    refusal: "This file names AskUserQuestion on line 6, but no written-out question was found.",
  });
});

test("a conversion names a repeated option that it leaves out", () => {
  const document = read(plain(`${USE} "Which?"\n- A) **Peas** — early\n- B) **Peas** — late\n- C) **Kale**`));
  expect(convert(document, "text", document.sets).losses.join("\n")).toContain('"Peas — late" is left out');
});

describe("a list with the letters of the question above", () => {
  const ABOVE = `${USE}\n- A) Peas\n- B) Kale\n- C) Leeks\n- D) Chard\n- E) Beets\n\n`;
  const STEPS = "- A: build a trellis\n- B: net the bed\n- C: dig a trench\n- D: add compost\n- E: thin the rows";
  const refusalsBelow = (list) =>
    check(read(plain(ABOVE + list)))
      .filter(({ rule }) => rule === "too-many-options")
      .slice(1)
      .flatMap(({ fixes, refused }) => [...fixes(), ...refused()].map(({ refusal }) => refusal));

  test("is not edited if it asks nothing", () => {
    const doubt = "This may not be a question. If it is, mark it as one first.";
    expect(refusalsBelow(`Options:\n${STEPS}`)).toEqual([doubt, doubt]);
  });

  test.each([`Which job comes first?\n\nOptions:\n${STEPS}`, `${USE}\n\nOptions:\n${STEPS}`])(
    "is edited if it has a question or a lead-in of its own: %j",
    (list) => expect(refusalsBelow(list)).toEqual([undefined, undefined]),
  );
});

test.each([
  [["Crop — why it suits", "Crop — why it suits", "Crop — why it suits"], false],
  [["Peas — early", "Kale — hardy", "Kale — hardy"], true],
])("only a pattern may repeat an option: %j", (options, isReported) => {
  const list = options.map((option, index) => `- ${"ABC"[index]}) ${option}`).join("\n");
  const text = plain(`${USE} "Which crop?"\n${list}`);
  expect(labelsIn(text)[0]).toHaveLength(3);
  expect(rulesIn(text).includes("duplicate-option")).toBe(isReported);
});

test.each([
  ["Cancel", false],
  ["None of these", false],
  ["キャンセル", false],
  ["취소", false],
  ["Beets", true],
  ["Nori", true],
])("a last option %s can be removed: %s", (label, isOffered) => {
  expect(titlesOf(`${USE}\n\n> Which crop?\n\n${LETTERS.replace("Beets", label)}`).includes("Remove")).toBe(isOffered);
});
