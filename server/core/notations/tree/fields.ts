import { type FieldSpec, specOf } from "../../hosts/host";
import type { Strictness } from "../../model/question";
import type { Field, ObjectNode } from "../../syntax/tree";
import { intendedBy } from "../../text/nearest";
/** An object's fields, matched to those that its host knows. */
export interface SortedFields {
  /** By the host's name for each, and by its usual name too. */
  fields: Partial<Record<string, Field>>;
  /** The fields that are misspelt, foreign or repeated. */
  oddities: readonly Oddity[];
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

/** What other tools call a field. Such a name stands for it only where the field itself is absent. */
const SYNONYMS: Partial<Record<string, string[]>> = {
  key: ["id", "name", "header", "label"],
  question: ["prompt", "text", "title", "message"],
  options: ["choices", "answers", "values", "items"],
  label: ["name", "text", "title", "value"],
  description: ["desc", "detail"],
  preview: ["markdown"],
  multiple: ["multiselect", "multi_select"],
  multiSelect: ["multiple"],
};

/** In a sketch, names ignore case, and a field's aliases count. */
export function sortFields(node: ObjectNode, specs: readonly FieldSpec[], strictness: Strictness): SortedFields {
  const fields: SortedFields["fields"] = {};
  const oddities: Oddity[] = [];
  for (const field of node.fields) {
    const name = field.name.value;
    const spec = specOf(specs, name) ?? (strictness === "exact" ? undefined : specByAnyName(specs, name));
    const repeats = spec && fields[spec.name];
    if (spec && !repeats) fields[spec.name] = field;
    else oddities.push({ field, repeats });
  }
  for (const oddity of oddities) {
    if (oddity.repeats) continue;
    const absent = specs.filter(({ name }) => !fields[name]).map(({ name }) => name);
    const { value: name } = oddity.field.name;
    const misspelt = intendedBy(name, absent);
    oddity.meant = misspelt ?? absent.find((each) => SYNONYMS[each]?.includes(name.toLowerCase()));
    oddity.isSynonym = !misspelt;
    if (oddity.meant) fields[oddity.meant] = oddity.field;
  }
  for (const { name, means } of specs) if (means && fields[name]) fields[means] = fields[name];
  return { fields, oddities };
}

function specByAnyName(specs: readonly FieldSpec[], name: string): FieldSpec | undefined {
  const written = name.toLowerCase();
  return specs.find((spec) => spec.name.toLowerCase() === written || spec.aliases?.includes(written));
}
