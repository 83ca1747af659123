import { asCodeBlock } from "../markdown/escape";
import type { Example, Rule } from "./rule";

export const FIX_NAMES = { safe: "safe", unsafe: "with `--unsafe-fixes`", choice: "in the editor" } as const;

/** An example is shown as plain text: highlighted as Markdown, all after the `_` of `single_select` is italic. */
function show(example: Example): string {
  if (typeof example === "string") return asCodeBlock(example);
  return "shown" in example ? example.shown : asCodeBlock(example.text);
}

/** A rule's page, in Markdown. `skill-intake explain`, the editor and docs/rules.md all show this text. */
export function explain(rule: Rule, headingMark = "#"): string {
  return `${[
    `${headingMark} ${rule.id}`,
    `${rule.summary} Level: ${rule.level}.${rule.fix ? ` Fix: ${FIX_NAMES[rule.fix]}.` : ""}`,
    "This is reported:",
    show(rule.bad),
    "This is accepted:",
    show(rule.good),
    rule.explanation,
  ].join("\n\n")}\n`;
}
