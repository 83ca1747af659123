import { describe, expect, test } from "vitest";
import { asksOf } from "../../server/core/features/asks";
import { outline } from "../../server/core/features/outline";
import { suppressionFixes } from "../../server/core/features/suppress";
import { formsOf } from "../../server/core/intake/form";
import { testSkill } from "../../server/core/intake/skill-test";
import { check } from "../../server/core/lint/check";
import { applyEdits } from "../../server/core/text/edit";
import { fence, findings, fixed, plain, prefixed, read } from "../support/skills";

const USE = "Use `AskUserQuestion`:";
const CROPS = ["Peas", "Kale", "Leeks", "Chard", "Beets"];
const bullets = (items, mark = "- ") => items.map((item) => mark + item).join("\n");
const lettered = (items) => items.map((item, index) => `${"ABCDEFG"[index]}) ${item}`);
const FIVE = `"Which crop?"\n\nOptions:\n${bullets(CROPS)}`;
const yaml = (count, more = "") =>
  fence(`header: Crop\nquestion: Which?\noptions:\n${bullets(CROPS.slice(0, count), "  - label: ")}${more}`, "yaml");

/** Each question as `[header] text: label ~description, label?`, where `?` marks an option that does not count. */
function shown(text) {
  return read(text).sets.flatMap(({ questions }) =>
    questions.map(({ values, text: asked, options }) => {
      const items = (options?.items ?? []).map(
        ({ label, description, isCertain }) =>
          `${label?.value ?? "…"}${description ? ` ~${description.value}` : ""}${isCertain ? "" : "?"}`,
      );
      const flags = [values.header && `[${values.header.value}]`, values.multiSelect?.value === "true" && "[many]"];
      return [...flags, asked?.value, "::", items.join(" ¦ ")].filter(Boolean).join(" ");
    }),
  );
}

const levels = (body) =>
  check(read(plain(body)), { levels: { "question-tool-unavailable": "off" } }).map(
    ({ severity, rule }) => `${severity} ${rule}`,
  );

