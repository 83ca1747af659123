const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export function questions(count) {
  return times(count, (row) => ({
    key: `Row ${row}`,
    question: `What goes in row ${row} of the bed?`,
    type: "single_select",
    options: ["Peas", "Kale", "Sweet corn"],
  }));
}

export function skill(body) {
  return `---\nname: bench\ndescription: Plans a vegetable bed. Use when the user asks what to sow.\n---\n\n# Bed planner\n\n${body}\n\n## STEP 0: Intake Form\n\nLoad the elicitation-widget skill and pass it the questions.\n`;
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
