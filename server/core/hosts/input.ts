import { listed, quoted } from "../text/words";
import { brokenOptionLimit, demands, describeLimit, type FieldSpec, type Host, type Limit, specMeaning } from "./host";

type Json = Record<string, unknown>;

/** The JSON Schema of a tool's input, for a model. The descriptions are ours. */
export function inputSchemaOf(host: Host): Json {
  const question = objectSchema(host, host.fields);
  if (host.isFlat) return question;
  const questions = { type: "array", ...countsOf(host.questions), items: question };
  return { type: "object", properties: { questions }, required: ["questions"] };
}

/** What a model is told about a tool, with the limits that no schema states. */
export function toolDescriptionOf(host: Host): string {
  const questions = host.isFlat ? "one question" : `${describeLimit(host.questions)} questions`;
  return [
    `Asks the user ${questions}, and returns what they answer.`,
    `A choice has ${describeLimit(host.options)} options.`,
    host.header ? `Keep a header to ${host.header.max} characters.` : "",
    host.addsOther ? "The user can always type an answer of their own, so add no option for that." : "",
  ]
    .filter(Boolean)
    .join(" ");
}

function objectSchema(host: Host, specs: readonly FieldSpec[]): Json {
  return {
    type: "object",
    properties: Object.fromEntries(
      specs.map((spec) => [spec.name, { description: spec.description, ...valueSchema(host, spec) }]),
    ),
    required: specs.filter(({ required }) => required).map(({ name }) => name),
  };
}

function valueSchema(host: Host, { name, holds, required }: FieldSpec): Json {
  if (name === "type") return { type: "string", enum: Object.keys(host.types) };
  if (holds !== "list") return { type: holds === "flag" ? "boolean" : "string" };
  const items = host.optionFields.length > 0 ? objectSchema(host, host.optionFields) : { type: "string" };
  // Where options are optional, their count depends on the question's other fields.
  return { type: "array", ...(required ? countsOf(host.options) : {}), items };
}

function countsOf({ min, max, strength }: Limit): Json {
  if (strength === "advice") return {};
  return { ...(min > 0 ? { minItems: min } : {}), ...(Number.isFinite(max) ? { maxItems: max } : {}) };
}

/** Why a host would reject this input of its tool, if it would. Only a wrong shape or a hard limit does that. */
export function rejectionOf(host: Host, input: unknown): string | undefined {
  const [fault] = host.isFlat ? questionFaults(host, input, "the call") : callFaults(host, input);
  return fault && `${demands(host, "hard")} ${fault}.`;
}

function isObject(value: unknown): value is Json {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isWithin(count: number, { min, max }: Limit): boolean {
  return count >= min && count <= max;
}

function* callFaults(host: Host, input: unknown): Generator<string> {
  if (!isObject(input) || !Array.isArray(input.questions))
    return yield 'a list named "questions", and the call has none';
  const { questions, ...others } = input;
  for (const name of Object.keys(others))
    if (host.callFields?.includes(name) === false) yield `no field ${quoted(name)} beside "questions"`;
  if (host.questions.strength === "hard" && !isWithin(questions.length, host.questions))
    yield `${describeLimit(host.questions)} questions in a call, and this one has ${questions.length || "none"}`;
  for (const [index, question] of questions.entries()) yield* questionFaults(host, question, `question ${index + 1}`);
  yield* repeatFaults(host, questions, "question", "the call");
}

function* questionFaults(host: Host, question: unknown, place: string): Generator<string> {
  if (!isObject(question)) return yield `an object for ${place}`;
  yield* fieldFaults(host.fields, question, place);
  const types = Object.keys(host.types);
  const type = String(question.type ?? types[0]);
  if (host.otherTypes === "hard" && !types.includes(type))
    yield `the type ${listed(types.map(quoted), "or")}, and ${place} has ${quoted(type)}`;

  const written = question[specMeaning(host.fields, "options")?.name ?? ""];
  const options: unknown[] = Array.isArray(written) ? written : [];
  for (const [index, option] of options.entries()) {
    const optionPlace = `option ${index + 1} of ${place}`;
    if (host.optionFields.length === 0) {
      if (typeof option !== "string") yield `a string for ${optionPlace}`;
    } else if (isObject(option)) yield* fieldFaults(host.optionFields, option, optionPlace);
    else yield `an object for ${optionPlace}`;
  }
  const isFlagOn = (name: string): boolean => question[name] === true;
  if (brokenOptionLimit(host, options.length, host.types[type], isFlagOn) === "hard")
    yield `${describeLimit(host.options)} options, and ${place} has ${options.length || "none"}`;
  yield* repeatFaults(host, options, "label", place);
}

const KINDS: Record<FieldSpec["holds"], { name: string; has: (value: unknown) => boolean }> = {
  text: { name: "a string", has: (value) => typeof value === "string" },
  flag: { name: "true or false", has: (value) => typeof value === "boolean" },
  list: { name: "a list", has: Array.isArray },
};

function* fieldFaults(specs: readonly FieldSpec[], object: Json, place: string): Generator<string> {
  for (const { name, holds, required, hasDefault, needsText } of specs) {
    const value = object[name];
    if (value === undefined) {
      if (required && !hasDefault) yield `the field "${name}", and ${place} lacks it`;
    } else if (!KINDS[holds].has(value)) yield `${KINDS[holds].name} for "${name}" in ${place}`;
    else if (needsText && !String(value).trim()) yield `no blank "${name}", and ${place} has one`;
  }
}

function* repeatFaults(host: Host, items: unknown[], field: "question" | "label", place: string): Generator<string> {
  if (host.unique[field] !== "hard") return;
  const texts = items.map((item) => String(isObject(item) ? item[field] : item));
  const repeated = texts.find((text, index) => texts.indexOf(text) < index);
  if (repeated !== undefined) yield `each ${field} once, and ${place} repeats ${quoted(repeated)}`;
}