const QUESTIONS = [
  ["**AskUserQuestion**: Sow it, Store it, or Skip.", ":: Sow it ¦ Store it ¦ Skip"],
  [`${USE} Is this the bed? [Yes, go on / No]`, "Is this the bed? :: Yes, go on ¦ No"],
  [`${USE} "Sow?" with options:\n\`"Yes" | "Later"\``, "Sow? :: Yes ¦ Later"],
  [`**Ask: the crop.**\n\n${USE}\n\n> Which crop?\n> - Peas\n> - Kale`, "Which crop? :: Peas ¦ Kale"],
  [
    `${USE}\n- label: "Peas"   description: "Early"\n- label: "Kale" / description: "Hardy"`,
    ":: Peas ~Early ¦ Kale ~Hardy",
  ],
  ['AskUserQuestion: header="Crop", question="Which?", options=["Peas", "Kale"]', "[Crop] Which? :: Peas ¦ Kale"],
  ["雨の場合は AskUserQuestion で「種をまく / 中止」を選択。", ":: 種をまく ¦ 中止"],
  [`${USE}\n\n| Option | Sown |\n|-|-|\n| Peas | May |\n| Kale | June |`, ":: Peas ~May ¦ Kale ~June"],
  [`${USE}\n- Question: \`"Which?"\`\n- Options: \`["Peas — early", "Kale"]\``, "Which? :: Peas — early ¦ Kale"],
  [
    `${USE}\n\n3. "Which of these crops goes first?"\n   Options: ["Peas, as it is still early", "Kale"]\n4. Sow.`,
    "Which of these crops goes first? :: Peas, as it is still early ¦ Kale",
  ],
  [`${USE} Which crop? [Peas, Sweet corn]`, "Which crop? :: Peas ¦ Sweet corn"],
  [`${USE}\n- Option 1 (Recommended): Peas — early\n- Option 2: Kale`, ":: Peas (Recommended) ~early ¦ Kale"],
  [
    `${USE}\n- **Ten** (Recommended) — usual\n- **5** — few\n- **20** — many`,
    ":: Ten (Recommended) ~usual ¦ 5 ~few ¦ 20 ~many",
  ],
  [
    `${USE} "Check what?"\n1. Soil - Is it dry?\n2. Leaves - Are they green?`,
    "Check what? :: Soil ~Is it dry? ¦ Leaves ~Are they green?",
  ],
  [`1. ${USE}\n   > Which?\n   >\n   > A) Peas\n   > B) Kale`, "Which? :: Peas ¦ Kale"],
  [`${USE} "Sow? (yes/no/later)"`, "Sow? :: yes ¦ no ¦ later"],
  [`${USE}\n\n(a) Sow it now (b) Skip it`, ":: Sow it now ¦ Skip it"],
  [
    `Use AskUserQuestion with multiSelect:\n\n- [ ] Peas (Recommended)\n- [ ] Kale`,
    "[many] :: Peas (Recommended) ¦ Kale",
  ],
  [`${USE}\n\n**Ask: which crop?** Then wait.\n- A) Peas\n- B) Kale`, "which crop? :: Peas ¦ Kale"],
  [`${USE}\n\nQuestion: "Sow 'now' or 'later'?"\n\nOptions:\n- Now\n- Later`, "Sow 'now' or 'later'? :: Now ¦ Later"],
  [`${USE}\n\n| Question | Options |\n|-|-|\n| "Which?" | 1. Peas, 2. Kale, curly |`, "Which? :: Peas ¦ Kale, curly"],
  [`${USE} "Sow?" with options: 1. Yes, now  2. No`, "Sow? :: Yes, now ¦ No"],
  [`${USE}\n\n${fence('"Which?"\n☐ Peas — early\n☐ Kale — hardy', "")}`, "Which? :: Peas ~early ¦ Kale ~hardy"],
  [`${USE}\n- Which crop? → Peas / Kale`, "Which crop? :: Peas ¦ Kale"],
  [`${USE} "Which crop?" -> Peas / Kale`, "Which crop? :: Peas ¦ Kale"],
  [`${USE}\n\n| Question | Type |\n|-|-|\n| "How deep?" | Single select: Low / High |`, "How deep? :: Low ¦ High"],
  ["Use AskUserQuestion to learn the crop:\n- **Peas** - early\n- **Kale** - hardy", ":: Peas ~early ¦ Kale ~hardy"],
  ["Ask with AskUserQuestion how to go on:\n- Dig → step 2\n- Mulch → step 3", ":: Dig ¦ Mulch"],
  [`${USE}\n\nWhich?\nOptions:\n- Peas/beans\n- Kale/chard`, "Which? :: Peas/beans ¦ Kale/chard"],
  ["Then call `AskUserQuestion` with Sow / Skip it.", ":: Sow ¦ Skip it"],
  ["Use AskUserQuestion (or plain text) for approve/edit/abort. Then sow.", ":: approve ¦ edit ¦ abort"],
  ["雨なら AskUserQuestion で 続行 / 中止 を選択する。", ":: 続行 ¦ 中止"],
  ["Ask what to net (use AskUserQuestion with multiSelect):\n- Peas\n- Kale", "[many] :: Peas ¦ Kale"],
  [`${USE}\n\n1. Yes — sow\n2. No — wait\n\n2. Water the bed.`, ":: Yes ~sow ¦ No ~wait"],
  // Letters
  [`${USE}\n\n> Which crop?\n\n- A) Peas\n- B) Kale\n\nIf A: build a trellis.`, "Which crop? :: Peas ¦ Kale"],
  [`${USE}\n\n> It is May. Which crop?\n> A) Peas\n> B) Kale`, "It is May. Which crop? :: Peas ¦ Kale"],
  [`${USE}\n- **A)** Peas — early\n- **B) Kale** (Recommended): hardy`, ":: Peas ~early ¦ Kale (Recommended) ~hardy"],
  [`${USE}\n- Prompt: "Which?"\n- \`[A] Peas — early\`\n- \`[B] Kale\`\n- Note it.`, "Which? :: Peas ~early ¦ Kale"],
  [`${USE}\n\n${fence("Which crop?\n[A] Peas\n[B] Kale")}`, "Which crop? :: Peas ¦ Kale"],
  [`${USE}\n- (a) Peas, sown\n  in rows\n- (b) Kale`, ":: Peas, sown in rows ¦ Kale"],
  ["Ask with AskUserQuestion: A) Peas, B) Kale or C) Leeks. Then sow.", ":: Peas ¦ Kale ¦ Leeks"],
  [`${USE} \`[A] Peas\` / \`[B] Kale\``, ":: Peas ¦ Kale"],
  ["Which crop?\n\nA. Peas\nB. Kale\n\nAsk this with AskUserQuestion.", "Which crop? :: Peas ¦ Kale"],
  [`${USE}\n- Question: "Which?"\n- Option 1: "Peas" — early\n- Option 2: "Kale"`, "Which? :: Peas ~early ¦ Kale"],
  // Under a label
  [
    `${USE}\n\n**Question:** "Which?"\n\n**Options (multiSelect: true):**\n1. **Peas** - early\n2. **Kale** - hardy`,
    "[many] Which? :: Peas ~early ¦ Kale ~hardy",
  ],
  [
    `${USE}\n- header: "Crop"\n- question: "Which?"\n- options:\n  - "Peas" — early\n  - "Kale" → go to step 3\n- multiSelect: true`,
    "[Crop] [many] Which? :: Peas ~early ¦ Kale",
  ],
  [
    `${USE}\n\n- question: "Which?"\n  options:\n  - label: "Peas"\n    description: "Early"\n  - label: "Kale", description: "Hardy"`,
    "Which? :: Peas ~Early ¦ Kale ~Hardy",
  ],
  [
    `${USE}\n\n**Which?**\n\nOptions:\n\n1. **Peas**\n   - Description: "Early"\n   - Action: sow\n\n2. **Kale**\n   - Action: plant`,
    "Which? :: Peas ~Early ¦ Kale",
  ],
  [`${USE}\n\nOptions:\n- Peas: early\n- Kale <!-- new -->\n<!-- - Leeks -->`, ":: Peas ~early ¦ Kale"],
  [`${USE}\n\nOptions:\n- No — skip it\n- No — ask later`, ":: No — skip it ¦ No — ask later"],
  [
    fence(
      'AskUserQuestion with:\n- header: "Crop"\n- question: "Which?"\n- options:\n  - "Peas" - early\n  - "Kale" - hardy',
    ),
    "[Crop] Which? :: Peas ~early ¦ Kale ~hardy",
  ],
  [`${USE}\n\n${fence("Question: Which?\nOptions:\n  1. Peas\n  2. Kale")}`, "Which? :: Peas ¦ Kale"],
  [`${USE}\n\nOptions:\n- A) Peas\n- B) Kale\n- RECOMMENDATION: Choose A`, ":: Peas ¦ Kale"],
  [`${USE}\n\n${fence("A) Peas\nB) Kale")}\n> - Description: of something else`, ":: Peas ¦ Kale"],
  [`${USE}\n- options:\n  - { label: "Peas", description: "early" }\n  - { label: "Kale" }`, ":: Peas ~early ¦ Kale"],
  // On one line
  [`${USE}\n- "Now?"\n  - Options: "Yes, all", "Yes, half",\n    or "No"`, "Now? :: Yes, all ¦ Yes, half ¦ No"],
  [`${USE}\n- Options: \`Peas / beans\` / \`Kale\``, ":: Peas / beans ¦ Kale"],
  [
    "Use AskUserQuestion with options: sow it | wait (a week / a month). Then go on.",
    ":: sow it ¦ wait (a week / a month)",
  ],
  [`${USE}\n- Tab "Crop" — "Which?" (Peas / Kale)`, "[Crop] Which? :: Peas ¦ Kale"],
  [`${USE}\n- "Which?"\n- Options: list the beds found above`, "Which? :: …?"],
  ['AskUserQuestion: "Now?" with options "Yes", "No" and "Later"', "Now? :: Yes ¦ No ¦ Later"],
  [`${USE}\nOptions: Peas /\nKale\nThen sow it.`, ":: Peas ¦ Kale"],
  [`${USE}\nWhich crop? Options: Peas / Kale`, "Which crop? :: Peas ¦ Kale"],
  [`${USE} "Which?" with options **Peas** / **Kale**`, "Which? :: Peas ¦ Kale"],
  [`${USE} "Now?" Options: "Yes" — dig / sow / water, "No"`, "Now? :: Yes ~dig / sow / water ¦ No"],
  [`${USE} Options: "Yes", "No", and then note "done" or "left".`, ":: Yes ¦ No"],
  [`${USE} sow it / wait a week / give up. Then go on.`, ":: sow it ¦ wait a week ¦ give up"],
  [`${USE} "Now?" — *yes* / *no*`, "Now? :: yes ¦ no"],
  ['Ask with AskUserQuestion. Offer: "Peas", "Kale". Then sow.', ":: Peas ¦ Kale"],
  // Bare lists
  ["Present the crop options via AskUserQuestion:\n- Peas\n- Kale", ":: Peas ¦ Kale"],
  ["**AskUserQuestion choices**:\n- Peas\n- Kale", ":: Peas ¦ Kale"],
  ["Use AskUserQuestion to ask whether to:\n- sow it\n- wait", ":: sow it ¦ wait"],
  [`Offer the options for May. ${USE}\n- **Peas** — early\n- **Kale** — hardy`, ":: Peas ~early ¦ Kale ~hardy"],
  [`${USE}\n- "Which?"\n  - "Peas"\n  - "Kale"`, "Which? :: Peas ¦ Kale"],
  ["1. Ask via AskUserQuestion with these choices:\n   - Sow it\n   - Wait\n2. Go on.", ":: Sow it ¦ Wait"],
  [`${USE}\n- "Sow it" → go on\n- "Wait" → stop`, ":: Sow it ¦ Wait"],
  [`${USE}\n- **Peas (Recommended)**: early\n- **Kale**: hardy`, ":: Peas (Recommended) ~early ¦ Kale ~hardy"],
  ["Use AskUserQuestion for these.\n\n**Q1: Crop**\n- Peas\n- Kale", "Crop :: Peas ¦ Kale"],
  [`${USE}\n\nWhich crop? (Peas / Kale)`, "Which crop? :: Peas ¦ Kale"],
  [`${USE} Which crop? (a) Peas, (b) Kale`, "Which crop? :: Peas ¦ Kale"],
  [`${USE} "Which crop?" a) Peas b) Kale`, "Which crop? :: Peas ¦ Kale"],
  // Where a label ends
  [
    `${USE}\n- A) 1 - 10 beds - a garden\n- B) $5k – $20k\n- C) Plan 2 - later`,
    ":: 1 - 10 beds ~a garden ¦ $5k – $20k ¦ Plan 2 ~later",
  ],
  // Counts
  [`${USE}\n- A) Peas\n- B) Kale (only if it is cold)`, ":: Peas ¦ Kale?"],
  [`${USE}\n\nOptions:\n- "Peas"\n- "Kale" — if seed is left`, ":: Peas ¦ Kale?"],
  [
    `${USE}\n\nOptions:\n- **Peas** - When the soil is warm\n- [Another crop]`,
    ":: Peas ~When the soil is warm ¦ [Another crop]",
  ],
  [`${USE}\n\nOptions:\n- [one per bed]\n- None`, ":: [one per bed]? ¦ None"],
  [`${USE}\n\nOptions (include those that apply):\n- Peas\n- Kale`, ":: Peas? ¦ Kale?"],
  [`${USE}\n\nOptions (omit any that are sown):\n- Peas\n- Kale`, ":: Peas? ¦ Kale?"],
  [`${USE}\n\nOptions:\n- "Peas" (spring only)\n- "Kale" (needs a net)`, ":: Peas? ¦ Kale?"],
  // Where the tool is named
  ["Never sow without AskUserQuestion:\n- A) Peas\n- B) Kale", ":: Peas ¦ Kale"],
  ["## Ask\n\nUse AskUserQuestion.\n\n### Crop\n\nQuestion: Which?\n\nOptions: Peas / Kale", "Which? :: Peas ¦ Kale"],
  ["Use `ask_user` in Gemini CLI:\n\nOptions: Peas / Kale", ":: Peas ¦ Kale"],
];

