import { type Host, specMeaning, specOf } from "../hosts/host";
import { withoutSeparators } from "../hosts/payload";
import { TOO_MANY_WORDS } from "../hosts/widget";
import { fenced, type PlainQuestion } from "../notations/code/sections";
import { stringLiteral } from "../syntax/quotes";
import { FreshNames, suggestKey } from "../text/names";
import { hasClosingPunctuation, questionMarkFor } from "../text/punctuation";
import { characterCount, hasAtLeastWords } from "../text/words";
import type { Losses, Portable } from "./portable";

export function toPlainQuestions(questions: readonly Portable[], losses: Losses): PlainQuestion[] {
  const keys = new FreshNames();
  return questions.map((portable) => {
    const { name, question, options } = portable;
    const plain = withoutSeparators("key", name).replace(/[?？؟]+$/, "");
    const key = keys.take(hasAtLeastWords(plain, TOO_MANY_WORDS) ? (suggestKey(plain) ?? "Answer") : plain || "Answer");
    const fresh = new FreshNames();
    const labels = options.map(({ label }) => fresh.take(withoutSeparators("label", label)));
    if (labels.some((label, index) => label !== options[index]?.label))
      losses.add("Labels that would split the payload are respelt", portable);
    if (labels.some((label) => hasAtLeastWords(label, TOO_MANY_WORDS)))
      losses.add("Labels of five words or more are kept, and need shortening", portable);
    return {
      key,
      question: hasClosingPunctuation(question) ? question : question + questionMarkFor(question),
      options: labels,
    };
  });
}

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

/** As many calls as the host's limit requires, each in a fence. */
export function writeCalls(host: Host, questions: readonly Portable[], losses: Losses): string {
  const [ids, headers] = [new FreshNames(), new FreshNames()];
  const objects = questions.map((portable) => {
    const { name, question, control, options } = portable;
    const max = host.header?.max ?? Number.POSITIVE_INFINITY;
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

/** The parameters of an MCP form elicitation. */
export function writeMcp(questions: readonly Portable[], message: string, losses: Losses): string {
  const ids = new FreshNames();
  const entries = questions.map((portable) => {
    const { name, question, control, options } = portable;
    if (control === "ranking") losses.add("Ranking becomes a multi-select, which has no order", portable);
    if (options.some(({ description }) => description)) losses.add("Option descriptions are dropped", portable);
    const choice = options.length > 0 ? { enum: options.map(({ label }) => label) } : {};
    const isSeveral = options.length > 0 && (control === "multiple" || control === "ranking");
    const schema = isSeveral
      ? { type: "array", title: question, items: { type: "string", ...choice } }
      : { type: "string", title: question, ...choice };
    return [ids.take(name), schema] as const;
  });
  const requestedSchema = {
    type: "object",
    properties: Object.fromEntries(entries),
    required: entries.map(([id]) => id),
  };
  return JSON.stringify({ message, requestedSchema }, null, 2);
}

/** For a host with no question tool. */
export function writeText(questions: readonly Portable[], opening: string): string {
  const manner = { single: "", "yes-no": "", text: "", multiple: " (choose any)", ranking: " (put in order)" };
  const items = questions.map(({ question, control, options }, index) => {
    const choices = options.map(({ label, description }) => `\n   - ${label}${description && `: ${description}`}`);
    return `${index + 1}. ${question}${manner[control]}${choices.join("")}`;
  });
  return [opening, ...items].join("\n\n");
}
