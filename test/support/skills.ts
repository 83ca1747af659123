import { expect } from "vitest";
import { convertInPlace } from "../../server/core/convert/in-place";
import { hostById } from "../../server/core/hosts/tools";
import { check } from "../../server/core/lint/check";
import { fixAll } from "../../server/core/lint/fix-all";
import { frontmatter, STEP_ZERO } from "../../server/core/lint/rules/examples";
import { readDocument } from "../../server/core/notations/read-document";
import { applyEdits } from "../../server/core/text/edit";

export { block, call, question, SECOND, STEP_ZERO } from "../../server/core/lint/rules/examples";

export const HEAD = `${frontmatter()}\n\n`;
const FILES = { "": ["style.md", "my notes.md", "refs", "scripts"], refs: ["api.md"], scripts: ["draft.py"] };
const FOLDER = { name: "notes", list: (segments) => FILES[segments.filter((name) => name && name !== ".").join("/")] };

/** A skill with this body and nothing else. */
export const plain = (body) => `${HEAD}${body}\n`;

/** A skill with this body and a Step 0. */
export const wired = (body) => `${HEAD}${body}\n\n${STEP_ZERO}\n`;

export const read = (text, file = {}) =>
  readDocument({ uri: "file:///notes/SKILL.md", name: "SKILL.md", folder: FOLDER, text, ...file });

export const readSide = (text) => read(text, { name: "notes.md", isInSkill: true });

/** Each finding as `rule «the text it marks»`. */
export const findings = (text) =>
  check(read(text)).map(({ rule, span }) => `${rule} «${text.slice(span.start, span.end)}»`);

export const rulesIn = (text, levels = {}) => check(read(text), { levels }).map(({ rule }) => rule);

export const keysIn = (text) => read(text).blocks.flatMap(({ questions }) => questions.map(({ key }) => key?.value));

export const fixed = (text, allowed = ["safe"]) => fixAll(read(text), {}, allowed).document.file.text;

/** The text after the first fix of the first finding of `rule`. */
export function afterFix(text, rule) {
  const fix = check(read(text))
    .find((finding) => finding.rule === rule)
    ?.fixes?.()[0];
  expect(fix, `a fix for ${rule}`).toBeDefined();
  return applyEdits(text, fix.edits);
}

/** The text once a set is converted in place, or else the reason why it is not. By default that is the first call. */
export function inPlace(text, to, index = undefined, surroundings = {}) {
  const document = read(text);
  const set = document.sets[index] ?? document.sets.find((each) => !document.blocks.includes(each)) ?? document.sets[0];
  const result = convertInPlace(document, set, hostById(to), surroundings);
  return result.refusal ? `Refused: ${result.refusal}` : applyEdits(text, result.files[0].edits);
}

/** Takes the cursor mark out of a text. */
export function withCursor(marked) {
  const offset = marked.indexOf("¦");
  expect(offset, "a cursor mark").toBeGreaterThanOrEqual(0);
  return { text: marked.replace("¦", ""), offset };
}

export const TALL = `QUESTIONS = [
  {
    key:      "Tone",
    question: "Which tone fits?",
    type:     "single_select",
    options:  ["Formal", "Casual"]
  },
  {
    key:      "Length",
    question: "How long should it be?",
    type:     "single_select",
    options:  ["Short", "Long"]
  }
]`;

export const fence = (code, language = "") => `\`\`\`${language}\n${code}\n\`\`\``;
export const prefixed = (text, prefix) => text.replace(/^/gm, prefix);