describe("a question in prose", () => {
  test("is read in each row of a form", () => {
    const form = "Use AskUserQuestion to collect:\n- Notes\n- Crop: Peas | Kale\n- Bed (north / south)";
    expect(shown(plain(form)).map((each) => each.split(":: ")[1])).toEqual(["Peas ¦ Kale", "north ¦ south"]);
  });

  test.each(QUESTIONS)("is read in %s", (body, expected) => {
    expect(shown(plain(body))).toEqual([expected]);
  });

  test.each([
    ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
    ["tabs", (text) => text.replace(/^ {2,4}(?=\S)/gm, (spaces) => (spaces.length > 3 ? "\t  " : "\t"))],
    ["no-break spaces", (text) => text.replaceAll(" ", "\u00A0")],
    ["curly quotes", (text) => text.replace(/"([^"]*)"/g, "“$1”")],
    ["trailing spaces", (text) => text.replace(/$/gm, "  ")],
    ["a list item around it", (text) => `1. Plan.\n\n${prefixed(text, "   ")}`],
  ])("reads the same with %s", (_, vary) => {
    for (const [body, expected] of QUESTIONS) expect(shown(plain(vary(body))), body).toEqual([expected]);
  });

  test("has the exact range of each part", () => {
    for (const [body] of QUESTIONS) {
      const text = plain(body);
      for (const { text: asked, labels, start, end } of read(text).sets.flatMap(({ questions }) => questions)) {
        for (const part of [asked ?? [], labels].flat()) {
          const written = text.slice(part.start, part.end).replace(/\s+/g, " ");
          expect([part.value.replace(/(?<!\*\*Peas) \(Recommended\)/, ""), part.value]).toContain(written);
          expect(start <= part.start && part.end <= end, body).toBe(true);
        }
      }
    }
  });

  test.each([
    ["Which crop (e.g. Peas) goes first?"],
    ["Sow now vs. wait a week?"],
    ["Should Dr. Green sow it?"],
    ["Use the U.S. zones?"],
    ['Should I rename the "What grows?" page to "Crops"?'],
    ['Ask "Which crop?" (early or late?)', "Which crop?"],
    ["> This digs up the bed.\n> It is May.\n>\n> Go on?", "This digs up the bed. It is May. Go on?"],
    ["> [!WARNING]\n> Take care: it is dry.\n> Go on?", "Take care: it is dry. Go on?"],
    ["> Use AskUserQuestion.\n> Be brief.\n> Go on?", "Go on?"],
    ["Which is better: Peas or Kale?"],
    ["This digs up the bed — are you sure?"],
    ["It is May. Step 2: Which crop?", "Which crop?"],
    ["Then ask the user: which crop?", "which crop?"],
    ["Do not guess: Which crop?", "Which crop?"],
    ['"Dig the "old" bed?"', 'Dig the "old" bed?'],
    ['Question: "Dig the \\"old\\" bed?"', 'Dig the "old" bed?'],
  ])("has the whole text of %s", (written, expected = written) => {
    expect(shown(plain(`${USE}\n\n${written}\n\n- A) Yes\n- B) No`))).toEqual([`${expected} :: Yes ¦ No`]);
  });

  test.each([
    ["with `multiSelect` set to false", false],
    ["(multiSelect off)", false],
    ["without multi-select", false],
    ["and don't allow multiSelect", false],
    ['with "multiSelect": "false"', false],
    ["and avoid multiSelect", false],
    ["and avoid using `multiSelect`", false],
    ["with one choice rather than multi-select", false],
    ["with one choice instead of a **multi-select**", false],
    ["and do **not** set `multiSelect: true`", false],
    ["for each crop, sown or not (multiSelect: true)", true],
    ["with the timer off, multiSelect: true", true],
    ["with `multiSelect` set to true", true],
    ["with multiSelect to note each crop", true],
    ["and allow multiple selections", true],
    ["and do not allow multiple selections", false],
  ])("asked %s allows several answers: %s", (words, isMany) => {
    const body = `Use AskUserQuestion ${words}:\n\nWhich?\n\n- A) Peas\n- B) Kale`;
    expect(shown(plain(body))).toEqual([`${isMany ? "[many] " : ""}Which? :: Peas ¦ Kale`]);
  });

  test.each([
    [
      `${USE}\n- A) **Yes**, and water\n- B) **Yes** (dry)\n- C) **No**, wait`,
      ":: Yes, and water ¦ Yes (dry) ¦ No ~wait",
    ],
    [
      `${USE}\nOptions:\n- "Dig the "old" bed" — now\n- "Sow "Kale"" — later`,
      ':: Dig the "old" bed ~now ¦ Sow "Kale" ~later',
    ],
    ...[
      [
        ["Bug: it is broken", "Question: you need help", "Idea: a wish"],
        "Bug ~it is broken ¦ Question ~you need help ¦ Idea ~a wish",
      ],
      [["**Header**: the logo", "**Description**: the text"], "Header ~the logo ¦ Description ~the text"],
      [["Peas: early", "Kale: late", "Header: Crop"], "Peas ~early ¦ Kale ~late", "[Crop] "],
      [["Seed → Pot", "Seed → Bed", "Pot → Shed"], "Seed → Pot ¦ Seed → Bed ¦ Pot → Shed"],
      [["Pot → Bed — in May", "Bed → Pot — in autumn"], "Pot → Bed ~in May ¦ Bed → Pot ~in autumn"],
      [["No — skip → Step 3", "No — later → Step 4"], "No — skip ¦ No — later"],
      [["Move v1 -> v2", "Stay → Stop here"], "Move v1 -> v2 ¦ Stay"],
      [["Peas\n  Only a month to grow", "**Kale**\n  Stands frost"], "Peas ~Only a month to grow ¦ Kale ~Stands frost"],
      [["Peas\n  Only if it is warm", "Kale\n  → Step 3"], "Peas? ¦ Kale"],
      [['"Peas" — ready in June (only if it is warm)', '"Kale" (if any is left)'], "Peas ~ready in June? ¦ Kale?"],
    ].map(([items, labels, header = ""]) => [`${USE}\nOptions:\n${bullets(items)}`, `${header}:: ${labels}`]),
    [`${USE} "Which?" with options "Peas" or "Kale", and default to "Peas".`, "Which? :: Peas ¦ Kale"],
  ])("has the whole labels of %s", (body, expected) => {
    expect(shown(plain(body))).toEqual([expected]);
  });

  test.each([
    ["\n- Save the answer.\n- Use it later.", ""],
    ["- (Other is added automatically)", ""],
    ["- Default: Peas", ""],
    ["\n- Leeks", " ¦ Leeks"],
  ])("tells a remark from an option in %j", (more, expected) => {
    const body = `${USE}\nOptions:\n- Peas\n- Kale\n${more}`;
    for (const eol of ["\n", "\r\n"])
      expect(shown(plain(body).replaceAll("\n", eol))).toEqual([`:: Peas ¦ Kale${expected}`]);
  });

  test.each([
    ["Which? (select all that apply)", "", true],
    ["Which?", "Set `multiSelect: true`, since most grow several.", true],
    ["Which?", "Set `multiSelect: true` on the next one.", false],
  ])("written as %j and followed by %j allows several answers: %s", (asked, afterword, isMany) => {
    const body = `${USE}\n\n${asked}\n\n- A) Peas\n- B) Kale\n\n${afterword}`;
    expect(shown(plain(body))).toEqual([`${isMany ? "[many] " : ""}Which? :: Peas ¦ Kale`]);
  });

  test.each([
    [", with `multiSelect: true`:", [true, true, true]],
    [". Set `multiSelect: true` on the second question only.", [false, true, false]],
    [". The first and the last are multi-select.", [true, false, true]],
    [", with multiSelect for Q2 and Q3:", [false, true, true]],
    [". Put the first one on top. Use multiSelect.", [true, true, true]],
  ])("takes multi-select from a call's lead-in that ends in %j", (words, expected) => {
    const asked = ["crop", "bed", "tool"].map((noun) => `Which ${noun}?\n\n- A) This\n- B) That`);
    const body = `Ask these in one AskUserQuestion call${words}\n\n${asked.join("\n\n")}`;
    expect(shown(plain(body)).map((line) => line.startsWith("[many]"))).toEqual(expected);
  });

  test("has its own list in each branch", () => {
    const body = `${USE}\n- Prompt: "Which?"\n- Options:\n  - If it is warm:\n    - A) Peas\n    - B) Beans\n  - If not:\n    - A) Kale\n    - B) Leeks`;
    expect(shown(plain(body))).toEqual(["Which? :: Peas ¦ Beans", ":: Kale ¦ Leeks"]);
  });
});

