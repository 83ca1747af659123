import { describeField, typeOfField } from "../../hosts/describe";
import type { FieldSpec } from "../../hosts/host";
import { contentOf, escapeFor, isQuote } from "../../syntax/quotes";
import { isLineComment } from "../../syntax/scanner";
import type { Field, ObjectNode } from "../../syntax/tree";
import { FreshNames, suggestKey } from "../../text/names";
import type { Source } from "../../text/source";
import type { Span } from "../../text/span";
import { asSnippetText, type Completion } from "../completion";
import { sortFields } from "./fields";
import { quoteIn } from "./members";
import type { TreeQuestion, TreeSet } from "./question";
/** Where the cursor is, in a block or a call. */
export interface Cursor {
  source: Source;
  set: TreeSet;
  offset: number;
}

export function isInComment({ source: { text }, set, offset }: Cursor): boolean {
  return set.comments.some(
    ({ start, end }) =>
      start < offset && (offset <= end || (isLineComment(text, start) && /^[ \t]*$/.test(text.slice(end, offset)))),
  );
}

/** The fields that an object lacks. `typed` is the one whose name the cursor is in. */
export function absentFields(
  { set }: Cursor,
  object: ObjectNode,
  specs: FieldSpec[],
  typed: Field | undefined,
): FieldSpec[] {
  const { fields } = sortFields(
    { ...object, fields: object.fields.filter((field) => field !== typed) },
    specs,
    set.strictness,
  );
  return specs.filter(({ name }) => !fields[name]);
}

export function fieldItem({ set: { host } }: Cursor, spec: FieldSpec, span: Span, snippet: string): Completion {
  return {
    label: spec.name,
    kind: "field",
    span,
    snippet,
    detail: typeOfField(host, spec),
    documentation: describeField(host, spec),
  };
}

/** Whether a field is written as a Python keyword argument. */
export function isKeyword({ text }: Source, field: Field | undefined): boolean {
  return field !== undefined && text.slice(field.name.end, field.end).trimStart().startsWith("=");
}

export function fieldValues({ source, set, offset }: Cursor, question: TreeQuestion, field: Field): Completion[] {
  const span = field.value ?? { start: offset, end: offset };
  if (source.lineStart(span.start) !== source.lineStart(span.end)) return [];
  const opener = source.text.charAt(span.start);
  const isQuoted = field.value?.kind === "string" && isQuote(opener);
  // Past the closing quote the value is finished, and an open list would swallow Enter.
  if (isQuoted && offset === span.end && contentOf(source, span).end < span.end) return [];
  const quote = isQuoted && opener === "'" ? "'" : isQuoted ? '"' : quoteIn(source, question.node);
  const space = source.text[span.start - 1] === ":" ? " " : "";
  const literal = (value: string, detail: string): Completion => {
    const text = quote + escapeFor(quote, value) + quote;
    return {
      label: text,
      kind: "value",
      span,
      replacesValue: isQuoted && contentOf(source, span).end < span.end,
      snippet: space + asSnippetText(text),
      filter: isQuoted ? opener + value + opener : value,
      detail,
    };
  };
  if (field === question.fields.type) return Object.keys(set.host.types).map((type) => literal(type, "question type"));
  const spec = set.host.fields.find(({ name }) => question.fields[name] === field);
  const flags = isKeyword(source, field) ? ["False", "True"] : ["false", "true"];
  if (spec?.holds === "flag") return flags.map((label) => ({ label, kind: "value", span, snippet: space + label }));
  const suggestion = (spec?.name === "key" || spec?.name === "header") && suggestKey(question.text?.value ?? "");
  if (!suggestion) return [];
  const taken = set.questions.flatMap(({ key, node }) => (node === question.node ? [] : (key?.value ?? [])));
  return [literal(new FreshNames(taken).take(suggestion), "from the question")];
}
