import type { Rule } from "../../rule";
import { block } from "../examples";

export const inputTooLarge: Rule<"input-too-large"> = {
  id: "input-too-large",
  level: "error",
  summary: "The file is too large or too deeply nested to check.",
  explanation:
    "These limits keep the editor responsive on a file that is not really a skill. Nothing else is reported for such a file.\n\nA file may have 5 MB, and 64 levels of brackets, lists or quotes. It may also have at most 150,000 objects, 400,000 fields, 100,000 syntax errors, 20,000 blocks and calls, 300,000 Markdown blocks, 150,000 lines near a question tool's name and 500,000 characters of YAML. One stretch of YAML that is broken or has anchors may have 50,000 tokens.",
  canBeIgnored: false,
  stopsReading: true,
  bad: `QUESTIONS = ${"[".repeat(65)}`,
  good: block({}),
  *check({ tooLarge, source }) {
    if (!tooLarge) return;
    const span = { start: tooLarge.offset, end: Math.min(tooLarge.offset + 1, source.text.length) };
    yield { span, message: `${tooLarge.message}, so the file was not checked. Split it up.` };
  },
};
