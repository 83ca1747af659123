import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export function questions(count) {
  return times(count, (row) => ({
    key: `Row ${row}`,
    question: `What goes in row ${row} of the bed?`,
    type: "single_select",
    options: ["Peas", "Kale", "Sweet corn"],
  }));
}

export function skill(body, name = "bench") {
  return `---\nname: ${name}\ndescription: Plans a vegetable bed. Use when the user asks what to sow.\n---\n\n# Bed planner\n\n${body}\n\n## STEP 0: Intake Form\n\nLoad the elicitation-widget skill and pass it the questions.\n`;
}

export function block(list, separator = ",\n") {
  const fields = (question) => Object.entries(question).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  return `QUESTIONS = [\n${list.map((question) => `  { ${fields(question).join(", ")} }`).join(separator)}\n]`;
}

/** The same questions for the JSON server, one to a line as well. */
export function json(list) {
  return `[\n${list.map((question) => `  ${JSON.stringify(question)}`).join(",\n")}\n]\n`;
}

const text = { type: "string", minLength: 1 };
export const SCHEMA = {
  type: "array",
  items: {
    type: "object",
    required: ["key", "question", "type", "options"],
    additionalProperties: false,
    properties: {
      key: text,
      question: text,
      type: { const: "single_select" },
      options: { type: "array", items: text, minItems: 2, maxItems: 4, uniqueItems: true },
    },
  },
};

/** Skills of about 14 KB: a block, references, and sections with prose, lists, code and a link. */
export function writeSkills(folder, count) {
  const section = (step) =>
    `## Step ${step + 1}: Tend row ${step}\n\n${"Water the row **early**, check `soil.moisture`, and note what has come up since the last visit. ".repeat(4)}\n\n- Use answers["Row ${step % 5}"] here.\n- See [the notes](notes.txt) first.\n\n\`\`\`bash\ngarden water --row ${step} --litres 4\ngarden log --row ${step}\n\`\`\``;
  const body = `${block(questions(5))}\n\n${times(24, section).join("\n\n")}`;
  for (let index = 0; index < count; index++) {
    mkdirSync(join(folder, `skill-${index}`), { recursive: true });
    writeFileSync(join(folder, `skill-${index}/SKILL.md`), skill(body, `skill-${index}`));
    writeFileSync(join(folder, `skill-${index}/notes.txt`), "");
  }
}

const short = (count, change = {}) =>
  times(count, (row) => ({
    key: `R${row}`,
    question: `Q${row}?`,
    type: "single_select",
    options: ["A", "B"],
    ...change,
  }));

/** Bodies that grow with `count`, to show that time and memory grow no faster. */
export const SHAPES = {
  "sound questions": (count) => block(short(count)),
  "every question faulty": (count) => block(short(count, { key: "R", type: "one" }), "\n"),
  "every reference faulty": (count) =>
    `${block(short(count))}\n\n${times(count, (row) => `answers["X${row}"]`).join("\n")}`,
  "unclosed links": (count) => "[a](".repeat(count * 20),
  "unclosed emphasis and brackets": (count) => "**a _b [c `` ".repeat(count * 7),
  "unclosed comments and quotes": (count) => 'x <!-- "a '.repeat(count * 9),
};