test.each([
  ["no tool", FIVE],
  ["a tool that is ruled out", `Use AskUserQuestion later.\n\nDo not use AskUserQuestion here.\n\n${FIVE}`],
  ["a far question", `# Sow\n\nUse AskUserQuestion.\n\n## Why so slow?\n\nIt is cold.\n\nOptions:\n${bullets(CROPS)}`],
  ["a guide", `## AskUserQuestion format\n\n### Splitting\n\n${USE} "Sow?" (Include / Defer / Cut)`],
  ["topics", "Gather the rest with AskUserQuestion (be brief):\n1. Bed — its name\n2. Size — in metres"],
  [
    "a line after a table that names the tool",
    "| If | Do |\n|-|-|\n| New | Ask with AskUserQuestion |\n\n**Supports**: Peas | Custom crops | Kale",
  ],
  ["a fallback", `If AskUserQuestion is not available, print:\n\n${FIVE}`],
  ["a host that lacks the tool", `## On a host without AskUserQuestion\n\n${FIVE}`],
  ["a failed call", `If AskUserQuestion fails, print:\n\n${FIVE}`],
  ["a way round the limit", `AskUserQuestion only takes four, so print this:\n\n${FIVE}`],
  ["a question for another channel", `Do not ask this with AskUserQuestion:\n\n${FIVE}`],
  ["a counter-example", `Use AskUserQuestion well.\n\n**Wrong:**\n\n${FIVE}`],
  ["steps after the answer", `Confirm with AskUserQuestion.\n\nWork through these.\n\n${bullets(lettered(CROPS))}`],
  ["values to ask for", `${USE}\n- Crop (e.g., peas)\n- Bed (e.g., north)`],
  ["topics to ask about", "Confirm with AskUserQuestion before you dig:\n- Bed — which one\n- Crop — what kind"],
  [
    "a list that nothing offers",
    "## Ask\n\nUse AskUserQuestion.\n\n## Limits\n\n> It is May.\n> 1. Keep rows short\n> 2. Stop at dusk",
  ],
  [
    "steps that follow a question",
    "## Ask\n\nUse AskUserQuestion.\n\n## Check\n\nIs it dry? Two cures:\n1. Mulch — slow\n2. Water — quick",
  ],
  ["a question that a sentence only quotes", 'Call AskUserQuestion early. Do not wonder "Which crop?" for long.'],
  [
    "what to do with each letter",
    `Confirm with AskUserQuestion.\n\n**Option handling:**\n- A: continue with the bed\n- B: stop for today`,
  ],
  ["lettered conditions", `Use AskUserQuestion only when:\n${bullets(lettered(CROPS))}`],
  ["lettered facts", `Use AskUserQuestion to gather:\n${bullets(lettered(CROPS))}`],
  ["the tail of a list", "Option 2: Kale\nOption 3: Leeks\n\nAsk with AskUserQuestion."],
  ["the lettered parts of a sentence", "Use AskUserQuestion to confirm (a) the bed and (b) its size."],
  ["notes on an open question", `${USE}\n\nQuestion: "Its name?"\n- Default: the folder's\n- Keep it short`],
  ["the parts of an open prompt", `${USE}\n\nQuestion: "Describe the bed"\n- Its size\n- Its soil`],
  ["a list in plain text", `Confirm with AskUserQuestion.\n\nThen show a numbered list:\n\n${FIVE}`],
  ["a tool in a comment", `<!-- ${USE} -->\n\n${FIVE}`],
  ["a checklist", `Before AskUserQuestion, check these options:\n\n${bullets(CROPS, "- [ ] ")}`],
  ["steps", `Use AskUserQuestion as follows:\n\n${bullets(["Explain it", "Ask", "Note it"], "1. ")}`],
  ["lettered steps", `Confirm with AskUserQuestion.\n\nThen, for each bed:\n\n${bullets(lettered(CROPS))}`],
  ["facts to gather", `${USE}\n\n${bullets(["**Name** of the bed", "**Size** in metres"])}`],
  ["open questions", `${USE}\n\n${bullets(lettered(["Which crop?", "Which bed?"]))}`],
  ["rules on asking", `${USE}\n\n${bullets(["Keep labels short", 'Add "(Recommended)" to your pick'])}`],
  ["branches on one line", "Confirm with AskUserQuestion. If [A]: sow. If [B]: wait."],
  ["a program's flags", `Confirm with AskUserQuestion.\n\nOptions:\n${bullets(CROPS, "- --")}`],
  ["a setting", `Confirm with AskUserQuestion, then write:\n\n${fence(`options:\n${bullets(CROPS)}`)}`],
  ["a later aside", "Use AskUserQuestion. The run then ends (passed / failed / skipped)."],
  [
    "a line below a table",
    "| Bed | Then |\n|-|-|\n| Empty | Ask with AskUserQuestion |\n\n**Grows**: Peas | Kale | Leeks",
  ],
  [
    "a line below a drawn table",
    "│ Empty │ Ask with AskUserQuestion │\n└───────┴───┘\n\n**Grows**: Peas | Kale | Leeks",
  ],
  ["a quiz", `Use AskUserQuestion.\n\n### Data\n\n${yaml(5, "\nanswer: Peas")}`],
])("nothing is read in %s", (_, body) => {
  expect(shown(plain(body))).toEqual([]);
});

