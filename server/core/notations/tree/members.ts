import type { Option, QuestionSet } from "../../model/question";
import { escapeFor, isQuote, stringLiteral } from "../../syntax/quotes";
import type { Field, ListNode, ObjectNode } from "../../syntax/tree";
import { type Attempt, type Edit, insert, remove, removeWithLine, replace, together } from "../../text/edit";
import type { Source } from "../../text/source";
import { indexAtOrBefore, type Span } from "../../text/span";
import type { QuestionPlace } from "../notation";
import { carryBranches } from "../references/carry";
import { optionListOf, type TreeQuestion, type TreeSet } from "./question";

const COMMA = /[ \t]*,/y;

/** The offset past the comma that follows `offset` on its line, if one does. */
export function afterComma(source: Source, offset: number): number | undefined {
  COMMA.lastIndex = offset;
  return COMMA.test(source.text) ? COMMA.lastIndex : undefined;
}

/** Removes an item or a field with its comma, and its line if it has one to itself. Comments stay. */
export function removeMember(source: Source, set: QuestionSet, members: readonly Span[], member: Span): Edit[] {
  const { text } = source;
  const index = indexAtOrBefore(members, member.start);
  const [previous, next] = [members[index - 1], members[index + 1]];
  const lead = text.slice(source.lineStart(member.start), member.start);
  if (set.notation === "yaml" && /^\s*-\s+$/.test(lead)) {
    if (next && "name" in member) return [remove({ start: member.start, end: next.start })];
    return [removeWithLine(source, { start: member.start - lead.trimStart().length, end: member.end })];
  }
  const comma = afterComma(source, member.end);
  const end = comma ?? member.end;
  if (source.startsLine(member.start) || !previous) {
    const whole = removeWithLine(source, { start: member.start, end });
    const removal =
      whole.end === end
        ? remove({ start: member.start, end: end + (/^ */.exec(text.slice(end, end + 80))?.[0].length ?? 0) })
        : whole;
    const dangling = previous && !next && comma === undefined ? afterComma(source, previous.end) : undefined;
    return dangling === undefined ? [removal] : [remove({ start: dangling - 1, end: dangling }), removal];
  }
  const isGapPlain = /^[\s,]*$/.test(text.slice(previous.end, member.start));
  return [remove(isGapPlain ? { start: previous.end, end: member.end } : { start: member.start, end })];
}

/** Adds a member after `anchor`: on a line of its own if the anchor has one, and past any comment beside it. */
function insertAfter(source: Source, anchor: Span, member: string): Edit[] {
  const comma = afterComma(source, anchor.end);
  const rest = source.text.slice(comma ?? anchor.end, source.lineEnd(anchor.end));
  if (!source.startsLine(anchor.start)) return [insert(anchor.end, `, ${member}`)];
  const lineBreak = source.breakAt(anchor.start);
  if (!/^\s*(?:$|--|\/\/|#)/.test(rest)) return [insert(anchor.end, `,${lineBreak}${member}`)];
  const line = insert(source.lineEnd(anchor.end), `${lineBreak}${member}${comma === undefined ? "" : ","}`);
  return comma === undefined ? [insert(anchor.end, ","), line] : [line];
}

export function appendItem(source: Source, list: ListNode, item: string): Edit[] {
  const last = list.items.at(-1);
  return last ? insertAfter(source, last, item) : [insert(list.start + 1, item)];
}

/** The quote that a question's author uses for strings. */
export function quoteIn(source: Source, { fields }: ObjectNode): string {
  const string = fields.find((field) => field.value?.kind === "string")?.value;
  return string && source.text[string.start] === "'" ? "'" : '"';
}

function quotedLike(source: Source, field: Field | undefined, name: string): string {
  const quote = field && source.text.charAt(field.start);
  return quote === '"' || quote === "'" ? stringLiteral(name, quote) : name;
}

/** `name: ` written as the object's other fields are: quoted alike, and padded if their values line up. */
export function fieldLead(source: Source, { fields }: ObjectNode, name: string): string {
  const lead = `${quotedLike(source, fields[0], name)}:`;
  const widths = fields.flatMap(({ start, value }) => (value ? value.start - start : []));
  const [width = 0] = widths;
  const isAligned =
    new Set(fields.map((field) => field.name.value.length)).size > 1 && widths.every((each) => each === width);
  return `${lead} `.padEnd(isAligned ? width : 0);
}

/** Adds a field in its usual place among those the question has. */
export function insertField(
  source: Source,
  set: QuestionSet,
  question: TreeQuestion,
  name: string,
  value: string,
): Edit[] {
  const { node, fields } = question;
  const order = set.host.fields.map((spec) => spec.name);
  const member = fieldLead(source, node, name) + value;
  const anchor = order
    .slice(0, order.indexOf(name))
    .map((earlier) => fields[earlier])
    .findLast((field) => field !== undefined);
  if (anchor) return insertAfter(source, anchor, member);
  const first = node.fields[0];
  if (!first) return [insert(node.start + 1, ` ${member}`)];
  return [insert(first.start, `${member},${source.startsLine(first.start) ? source.breakAt(first.start) : " "}`)];
}

/** Renames a field. If its value was lined up with the next or previous one, it stays where it is. */
export function renameField(source: Source, object: ObjectNode, field: Field, name: string): Edit {
  const written = quotedLike(source, field, name);
  const width = (each: Field): number => (each.value?.start ?? each.start) - each.start;
  const gap = source.text.slice(field.name.end, field.value?.start ?? field.name.end);
  const isPadded = (each: Field): boolean => width(each) > each.name.end - each.start + 2;
  const isAligned =
    /^: +$/.test(gap) && object.fields.slice(0, 8).some((each) => isPadded(each) && width(each) === width(field));
  return isAligned
    ? replace({ start: field.start, end: field.start + width(field) }, `${written}: `.padEnd(width(field)))
    : replace(field.name, written);
}

/** Gives a string, or unquoted text, a new value in the quotes it has. */
export function rewriteString(source: Source, string: Span, value: string): Edit {
  const quote = source.text.charAt(string.start);
  const isClosed = string.end - string.start > 1 && isQuote(quote) && isQuote(source.text[string.end - 1]);
  if (!isClosed) return replace(string, stringLiteral(value));
  return replace({ start: string.start + 1, end: string.end - 1 }, escapeFor(quote, value));
}

export function removeOption(place: QuestionPlace<TreeSet>, first: Option, last = first): Attempt {
  const { document, set, question } = place;
  const run = { start: first.start, end: last.end };
  const items = question.options?.items ?? [];
  const members = [
    ...items.filter(({ end }) => end <= run.start),
    run,
    ...items.filter(({ start }) => start >= run.end),
  ];
  const removed = new Map(items.filter((item) => !members.includes(item)).map((item) => [item, undefined]));
  return together(removeMember(document.source, set, members, run), carryBranches(place, removed, "remove"));
}

/** Adds a plain string to a list of options in brackets. */
export function appendOption({ document: { source }, question }: QuestionPlace<TreeSet>, label: string): Edit[] {
  const list = optionListOf(question);
  return list ? appendItem(source, list, stringLiteral(label, quoteIn(source, question.node))) : [];
}
