import { asCodeBlock } from "../markdown/escape";
import { describeLimit, type FieldSpec, type Host } from "./host";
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
    [spec.required ? "Required." : "Optional.", limits[spec.means ?? spec.name], spec.description]
      .filter(Boolean)
      .join(" "),
    `Example: \`${spec.name}: ${spec.example}\``,
  ].join("\n\n");
}
