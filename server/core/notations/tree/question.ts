import type { FieldSpec } from "../../hosts/host";
import { literalOf, type Question, type QuestionSet, type Value } from "../../model/question";
import type { Field, ListNode, ObjectNode, Parsed } from "../../syntax/tree";
import type { WrittenField } from "../notation";
import { type SortedFields, sortFields } from "./fields";
import { isPlainPair, readOptions } from "./options";
import { type Reading, readFieldValue } from "./values";
/** A question that was parsed from code or YAML. Only notations, and the rules about syntax, see its tree. */
export interface TreeQuestion extends Question, SortedFields {
  readonly node: ObjectNode;
}

export interface TreeSet extends QuestionSet, Readonly<Omit<Parsed, "root" | "comments">> {
  /** Absent in a call that is one flattened question. */
  readonly list: ListNode | undefined;
  /** What a call such as `Tool({ questions })` is given, where that holds the list itself. */
  readonly argument?: ObjectNode;
  readonly questions: readonly TreeQuestion[];
}

export function isTreeSet(set: QuestionSet): set is TreeSet {
  return "list" in set;
}

export function readQuestion(reading: Reading, node: ObjectNode): TreeQuestion {
  const { fields, oddities } = sortFields(node, reading.host.fields, reading.strictness);
  const values: Record<string, Value | undefined> = {};
  for (const name in fields) values[name] = readFieldValue(reading, fields[name] as Field);
  const options = readOptions(reading, fields.options);
  return {
    start: node.start,
    end: node.end,
    values,
    key: literalOf(values.key),
    text: literalOf(values.question),
    options,
    labels: options?.items.map(({ label }) => label).filter((label) => label !== undefined) ?? [],
    isDamaged: node.damaged,
    node,
    fields,
    oddities,
  };
}

/** What a list of questions, or one flattened question, says about its set. */
export function stateOf(
  root: ListNode | ObjectNode,
  questions: readonly Question[],
): Pick<QuestionSet, "isOpenEnded" | "isDamaged" | "isClosed"> {
  const isOpenEnded = root.kind === "list" && root.items.length > questions.length;
  return { isOpenEnded, isDamaged: root.damaged, isClosed: root.closed };
}

export function optionListOf({ fields }: TreeQuestion): ListNode | undefined {
  const value = fields.options?.value;
  return value?.kind === "list" ? value : undefined;
}

export function fieldsOf({ host, strictness }: TreeSet, question: TreeQuestion): WrittenField[] {
  const written = (object: ObjectNode, specs: FieldSpec[]): WrittenField[] => {
    const { fields } = sortFields(object, specs, strictness);
    return object.fields.map((field) => ({
      name: field.name,
      value: field.value,
      spec: specs.find(({ name }) => fields[name] === field),
    }));
  };
  const inOptions = (optionListOf(question)?.items ?? []).flatMap((item) =>
    item.kind === "object" && !isPlainPair(item) ? written(item, host.optionFields) : [],
  );
  return [...written(question.node, host.fields), ...inOptions];
}
