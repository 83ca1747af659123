import { HAND_OFF, STEP_ZERO_HEADING } from "../../notations/widget/intake";

const FIELDS = {
  key: '"Tone"',
  question: '"Which tone fits?"',
  type: '"single_select"',
  options: '["Formal", "Casual"]',
};

export const STEP_ZERO = `${STEP_ZERO_HEADING}\n\n${HAND_OFF}`;

/** A sound question on one line, with some values replaced. An empty value leaves its field out. */
export function question(changes: Record<string, string> = {}): string {
  const fields = Object.entries({ ...FIELDS, ...changes }).filter(([, value]) => value);
  return `{ ${fields.map(([name, value]) => `${name}: ${value}`).join(", ")} }`;
}

export const SECOND = { key: '"Length"', question: '"How long should it be?"', options: '["Short", "Long"]' };

export function block(...questions: Record<string, string>[]): string {
  return `QUESTIONS = [\n${questions.map((changes) => `  ${question(changes)}`).join(",\n")}\n]`;
}

export function call(...questions: string[]): string {
  return `\`\`\`js\nAskUserQuestion({ questions: [\n${questions.map((fields) => `  { ${fields} }`).join(",\n")}\n] })\n\`\`\``;
}

export function frontmatter(name = "notes", description = "Drafts release notes."): string {
  return `---\nname: ${name}\ndescription: ${description}\n---`;
}
