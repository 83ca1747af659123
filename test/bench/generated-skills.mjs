// Made-up skills with the shape of public ones: their sizes, frontmatter, mix of Markdown and ways to ask.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** In KB: the middle of each tenth of 183 public skills. */
const SIZES = [1.4, 2.9, 5.2, 6.7, 8.4, 9.6, 11.7, 15.5, 20.6, 28.3];
const COUNT = 180;

const frontmatter = (name, rest) =>
  `---\nname: ${name}\ndescription: Plans and keeps a vegetable bed through the season, from soil test to harvest. Use when the user asks what to sow, when to water, or why a crop is failing.\n${rest}---\n`;

const FIELDS = [
  "",
  "allowed-tools: Read, Write, Edit, Bash(garden:*), AskUserQuestion\n",
  'argument-hint: "[bed] [--season spring|autumn] [-y]"\nallowed-tools: Read, Write, Glob, Grep, Bash\n',
  "allowed-tools: Read, Bash, Grep\nmetadata:\n  version: 2.1.0\n",
  "license: MIT\nmetadata:\n  category: outdoors\n  locale: en-GB\n",
  `license: MIT
compatibility: "Needs the garden command, 3.2 or later."
# A person starts this one, so it may ask.
user-invocable: true
allowed-tools: [AskUserQuestion, Read, Write, Grep, Glob, Bash]
argument-hint: "[bed] [--depth=quick|full]"
hooks:
  PreToolUse:
    - matcher: "Bash"
      command: "scripts/check-frost.sh --days 5"
      once: true
metadata:
  category: outdoors
  keywords: "sow, water, thin, harvest"
  examples: >
    What can follow the early potatoes? Why are the
    leaves of the beans turning yellow?
`,
];

const fence = (language, code) => `\`\`\`${language}\n${code}\n\`\`\``;
const CROPS = ["Peas", "Kale", "Sweet corn"];
const eachCrop = (write, separator) => CROPS.map((crop) => write(crop, `Sow ${crop} this week`)).join(separator);

const ASKS = [
  (row) =>
    fence(
      "javascript",
      `const choice = await AskUserQuestion({\n  questions: [{\n    question: "What goes in row ${row}?",\n    header: "Crop",\n    multiSelect: false,\n    options: [\n${eachCrop((label, text) => `      { label: "${label}", description: "${text}" }`, ",\n")}\n    ]\n  }]\n})`,
    ),
  (row) =>
    `Use AskUserQuestion:\n\n${fence(
      "yaml",
      `question: "What goes in row ${row}?"\nheader: "Crop"\noptions:\n${eachCrop((label, text) => `  - label: "${label}"\n    description: "${text}"`, "\n")}\nmultiSelect: false`,
    )}`,
  (row) =>
    `Ask with \`AskUserQuestion\`: "What goes in row ${row}?"\n\n${eachCrop((label, text) => `- ${"ABC"[CROPS.indexOf(label)]}) ${label} — ${text}`, "\n")}`,
  (row) =>
    fence(
      "python",
      `AskUserQuestion(questions=[{\n  "question": "What goes in row ${row}?",\n  "header": "Crop",\n  "options": [\n${eachCrop((label, text) => `    {"label": "${label}", "description": "${text}"}`, ",\n")}\n  ],\n  "multiSelect": False\n}])`,
    ),
  (row) =>
    `Use AskUserQuestion to settle row ${row}.\n\n**Question:** "What goes in this row?"\n\n**Options:**\n${eachCrop((label, text) => `- **${label}** - ${text}`, "\n")}`,
];

const phase = (row) => `## Phase ${row}: Tend the row 🌱

Water row ${row} **before nine** — later, most of it is lost to the sun. Read \`beds/${row}.json\` first, and never guess a depth that the log already has.

### Checks

1. Probe the soil at both ends, and note the drier reading.
2. **Thin** the seedlings to the spacing in the table.
   - Keep the strongest of each clump.
   - If the row has gaps, mark it \`resow\` and go on.
3. Record what you did → \`log/today.md\`.

Spacing matters more than feeding: crowded plants shade each other, stay damp after rain, and pass mildew along the whole row. Use the figures in the table unless \`beds/overrides.json\` gives others for this variety.

| Crop | Apart | When |
|------|-------|------|
| Peas | 5 cm | March to June |
| **Kale** | 45 cm | after the last frost |

**Watering.** A deep soak twice a week does more than a sprinkle every day, because the roots follow the water down. If the user has said that the bed is on clay, halve the amounts below and wait a day longer between them. Where \`soil.moisture\` and the forecast disagree, trust the probe, and say in the report which one you followed and why.

${fence(
  row % 2 ? "bash" : "javascript",
  row % 2
    ? `# Litres depend on the last three days of rain\nrain=$(garden weather --days 3 --field rain)\nif [ "$rain" -lt 5 ]; then\n  garden water --row ${row} --litres 4 --note "dry spell"\nelse\n  garden water --row ${row} --litres 1\nfi\ngarden log --row ${row} --append "$(date +%F) watered" >> log/today.md\ngarden report --row ${row} --format table | head -20`
    : `// Litres depend on the last three days of rain\nconst bed = JSON.parse(Read("beds/${row}.json"))\nconst dry = bed.readings.filter((reading) => reading.moisture < 0.2)\nif (dry.length > 0) {\n  Bash("garden water --row ${row} --litres " + dry.length * 2)\n  bed.log.push({ action: "water", places: dry.map(({ at }) => at) })\n}\nWrite("beds/${row}.json", JSON.stringify(bed, null, 2))`,
)}
${row % 3 ? "" : `\n> **Note:** see [the sowing calendar](references/calendar-${row}.md) before you resow.\n`}`;

function generatedSkill(name, index) {
  const size = SIZES[index % SIZES.length] * 1024;
  let text = `${frontmatter(name, FIELDS[Math.floor(index / SIZES.length) % FIELDS.length])}\n# Bed planner\n`;
  for (let row = 1; text.length < size; row++) {
    text += `\n${phase(row)}`;
    const asksHere = index % 7 < 4 && row % 5 === 2;
    if (asksHere) text += `\n### Choose the next crop\n\n${ASKS[(index + row) % ASKS.length](row)}\n`;
  }
  return text;
}

const PROSE_ASKS = [
  (row) =>
    `Use \`AskUserQuestion\`:\n- Prompt: "Row ${row} is clear. What goes in next?"\n- Options:\n${eachCrop((label, text) => `  - \`[${"ABC"[CROPS.indexOf(label)]}] ${label} — ${text}\``, "\n")}\n\nIf [A]: build the trellis first. If [B] or [C]: net the row.`,
  (row) =>
    `Then use \`AskUserQuestion\`: "Water row ${row} today?"\n- Options: \`Yes, deeply\` / \`Only the seedlings\` / \`Skip\``,
  ASKS[2],
  ASKS[4],
];

/** Bodies like those of a collection that asks in Markdown at every step: about one question to a KB. */
export function askingBodies(count) {
  return Array.from({ length: count }, (_, row) => {
    const asks = [0, 1].map(
      (turn) => `### Decide\n\n${PROSE_ASKS[(2 * row + turn) % PROSE_ASKS.length](2 * row + turn)}`,
    );
    return [phase(row), ...asks].join("\n\n");
  });
}

export function writeGeneratedSkills(folder) {
  for (let index = 0; index < COUNT; index++) {
    const name = `bed-${index}`;
    mkdirSync(join(folder, name), { recursive: true });
    writeFileSync(join(folder, name, "SKILL.md"), generatedSkill(name, index));
  }
  return folder;
}
