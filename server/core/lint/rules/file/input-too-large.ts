import type { Rule } from "../../rule";
import { block } from "../examples";

export const inputTooLarge: Rule<"input-too-large"> = {
  id: "input-too-large",
  level: "error",
  summary: "The file is too large or too deeply nested to check.",
  explanation:
    "The limits are 5 MB, and 64 levels of brackets, lists or quotes. Within those, a file may have 150,000 objects, 400,000 fields, 100,000 syntax errors, 20,000 blocks and calls, 300,000 Markdown blocks and 500,000 characters of YAML, with 50,000 tokens in one stretch of YAML that is broken or has anchors. They keep the editor responsive on a file that is not really a skill. Nothing else is reported for it.",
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
