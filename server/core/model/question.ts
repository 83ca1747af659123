import { type FieldSpec, type Host, specOf } from "../hosts/host";
import { classifyRaw } from "../syntax/raw";
import {
  asString,
  type Field,
  fieldNamed,
  isString,
  type ListNode,
  type Node,
  type ObjectNode,
  type Parsed,
} from "../syntax/tree";
import { intendedBy } from "../text/nearest";
import type { Span, Text } from "../text/span";

/** One question, in whichever notation it was written. */
export interface Question {
  node: ObjectNode;
  /** By the host's name for each, so a misspelt field is still read. */
  fields: Partial<Record<string, Field>>;
  /** The fields that are misspelt, foreign or repeated. */
  oddities: readonly Oddity[];
  key: Text | undefined;
  text: Text | undefined;
  options: ListNode | undefined;
  labels: Text[];
}

export interface Oddity {
  field: Field;
  /** The field that a misspelt name stands for. */
  meant?: string;
  /** The name is another word for `meant`, rather than a misspelling of it. */
  isSynonym?: boolean;
  /** The earlier field of the same name. */
  repeats?: Field;
}

/** Questions that go out together: a widget block, or one call. */
export interface QuestionSet extends Span, Omit<Parsed, "root"> {
  kind: "block" | "call";
  host: Host;
  notation: "code" | "yaml";
  /** `QUESTIONS`, the tool's name, or the start of a call that only the prose names. */
  name: Text;
  /** Absent in a call that is one flattened question. */
  list: ListNode | undefined;
  questions: Question[];
}

const NO_ODDITIES: readonly Oddity[] = [];
/** What other tools call a field. Such a name stands for it only where the field itself is absent. */
const SYNONYMS: Partial<Record<string, string[]>> = {
  key: ["id", "name", "header", "label"],
  question: ["prompt", "text", "title", "message"],
  options: ["choices", "answers", "values", "items"],
  label: ["name", "text", "title", "value"],
  description: ["desc", "detail"],
  preview: ["markdown"],
};

export function readQuestion(node: ObjectNode, host: Host, kind: QuestionSet["kind"]): Question {
  const { fields, oddities } = sortFields(node, host.fields, kind);
  const value = fields.options?.value;
  const options = value?.kind === "list" ? value : undefined;
  const items = options?.items ?? [];
  const labels = items.every(isString)
    ? items
    : items.flatMap((item) => (kind === "block" ? textOf(item) : labelOf(item)) ?? []);
  return {
    node,
    fields,
    oddities,
    key: textOf(fields.key?.value),
    text: (kind === "block" ? textOf : asString)(fields.question?.value),
    options,
    labels,
  };
}

/** Matches an object's fields to those its host knows. In a call, names ignore case. */
export function sortFields(
  node: ObjectNode,
  specs: readonly FieldSpec[],
  kind: QuestionSet["kind"],
): Pick<Question, "fields" | "oddities"> {
  const fields: Question["fields"] = {};
  let oddities: Oddity[] | undefined;
  for (const field of node.fields) {
    const name = field.name.value;
    const spec = specOf(specs, name) ?? (kind === "call" ? specIgnoringCase(specs, name) : undefined);
    const repeats = spec && fields[spec.name];
    if (spec && !repeats) fields[spec.name] = field;
    else {
      oddities ??= [];
      oddities.push({ field, repeats });
    }
  }
  for (const oddity of oddities ?? NO_ODDITIES) {
    if (oddity.repeats) continue;
    const absent = specs.filter(({ name }) => !fields[name]).map(({ name }) => name);
    const { value: name } = oddity.field.name;
    const misspelt = intendedBy(name, absent);
    oddity.meant = misspelt ?? absent.find((each) => SYNONYMS[each]?.includes(name.toLowerCase()));
    oddity.isSynonym = !misspelt;
    if (oddity.meant) fields[oddity.meant] = oddity.field;
  }
  return { fields, oddities: oddities ?? NO_ODDITIES };
}

function specIgnoringCase(specs: readonly FieldSpec[], name: string): FieldSpec | undefined {
  return specs.find((spec) => spec.name.toLowerCase() === name.toLowerCase());
}

/** A string, or text that only lacks its quotes. */
export function textOf(node: Node | undefined): Text | undefined {
  return node?.kind === "string" || (node?.kind === "raw" && classifyRaw(node) === "text") ? node : undefined;
}

/** `- Fast: skips the tests` is a plain option that YAML happens to read as a field. */
export function isPlainPair({ fields: [first, second], damaged }: ObjectNode): boolean {
  return (
    !damaged && !second && first?.value?.kind === "string" && !/^(?:la?b[el]{2}|description)$/i.test(first.name.value)
  );
}

/** The label of a call's option, which may be a plain string or an object. */
export function labelOf(item: Node): Text | undefined {
  if (item.kind === "object" && isPlainPair(item)) return item.fields[0]?.name;
  const label = item.kind === "object" ? fieldNamed(item, "label")?.value : item;
  const isLiteral = label?.kind === "raw" && ["a number", "a keyword"].includes(classifyRaw(label));
  return label?.kind === "string" || isLiteral ? (label as Text) : undefined;
}

/** In any notation's spelling. Undefined where it is computed. */
export function flagOf(field: Field | undefined): boolean | undefined {
  const written = field?.value?.kind === "raw" || field?.value?.kind === "string" ? field.value.value : "false";
  return /^(?:true|yes|on)$/i.test(written) || (/^(?:false|no|off)$/i.test(written) ? false : undefined);
}

/** How a question is answered: by its `type` where the host has one, else by `multiSelect` and its options. */
export function controlOf(host: Host, { fields, options }: Question): Host["types"][string] {
  const type = textOf(fields.type?.value)?.value ?? "";
  const control = Object.hasOwn(host.types, type) ? host.types[type] : undefined;
  if (control && control !== "single") return control;
  const hasNone = !fields.options || options?.items.length === 0;
  if (hasNone && host.options.none === "allowed") return "text";
  return flagOf(fields.multiSelect) ? "multiple" : "single";
}
