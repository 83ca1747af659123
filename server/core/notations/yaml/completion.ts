import type { FieldSpec } from "../../hosts/host";
import type { Document } from "../../model/document";
import type { ObjectNode } from "../../syntax/tree";
import { touches } from "../../text/span";
import type { Completion } from "../completion";
import { absentFields, fieldItem, fieldValues, isInComment } from "../tree/completion";
import { optionListOf, type TreeSet } from "../tree/question";

const NAME_SO_FAR = /^(\s*(-\s+)?)\w*$/;

/** In YAML, a half-typed name does not parse, so its column says which object it belongs to. */
export function completeInYaml({ source, markdown }: Document, set: TreeSet, offset: number): Completion[] | undefined {
  if (offset < set.start || offset >= markdown.reachFrom(set.start).end) return undefined;
  const cursor = { source, set, offset };
  if (isInComment(cursor)) return [];
  const lineStart = source.lineStart(offset);
  const [, lead, dash] = NAME_SO_FAR.exec(source.text.slice(lineStart, offset)) ?? [];
  const question = set.questions.findLast(({ node }) => node.start <= offset);
  if (!question) return [];
  if (lead === undefined) {
    const field = question.node.fields.findLast(({ name }) => lineStart <= name.start && name.end < offset);
    return field && (!field.value || touches(field.value, offset)) ? fieldValues(cursor, question, field) : [];
  }
  const columnOf = ({ start }: ObjectNode): number => start - source.lineStart(start);
  const option = optionListOf(question)?.items.findLast(
    (item): item is ObjectNode => item.kind === "object" && item.start <= offset,
  );
  const isOption = lead.length > columnOf(question.node);
  if (lead.length !== columnOf(isOption ? (option ?? question.node) : question.node) && !(isOption && dash)) return [];

  const object = (isOption && option) || question.node;
  const specs: FieldSpec[] = isOption ? set.host.optionFields : set.host.fields;
  const [, rest = "", colon] = /^(\w*)(:)?/.exec(source.text.slice(offset, source.lineEnd(offset))) ?? [];
  const span = { start: lineStart + lead.length, end: offset + rest.length };
  const typed = object.fields.find(({ name }) => touches(name, offset));
  const absent = dash && !typed ? specs : absentFields(cursor, object, specs, typed);
  return absent.map((spec) =>
    fieldItem(cursor, spec, span, colon ? spec.name : `${spec.name}:${spec.holds === "list" ? "" : " "}`),
  );
}
