import { asMarkdownText } from "../markdown/escape";
import type { Option, Question } from "../model/question";

const MOST_OPTIONS = 20;

/** The question and its options, with the one that is `meant` in bold and with its description. */
export function describeQuestion({ text, options }: Question, meant?: Option): string {
  const lines = (options?.items ?? []).slice(0, MOST_OPTIONS).flatMap((option) => {
    const { mark, label, description } = option;
    if (!label) return [];
    const name = asMarkdownText(mark ? `${mark.value}) ${label.value}` : label.value);
    if (option !== meant) return `- ${name}`;
    return `- **${name}**${description?.value ? `: ${asMarkdownText(description.value)}` : ""}`;
  });
  return [`**${asMarkdownText(text?.value.trim() || "(no question text)")}**`, lines.join("\n")].join("\n\n");
}
