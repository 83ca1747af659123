import { asMarkdownText } from "../markdown/escape";
import type { Question } from "../model/question";

export function describeQuestion({ text, labels }: Question): string {
  const options = labels.slice(0, 20).map(({ value }) => `- ${asMarkdownText(value)}`);
  return [`**${asMarkdownText(text?.value.trim() || "(no question text)")}**`, options.join("\n")].join("\n\n");
}
