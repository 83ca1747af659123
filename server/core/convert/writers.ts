import { type Host, specMeaning, specOf } from "../hosts/host";
import { fenced } from "../notations/code/sections";
import { stringLiteral } from "../syntax/quotes";
import { FreshNames } from "../text/names";
import { characterCount } from "../text/words";
import type { Losses } from "./losses";
import type { Portable } from "./portable";

function snakeCase(name: string): string {
  return (
    name
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .replace(/[^a-z\d]+/g, "_")
      .replace(/^_|_$/g, "") || "answer"
  );
}

function freshId(ids: FreshNames, name: string): string {
  const id = snakeCase(name);
  return ids.take(id, (count) => `${id}_${count}`);
}

/** As many whole words as fit. */
function shorten(name: string, max: number): string {
  if (characterCount(name) <= max) return name;
  const characters = [...name];
  return /^(.+) /su.exec(characters.slice(0, max + 1).join(""))?.[1] ?? characters.slice(0, max).join("");
}

/** As many calls as the host's limits require, each in a fence. */
export function writeCalls(host: Host, questions: readonly Portable[], losses: Losses): string {
  const parts = [writeBatches(host, questions, losses)];
  for (const first of questions) {
    for (let asked = first; asked.followUp; asked = asked.followUp) {
      const chosen = stringLiteral(asked.options.at(-1)?.label ?? "");
      parts.push(
        `If the user picks ${chosen} for ${stringLiteral(asked.question)}, ask:`,
        writeBatches(host, [asked.followUp], losses),
      );
    }
  }
  return parts.join("\n\n");
}

function writeBatches(host: Host, questions: readonly Portable[], losses: Losses): string {
  const [ids, headers] = [new FreshNames(), new FreshNames()];
  const objects = questions.map((portable) => {
    const { name, question, control, options } = portable;
    // A length that is only advice is no reason to cut an author's name for the question.
    const max = host.header && host.header.strength !== "advice" ? host.header.max : Number.POSITIVE_INFINITY;
    if (host.header?.strength === "advice" && characterCount(name) > host.header.max)
      losses.add(
        `${host.name} advises headers of up to ${host.header.max} characters, but these are kept whole`,
        portable,
      );
    const header = headers.take(
      shorten(name, max),
      (count) => `${shorten(name, max - String(count).length - 1)} ${count}`,
    );
    if (host.header && header !== name)
      losses.add(
        characterCount(name) > max ? `Headers are cut to ${max} characters` : "Repeated headers are numbered",
        portable,
      );
    const { required: hasDescriptions, needsText } = specOf(host.optionFields, "description") ?? {};
    const items = options.map(({ label, description: written }) => {
      const description = needsText && !written.trim() ? label : written;
      if (host.optionFields.length === 0) return stringLiteral(label);
      return `{ label: ${stringLiteral(label)}${description || hasDescriptions ? `, description: ${stringLiteral(description)}` : ""} }`;
    });
    if (hasDescriptions && options.some(({ description }) => !description))
      losses.add(
        needsText
          ? `${host.name} refuses an empty description, so the label stands in for each missing one`
          : `${host.name} shows a description under each option; fill in the empty ones`,
      );
    const types = Object.keys(host.types);
    const values: Record<string, string | undefined> = {
      id: stringLiteral(freshId(ids, portable.id ?? name)),
      header: stringLiteral(header),
      question: stringLiteral(question),
      type: stringLiteral(types.find((type) => host.types[type] === control) ?? types[0] ?? ""),
      multiSelect: String(control === "multiple"),
      options:
        control === "text" && !specMeaning(host.fields, "options")?.required
          ? undefined
          : host.optionFields.length === 0 || items.length === 0
            ? `[${items.join(", ")}]`
            : `[\n${indented(items.join(",\n"))}\n]`,
    };
    const fields = host.fields.flatMap(({ name: field, means = field }) =>
      values[means] === undefined ? [] : `${field}: ${values[means]}`,
    );
    return `{\n${indented(fields.join(",\n"))}\n}`;
  });
  const size = Math.min(host.questions.max, objects.length);
  const batches = Array.from({ length: Math.ceil(objects.length / size) }, (_, index) =>
    objects.slice(index * size, (index + 1) * size),
  );
  if (batches.length > 1)
    losses.add(`The user is asked in ${batches.length} calls, since ${host.name} takes ${size} questions at a time`);
  return batches
    .map((batch) => fenced(`${host.tool}({\n${indented(`questions: [\n${indented(batch.join(",\n"))}\n]`)}\n})`, "js"))
    .join("\n\n");
}

function indented(lines: string): string {
  return `  ${lines.replaceAll("\n", "\n  ")}`;
}