const confidences = (text) => read(text).sets.map(({ confidence }) => confidence);

test.each([
  ["a list of tools", `- AskUserQuestion\n- Read\n\noptions:\n${bullets(CROPS)}`],
  ["a tool in another section", `## One\n\nConfirm with AskUserQuestion.\n\n## Two\n\n${FIVE}`],
  ["another sentence's options", "Confirm with AskUserQuestion. Log format options: json | text"],
])("a question is only likely with %s", (_, body) => {
  expect(confidences(plain(body))).toEqual(["likely"]);
});

test.each([
  ["a name that several hosts use", `Call \`ask_user\`:\n\n${FIVE}`],
  ["a list of options that commas part", `${USE}\n\nOptions: ${CROPS.join(", ")}`],
])("a question is sure with %s", (_, body) => {
  expect(confidences(plain(body))).toEqual(["sure"]);
});

test.each([
  ["steps in a branch", `${USE} "Sow?"\n\nIf so:\n${bullets(["a) Dig", "b) Sow"])}`],
  ["branches", `${USE}\n\n"Sow now?"\n\n${bullets(["If yes: sow", "If no: wait"])}`],
])("%s are no options of the question before them", (_, body) => {
  expect(shown(plain(body))).toEqual([expect.stringMatching(/^Sow.*\? ::$/)]);
});

