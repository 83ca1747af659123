import { onOneLine } from "../text/words";
import type { Portable } from "./portable";

/** For a host with no question tool. */
export function writeText(questions: readonly Portable[]): string {
  const manner = { single: "", "yes-no": "", text: "", multiple: " (choose any)", ranking: " (put in order)" };
  const items = questions.map(({ question, control, options }, index) => {
    const choices = options.map(
      ({ label, description }) => `\n   - ${onOneLine(label)}${description && `: ${onOneLine(description)}`}`,
    );
    return `${index + 1}. ${onOneLine(question)}${manner[control]}${choices.join("")}`;
  });
  return items.join("\n\n");
}
