import { describeLimit, type FieldSpec, type Host } from "../hosts/host";
import type { Question } from "../model/question";

/** An author's text as Markdown that shows exactly those characters: no link, image, icon or HTML. */
function asMarkdownText(text: string): string {
  return text.replace(/[!-/:-@[-`{-~]/g, "\\$&").replace(/\s+/g, " ");
}

/** A fence longer than any run of backticks in the code. */
export function asCodeBlock(code: string, language = "text"): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${code}\n${fence}`;
}

export function asSnippetText(text: string): string {
  return text.replace(/[\\$}]/g, "\\$&");
}

export function typeOfField(host: Host, { name, holds }: FieldSpec): string {
  if (name === "type")
    return Object.keys(host.types)
      .map((type) => `"${type}"`)
      .join(" | ");
  if (holds !== "list") return holds === "flag" ? "boolean" : "string";
  return host.optionFields.length > 0 ? `{ ${host.optionFields.map((field) => field.name).join(", ")} }[]` : "string[]";
}

/** A field's type, limits, guidance and example. Hover and completion show the same text. */
export function describeField(host: Host, spec: FieldSpec): string {
  const limits: Record<string, string | undefined> = {
    options: `${describeLimit(host.options)} options.`,
    header: host.header && `Up to ${host.header.max} characters.`,
  };
  return [
    asCodeBlock(`${spec.name}: ${typeOfField(host, spec)}`, "typescript"),
    [spec.required ? "Required." : "Optional.", limits[spec.name], spec.description].filter(Boolean).join(" "),
    `Example: \`${spec.name}: ${spec.example}\``,
  ].join("\n\n");
}

export function describeQuestion({ text, labels }: Question): string {
  const options = labels.slice(0, 20).map(({ value }) => `- ${asMarkdownText(value)}`);
  return [`**${asMarkdownText(text?.value.trim() || "(no question text)")}**`, options.join("\n")].join("\n\n");
}