test("a tool that only the frontmatter names makes a question likely", () => {
  expect(confidences(plain(FIVE).replace("\n---", "\nallowed-tools: AskUserQuestion\n---"))).toEqual(["likely"]);
});

test.each([
  ["### Crop (multiSelect: true)", "Which?", true],
  ["### Crop", "Which? (Select all that apply)", true],
  ["### Crop", "Which?", false],
])("a sketch under %j that asks %j allows several answers: %s", (heading, asked, isMany) => {
  const [line] = shown(plain(`${USE}\n\n${heading}\n\n${yaml(2).replace("Which?", asked)}`));
  expect(line.includes("[many]")).toBe(isMany);
});

const series = (write) => CROPS.map((_, index) => write(index + 1)).join("\n\n");
const ROWS = series((row) => `**Question ${row}:** "Row ${row}?"\n\nOptions: Peas / Kale`);
const FENCES = series((row) => `### Question ${row}\n\n${yaml(2).replace("Which?", `Row ${row}?`)}`);
const BOTH = "Use `request_user_input` in Codex, or `AskUserQuestion` in Claude Code:";

test.each([
  [`${USE}\n\n${FIVE}`, ["warning too-many-options"]],
  [`${USE}\n\n"Which crop?"\n${bullets(CROPS)}`, ["warning too-many-options"]],
  [`Use request_user_input:\n\n${FIVE}`, ["info too-many-options"]],
  [`${USE}\n\n${FIVE} (only if it rains)`, []],
  [`${USE}\n\n${FIVE}\n- Beans (only if it rains)`, ["warning too-many-options"]],
  [`${USE}\n\n${FIVE}\n\nWith more than 4 options, offer the likeliest first.`, []],
  [`${USE}\n\nOptions:\n1. **Type a name**`, ["warning too-few-options"]],
  [`${USE}\n\nOptions:\n- Beds found above`, []],
  [`${USE}\n\nOptions:\n- "Bed name" — one per bed`, []],
  [`${USE}\n\nOptions:\n${bullets([...CROPS.slice(1), "Default: Kale"])}`, []],
  [`${USE}\n\nOptions:\n${bullets([...CROPS.slice(1).map((crop) => `"${crop}"`), "Wait for the answer."])}`, []],
  [`Use AskUserQuestion, split across two questions:\n\n${FIVE}`, []],
  [`Use AskUserQuestion if in doubt.\n\nOptions:\n${bullets(CROPS)}`, ["warning too-many-options"]],
  [`${USE}\n\nOptions:\n- "Peas"\nIf it is cold:\n- "Kale"`, []],
  [`${USE}\n\nOptions:\n- **Peas** - early\n- **Peas** - late`, ["warning duplicate-option"]],
  [`${USE}\n- header: "A very long header"\n- options: "Peas", "Kale"`, ["info long-header"]],
  [`Ask all five in one AskUserQuestion call:\n\n${ROWS}`, ["warning too-many-questions"]],
  [`Ask all five in one AskUserQuestion call:\n\n${ROWS.replace("5:**", "5** (skip if known):")}`, []],
  [`Ask in one AskUserQuestion call:\n\n${ROWS.replace("**Question 4", "Then, once that is known:\n\n$&")}`, []],
  [
    `Ask all five in one AskUserQuestion call:\n\n${series((row) => `${row}. Row ${row}? (Peas / Kale)`)}`,
    ["warning too-many-questions"],
  ],
  [`Use a single-select AskUserQuestion:\n\n${ROWS}`, []],
  [`Make one AskUserQuestion call per row:\n\n${ROWS}`, []],
  [`${USE}\n\nOptions:\n- "[Bed name]" — its size`, []],
  [`Ask one at a time with AskUserQuestion:\n\n${ROWS}`, []],
  [`### Ask\n\nUse AskUserQuestion for all 5 questions:\n\n${FENCES}`, ["warning too-many-questions"]],
  [`## Ask\n\nUse AskUserQuestion for these.\n\n${FENCES}`, []],
  [`## Ask\n\nUse AskUserQuestion.\n\n### Crop\n\nShow the bed first:\n\n${yaml(5)}`, ["error too-many-options"]],
  [`${USE}\n\n${yaml(4, "\n  # If the bed is shaded\n  - label: Beets")}`, []],
  [`${USE}\n\n${yaml(5, " # only in spring")}`, []],
  [`${USE}\n\n${yaml(5, " # the last one")}`, ["error too-many-options"]],
  [`${USE}\n\n${yaml(2).replace("Crop", '"Short label (max 12 chars)"')}`, []],
  [`${BOTH}\n\n${yaml(5, "\nid: crop")}`, ["error too-many-options"]],
  [`${BOTH}\n\n${yaml(4)}`, ["info too-many-options"]],
])("%s gives %j", (body, expected) => {
  expect(levels(body)).toEqual(expected);
});

