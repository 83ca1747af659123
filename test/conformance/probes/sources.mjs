const HEAD = "---\nname: beds\ndescription: Plans beds.\n---\n\n";
const FENCE = "```";

const fenced = (language, code) => `${FENCE}${language}\n${code.trim()}\n${FENCE}\n`;

const widgetQuestion = (number) =>
  `  { key: "What to sow in bed ${number}", question: "What goes in bed ${number}?", type: "single_select", options: ["Peas", "Kale", "Beets, red", "Nothing"] }`;

/** Skills to convert, with all that a host could mind: too many or too few, repeats, blanks, and other hosts' types. */
const BODIES = {
  widget: fenced("js", `QUESTIONS = [\n${[1, 2, 3, 4, 5, 6, 7, 8, 9].map(widgetQuestion).join(",\n")}\n]`),

  code: fenced(
    "js",
    `
AskUserQuestion({ questions: [
  { question: "Which crops?", header: "Crops of the season", multiSelect: true, options: [
    { label: "Peas", description: "Early", preview: "# Peas" }, "Kale", "Leeks", "Beets", "Chard", "Beans"] },
  { question: "Which crops?", header: "Crops of the season", options: ["Peas", "Peas", "", "Kale"] },
  { question: "Only one?", options: ["Yes"] },
  { question: "Which file?", header: name, options: files.map(toOption) },
  { question: "Is \\"C:\\\\beds\\" right?\\nSay so.", header: "  ", options: ["It's \\"fine\\"", "いいえ"] }
] })`,
  ),

  "keyword-arguments": fenced(
    "python",
    `
ask_user(questions=[
  {"question": "Sow now?", "header": "Sow", "type": "yesno"},
  {"question": "What is the bed called?", "header": "Name", "type": "text"},
])`,
  ),

  yaml: `Call \`request_user_input\`:\n\n${fenced(
    "yaml",
    `
questions:
  - id: crop
    question: Which crop?
    options:
      - label: Peas
        description: >
          Sown early,
          picked in June.
      - label: 2
      - Kale: Stands all winter
  - id: crop
    header: 日本語の見出しはとても長いです
    question: Which row?
    options: [North, South]`,
  )}`,

  ranking: fenced(
    "js",
    'ask_user_input_v0({ questions: [{ question: "What matters?", type: "rank_priorities", options: ["Taste", "Yield"] }] })',
  ),

  prose: `## Crop

Use AskUserQuestion to ask: "Which crop?"

A) Peas — sown early (Recommended)
B) Kale — stands all winter
C) Leeks
D) Beets
E) Chard

## Rows

Use AskUserQuestion:
- header: "Rows"
- question: "Which rows?"
- multiSelect: true
- options:
  - "North" — in the shade
  - "South" — in the sun
`,
};

export const SOURCES = Object.fromEntries(Object.entries(BODIES).map(([name, body]) => [name, HEAD + body]));

/** The folders in `examples` that have no mistakes. */
export const PORTED_EXAMPLES = ["branch-cleanup", "deploy-check", "meeting-notes", "release-notes"];
