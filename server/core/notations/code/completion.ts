import type { FieldSpec } from "../../hosts/host";
import type { Document } from "../../model/document";
import { isQuote } from "../../syntax/quotes";
import { asString, type Field, fieldNamed, type ListNode, type Node, type ObjectNode } from "../../syntax/tree";
import { insert } from "../../text/edit";
import { suggestKey } from "../../text/names";
import type { Source } from "../../text/source";
import { type Span, touches } from "../../text/span";
import type { Completion } from "../completion";
import { absentFields, type Cursor, fieldItem, fieldValues, isInComment, isKeyword } from "../tree/completion";
import { afterComma, fieldLead, quoteIn } from "../tree/members";
import { optionListOf, readQuestion, type TreeQuestion, type TreeSet } from "../tree/question";
import { Snippets } from "./snippets";

/** Whether the cursor is inside a container. One that is not closed reaches over the blanks after it. */
function isInside(source: Source, node: Span & { closed: boolean }, offset: number): boolean {
  if (node.closed) return node.start < offset && offset < node.end;
  return (
    node.start < offset && /^[ \t]*(?:\r?\n[ \t]*)?$/.test(source.text.slice(node.end, Math.max(node.end, offset)))
  );
}

export function completeInCode({ source }: Document, set: TreeSet, offset: number): Completion[] | undefined {
  if (!isInside(source, { start: set.start, end: set.end, closed: set.isClosed }, offset)) return undefined;
  const cursor = { source, set, offset };
  if (isInComment(cursor)) return [];
  const object = objectAt(cursor, set.list?.items ?? set.questions.map(({ node }) => node));
  if (!object) return set.list && isInside(source, set.list, offset) ? newItem(cursor, set.list, "question") : [];
  // An object with no field yet is not among the set's questions.
  const question = readQuestion({ ...set, source }, object);
  const options = optionListOf(question);
  if (options && isInside(source, options, offset)) {
    if (set.host.optionFields.length === 0) return [];
    const option = objectAt(cursor, options.items);
    return option ? inObject(cursor, option, set.host.optionFields) : newItem(cursor, options, "option");
  }
  return inObject(cursor, object, set.host.fields, question);
}

function objectAt({ source, offset }: Cursor, items: readonly Node[]): ObjectNode | undefined {
  return items.findLast((item): item is ObjectNode => item.kind === "object" && isInside(source, item, offset));
}

function inObject(cursor: Cursor, object: ObjectNode, specs: FieldSpec[], question?: TreeQuestion): Completion[] {
  const { source, offset } = cursor;
  const field = object.fields.findLast(({ start }) => start <= offset);
  if (!field || touches(field.name, offset)) return fieldNames(cursor, object, specs, field);
  const { value } = field;
  const isAtValue = value
    ? touches(value, offset)
    : /^[ \t]*[:=][ \t]*$/.test(source.text.slice(field.name.end, offset));
  if (isAtValue) return question ? fieldValues(cursor, question, field) : [];
  const isPastField = offset > field.end && (afterComma(source, field.end) ?? source.lineEnd(field.end) + 1) <= offset;
  return isPastField ? fieldNames(cursor, object, specs, undefined) : [];
}

function fieldNames(cursor: Cursor, object: ObjectNode, specs: FieldSpec[], typed: Field | undefined): Completion[] {
  const { source, set, offset } = cursor;
  const span = typed?.name ?? looseWordAt(source, offset);
  const others = { ...object, fields: object.fields.filter((field) => field !== typed) };
  const opener = source.text.charAt(
    (typed && isQuote(source.text[typed.start]) ? typed : (others.fields[0] ?? object)).start,
  );
  const nameQuote = isQuote(opener) ? opener : "";
  const hasValue = typed ? typed.end > typed.name.end : span.end > span.start;
  const hasSeparator = /[:：;=]/.test(source.text.slice(span.end, typed?.value?.start ?? typed?.end ?? span.end));
  const asKeyword = isKeyword(source, others.fields[0]);
  const { comma, extraEdits } = commasAround(source, others.fields, span);
  const asked = asString(fieldNamed(object, "question")?.value)?.value;
  const suggestion = asked && suggestKey(asked);
  return absentFields(cursor, object, specs, typed).map((spec) => {
    const snippets = new Snippets(set.host, quoteIn(source, object), nameQuote, suggestion);
    const lead = snippets.name(spec).padEnd(fieldLead(source, others, spec.name).length - 1);
    const member = asKeyword
      ? `${spec.name}=${snippets.value(spec).replace(":false", ":False")}`
      : `${lead} ${snippets.value(spec)}`;
    const name = snippets.name(spec).slice(0, -1) + (hasSeparator ? "" : asKeyword ? "=" : ":");
    const snippet = hasValue ? name : member + comma;
    const filter = typed && isQuote(source.text[typed.start]) ? `${nameQuote}${spec.name}${nameQuote}` : undefined;
    return { ...fieldItem(cursor, spec, span, snippet), filter, extraEdits: hasSeparator ? [] : extraEdits };
  });
}

/** In `opt ["A"]` the parser finds no field, but the word is the start of a name. */
function looseWordAt({ text }: Source, offset: number): Span {
  const head = /(?<=[\s,{(])\w+$/.exec(text.slice(Math.max(0, offset - 40), offset))?.[0] ?? "";
  const tail = (head && /^\w+/.exec(text.slice(offset, offset + 40))?.[0]) ?? "";
  return { start: offset - head.length, end: offset + tail.length };
}

/** The commas that a new member at `span` needs before and after it. */
function commasAround(
  source: Source,
  members: readonly Span[],
  span: Span,
): Pick<Completion, "extraEdits"> & { comma: string } {
  const previous = members.findLast(({ end }) => end < span.start);
  const isFollowed = members.some(({ start }) => start >= span.end) && afterComma(source, span.end) === undefined;
  const lacksComma = previous && afterComma(source, previous.end) === undefined;
  return { comma: isFollowed ? "," : "", extraEdits: lacksComma ? [insert(previous.end, ",")] : [] };
}

function newItem({ source, set, offset }: Cursor, list: ListNode, what: "question" | "option"): Completion[] {
  const typed = list.items.find((item) => touches(item, offset));
  if (typed && (typed.kind !== "raw" || !/^\w+$/.test(typed.value))) return [];
  const span = typed ?? { start: offset, end: offset };
  const sample = set.questions[0]?.node;
  const nameQuote = source.text.charAt(sample?.fields[0]?.start ?? -1);
  const snippets = new Snippets(set.host, sample && quoteIn(source, sample), isQuote(nameQuote) ? nameQuote : "");
  const { comma, extraEdits } = commasAround(
    source,
    list.items.filter((item) => item !== typed),
    span,
  );
  const snippet = (what === "question" ? snippets.question() : snippets.option("Label")) + comma;
  return [{ label: what, kind: "snippet", span, snippet, detail: `A new ${what}`, extraEdits }];
}