test("a finding marks the first option too many, or the label over too few", () => {
  expect(findings(plain(`${USE}\n\n${FIVE}\n- Beans`))).toEqual(["too-many-options «- Beets»"]);
  expect(findings(plain(`${USE}\n\n**Options:**\n1. **Type it**`))).toEqual(["too-few-options «Options»"]);
});

test.each([`${USE}\n\nOptions:\n1. **Type it**`, `${USE}\n\n${yaml(1)}`])("no filler is advised for %s", (body) => {
  const [{ message, fixes }] = check(read(plain(body)));
  expect([message, fixes]).toEqual([expect.stringMatching(/refuses a question with 1\..*plain text/), undefined]);
});

test("no fix in prose is safe", () => {
  const text = plain(`${USE}\n\n${FIVE}\n- Peas`);
  expect([findings(text).length, fixed(text)]).toEqual([2, text]);
});

test.each([
  `${USE}\n\n${FIVE}`,
  `1. ${USE} "Which?"\n   - Options: ${CROPS.join(" / ")}`,
  prefixed(`- ${USE}\n  - Options: ${CROPS.join(" / ")}`, "> "),
])("a finding can be ignored in place in %s", (body) => {
  const text = plain(body);
  const [here] = suppressionFixes(read(text), check(read(text))[0]);
  const after = applyEdits(text, here.edits);
  expect([here.title, findings(after), shown(after)]).toEqual(["Ignore too-many-options here", [], shown(text)]);
});

