import type { Rule } from "../../check/rule";
import { block } from "../examples";

export const inputTooLarge: Rule = {
  id: "input-too-large",
  level: "error",
  summary: "The file is too large or too deeply nested to check.",
  explanation:
    "The limits are 5 MB for a file, 64 levels of brackets, lists or quotes, and 512 KB for one piece of YAML. They keep the editor responsive on a file that is not really a skill. Nothing else is reported for it.",
  bad: `QUESTIONS = ${"[".repeat(65)}`,
  good: block({}),
  *check({ tooLarge, source }) {
    if (!tooLarge) return;
    const span = { start: tooLarge.offset, end: Math.min(tooLarge.offset + 1, source.text.length) };
    yield { span, message: `${tooLarge.message}, so the file was not checked. Split it up.` };
  },
};
