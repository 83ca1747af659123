import { describesOptions, isPlaceholder } from "../../model/placeholders";
import { literalOf, type Option, type OptionList, type Value } from "../../model/question";
import { isQuote } from "../../syntax/quotes";
import { classifyRaw } from "../../syntax/raw";
import { type Field, fieldNamed, isString, type ListNode, type Node, type ObjectNode } from "../../syntax/tree";
import { indexAtOrBefore, type Span } from "../../text/span";
import { type Reading, readFieldValue, readValue } from "./values";

const CONDITION =
  /^\W*(?:if|when|unless|else|otherwise|optional(?:ly)?|conditional(?:ly)?)\b|\bonly\b|\b(?:include|show|add|omit|skip)\w* (?:\w+ )?(?:if|when|unless)\b/i;
const LONGEST_CONDITION = 200;

export function readOptions(reading: Reading, field: Field | undefined): OptionList | undefined {
  const list = field?.value;
  if (!field || list?.kind !== "list") return undefined;
  const isExact = reading.strictness === "exact";
  const items = list.items.map((item) => (isExact ? exactOption : sketchedOption)(reading, list, item));
  return {
    start: list.start,
    end: list.end,
    name: field.name,
    items,
    // One wrong value, such as a list in a list or unquoted text, may stand for several options.
    isOpenEnded: isExact ? !list.items.every(isString) : standsForMore(reading, field, list, items),
    isDamaged: list.damaged,
  };
}

function exactOption(reading: Reading, list: ListNode, item: Node): Option {
  return { start: item.start, end: item.end, label: literalOf(readValue(reading, item)), isCertain: !list.damaged };
}

/** A call's option may be a plain string or an object. */
function sketchedOption(reading: Reading, list: ListNode, item: Node): Option {
  const object = item.kind === "object" ? item : undefined;
  const pair = object && isPlainPair(object) ? object.fields[0] : undefined;
  const fieldValue = (field: Field | undefined): Value | undefined => field && readFieldValue(reading, field);
  const labelNode = object ? fieldNamed(object, "label")?.value : item;
  const label: Value | undefined = pair ? { ...pair.name, form: "string" } : readLabel(labelNode);
  const isOneOption = label ? !isPlaceholder(label.value) : !!object && labelNode?.kind === "raw";
  const hasRunOn = list.damaged && !list.closed;
  return {
    start: item.start,
    end: item.end,
    label,
    description: fieldValue(pair ?? (object && fieldNamed(object, "description"))),
    preview: fieldValue(object && fieldNamed(object, "preview")),
    isCertain: isOneOption && !object?.damaged && !hasRunOn && !isConditional(reading, list, item),
  };
}

/** Whether a comment such as `# If the bed is shaded` stands right above an option, or on one of its lines. */
function isConditional({ source, comments }: Reading, list: ListNode, item: Node): boolean {
  const previous = list.items[indexAtOrBefore(list.items, item.start) - 1];
  const from = previous ? Math.min(source.lineEnd(previous.end), item.start) : source.lineStart(list.start) - 1;
  const lineEnd = source.lineEnd(item.end);
  const first = indexAtOrBefore(comments, from - 1) + 1;
  const above = comments[first - 1];
  const isAboveFirst = !previous && above && !source.text.slice(above.end, list.start).trim();
  return comments
    .slice(isAboveFirst ? first - 1 : first, indexAtOrBefore(comments, lineEnd) + 1)
    .some(({ start, end }) => CONDITION.test(source.text.slice(start, Math.min(end, start + LONGEST_CONDITION))));
}

/** A number or a keyword is a label as it stands. */
function readLabel(node: Node | undefined): Value | undefined {
  const isLiteral = node?.kind === "raw" && ["a number", "a keyword"].includes(classifyRaw(node));
  if (node?.kind !== "string" && !isLiteral) return undefined;
  return { start: node.start, end: node.end, value: node.value, form: isLiteral ? "unquoted" : "string" };
}

/** `- Fast: skips the tests` is a plain option that YAML happens to read as a field. */
export function isPlainPair({ fields: [first, second], damaged }: ObjectNode): boolean {
  return (
    !damaged && !second && first?.value?.kind === "string" && !/^(?:la?b[el]{2}|description)$/i.test(first.name.value)
  );
}

/** Whether a placeholder or a comment says that a call's list holds more than it shows. */
function standsForMore({ source, notation, comments }: Reading, field: Span, list: ListNode, items: Option[]): boolean {
  const { text } = source;
  if (items.some(({ label }) => !label || describesOptions(label.value))) return true;
  if (notation === "yaml") {
    // YAML takes `[list of branches]` for one label, where its author meant a placeholder.
    const only = text[list.start] === "[" && items.length === 1 ? items[0] : undefined;
    if (only && !isQuote(text[only.start]) && /^\p{Ll}| /u.test(only.label?.value ?? "")) return true;
    if (/^\s*(?:\.\.\.|…)/.test(text.slice(list.end, list.end + 200))) return true;
  }
  const before = indexAtOrBefore(comments, field.start);
  const previous = comments[before];
  const next = comments[before + 1];
  if (previous && /^[\s-]*$/.test(text.slice(previous.end, field.start))) return true;
  if (!next) return false;
  // A YAML list has no closing bracket, so a comment right under its last item is still in it.
  const between = notation === "yaml" ? /^\s*$/ : /^[ \t,]*$/;
  return next.start < list.end || between.test(text.slice(list.end, next.start));
}