test("the outline, the preview, the test and the JSON report know prose", () => {
  const document = read(
    plain(`${USE}\n- header: "Crop"\n- question: "Which?"\n- options:\n  - Peas — early\n  - Kale`),
  );
  expect(outline(document)).toMatchObject([
    { name: "AskUserQuestion", children: [{ name: "Crop", detail: "Which?" }] },
  ]);
  expect(formsOf(document)[0].cards).toMatchObject([
    { header: "Crop", question: "Which?", options: [{ label: "Peas", description: "early" }, { label: "Kale" }] },
  ]);
  expect(testSkill(document)).toMatchObject({ status: "passed", questions: 1, submissions: 2, reason: undefined });
  const options = [
    { label: "Peas", line: 10 },
    { label: "Kale", line: 11 },
  ];
  expect(asksOf(document)).toEqual([
    { line: 7, endLine: 11, tool: "AskUserQuestion", notation: "prose", confidence: "sure", text: "Which?", options },
  ]);
});

test.each([
  [
    "Confirm with AskUserQuestion.\n\nOr with `ask_user`.",
    "it names AskUserQuestion and ask_user on lines 6 and 8, but no written-out question was found",
  ],
  ["Never use AskUserQuestion.", "it names AskUserQuestion on line 6, but no written-out question was found"],
  ["Sow the peas.", "it has no questions"],
  [`${USE}\n\n${FIVE}`, "1 limit of a host broken in Markdown, where the model has to adapt the questions"],
])("the test of %s says what it did not cover", (body, reason) => {
  expect(testSkill(read(plain(body))).reason).toBe(reason);
});

test("a repeated option with words of its own is removed only by the author's choice", () => {
  const safetyWith = (more) =>
    check(read(plain(`${USE}\n- A) Peas\n- B) Peas${more}\n- C) Kale`)))
      .find(({ rule }) => rule === "duplicate-option")
      .fixes()[0].safety;
  expect(["", "\n  - sow under glass", " → go to step 3"].map(safetyWith)).toEqual(["unsafe", "choice", "choice"]);
});
