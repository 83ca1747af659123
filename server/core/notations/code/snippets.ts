import type { FieldSpec, Host } from "../../hosts/host";
import { escapeFor } from "../../syntax/quotes";
import { asSnippetText } from "../completion";

const PROMPTS: Record<string, string> = { key: "Key", id: "id", header: "Header", question: "Question?" };

/** Writes snippets for a host's fields, numbering the tab stops as it goes. */
export class Snippets {
  private stop = 0;

  constructor(
    private readonly host: Host,
    private readonly quote: string = '"',
    /** Empty where field names are bare. */
    private readonly nameQuote: string = "",
    /** A short name for the question, where its text is already there. */
    private readonly suggestion?: string,
  ) {}

  name({ name }: FieldSpec): string {
    return `${this.nameQuote}${name}${this.nameQuote}:`;
  }

  /** With an `indent`, options that have fields get a line each. */
  value({ name, holds }: FieldSpec, indent?: string): string {
    const types = Object.keys(this.host.types);
    if (name === "type" && types.length === 1) return `${this.quote}${types[0]}${this.quote}`;
    if (holds === "flag") return this.placeholder("false");
    if (holds === "list") {
      const options = [this.option("First"), this.option("Second")];
      if (indent === undefined || this.host.optionFields.length === 0) return `[${options.join(", ")}]`;
      return `[\n${options.map((option) => `${indent}  ${option}`).join(",\n")}\n${indent}]`;
    }
    if (this.suggestion && (name === "key" || name === "header"))
      return this.string(asSnippetText(escapeFor(this.quote, this.suggestion)));
    return this.string(name === "type" ? types[0] : PROMPTS[name]);
  }

  option(label: string): string {
    const fields = this.host.optionFields.filter((spec) => spec.required);
    if (fields.length === 0) return this.string(label);
    return `{ ${fields.map((spec) => `${this.name(spec)} ${this.string(spec.name === "label" ? label : undefined)}`).join(", ")} }`;
  }

  question(indent = ""): string {
    const fields = this.host.fields.filter((spec) => spec.required || spec.holds === "list");
    const width = this.host.alignsValues ? Math.max(...fields.map((spec) => this.name(spec).length)) : 0;
    const lines = fields.map(
      (spec) => `${indent}  ${this.name(spec).padEnd(width)} ${this.value(spec, `${indent}  `)}`,
    );
    return `{\n${lines.join(",\n")}\n${indent}}`;
  }

  call(): string {
    const { tool, isFlat } = this.host;
    if (isFlat) return `${tool}(${this.question()})`;
    return `${tool}({\n  ${this.nameQuote}questions${this.nameQuote}: [\n    ${this.question("    ")}\n  ]\n})`;
  }

  block(): string {
    return `QUESTIONS = [\n  ${this.question("  ")}\n]`;
  }

  private string(prompt: string | undefined): string {
    return this.quote + this.placeholder(prompt) + this.quote;
  }

  private placeholder(prompt: string | undefined): string {
    return prompt ? `\${${++this.stop}:${prompt}}` : `$${++this.stop}`;
  }
}
