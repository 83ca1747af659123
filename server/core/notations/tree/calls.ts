// Code and YAML parse into the same kind of tree, so this folder reads and edits calls once for both.

import { type Host, specOf } from "../../hosts/host";
import { toolsNamed } from "../../hosts/tools";
import type { Fence } from "../../markdown/blocks";
import type { Markdown } from "../../markdown/markdown";
import type { Section } from "../../markdown/sections";
import type { ToolMention } from "../../model/mention";
import type { Source } from "../../text/source";
import { byStart, type Span, type Text } from "../../text/span";
import { multiSelectIn } from "../prose/parts/multi-select";
import { anchorAt, type Naming, type Scope, sharedCallAt } from "../prose/scope";
import type { TreeQuestion, TreeSet } from "./question";
import { readSketch } from "./sketch";

/** `NAME:`, `NAME with questions:`, `tool: NAME` or the name alone, with the call's data after it. */
const DATA_FOLLOWS = /(?:[ \t]+with(?:[ \t]+\w+)?)?(?::[ \t]*(?=[{[])|:?[ \t]*\r?\n\s*)/y;
const DATA_START = /^[ \t]*(?=[{[]|(?:-[ \t]+)?["']?(?:questions?|header|id|multiSelect|options)["']?[ \t]*[:=])/gim;
const OPENING_PARENTHESIS = /\([ \t]*\r?\n\s*/y;
const CLOSING_PARENTHESIS = /\s*\)/y;
/** A plain sentence that ends in a colon, unlike a heading or a label in bold. */
const INTRODUCTION = /^[^#*].*:$/s;

/** Finds the calls to question tools in a section, but not in a fence that holds one of the `taken` spans. */
export function readCalls(
  markdown: Markdown,
  section: Section,
  naming: Naming,
  scope: Scope | undefined,
  taken: readonly Span[],
): TreeSet[] {
  const named = namedCalls(markdown, naming.names, section.end);
  const invoked = naming.names.filter(({ end }) => /^\([^)]/.test(markdown.source.text.slice(end, end + 2)));
  const used = new Set([...named, ...invoked, ...taken].map(({ start }) => markdown.fenceAt(start)));
  let leadIn: Span | undefined;
  const unnamed = section.leaves.flatMap((leaf) => {
    if (leaf.kind === "paragraph" || leaf.kind === "heading") leadIn = leaf;
    if (leaf.kind !== "fence" || used.has(leaf) || !markdown.isOwn(leaf.start)) return [];
    return anchoredCalls(markdown, leaf, naming, scope, leadIn);
  });
  return [...named, ...unnamed].filter(({ start }) => !markdown.isCommentedOut(start)).sort(byStart);
}

function anchoredCalls(
  markdown: Markdown,
  fence: Fence,
  naming: Naming,
  scope: Scope | undefined,
  leadIn: Span | undefined,
): TreeSet[] {
  const { text } = markdown.source;
  const anchor = anchorAt(naming, fence.start);
  // The shape of its data will show whose tool it is.
  const hosts = (anchor ?? scope)?.hosts.flatMap((each) => (each.isUnknown ? toolsNamed(each.tool).slice(0, 1) : each));
  const [host, ...alternatives] = hosts ?? [];
  if (!host) return [];
  const isAdjacent = !!anchor && (anchor.start === fence.start || anchor.start === leadIn?.start);
  const introduction = leadIn && { start: leadIn.start, end: leadIn.end, value: text.slice(leadIn.start, leadIn.end) };
  const label = isAdjacent ? "" : (introduction?.value ?? "");
  const isFar = !anchor && scope?.from !== "parent";
  const sharedCall = sharedCallAt(naming, scope, fence.start, label);
  return callsInFence(markdown, fence, host)
    .filter(({ questions }) => isAdjacent || questions.every((each) => isSurelyAsked(each, hosts ?? [], label, isFar)))
    .map((call) =>
      call.list
        ? { ...call, alternatives }
        : {
            ...call,
            alternatives,
            sharedCall,
            questions: call.questions.map((each) => withMultiSelect(each, introduction)),
          },
    );
}

/** A sketch may leave the flag to the words around it: "Question 2 (multiSelect: true)", "Select all that apply". */
function withMultiSelect(question: TreeQuestion, introduction: Text | undefined): TreeQuestion {
  const said = question.fields.multiSelect
    ? undefined
    : [introduction, question.text].map((each) => each && multiSelectIn(each)).find(Boolean);
  return said ? { ...question, values: { ...question.values, multiSelect: { ...said, form: "string" } } } : question;
}

/**
 * Apart from the tool's name, data may as well be a quiz or a record. So it must have no fields of its own, and a
 * field that only tools have if a sentence introduces it or the name `isFar`.
 */
function isSurelyAsked(
  { fields, oddities }: TreeQuestion,
  hosts: readonly Host[],
  label: string,
  isFar: boolean,
): boolean {
  const isKnown = (name: string): boolean => hosts.some((host) => specOf(host.fields, name));
  if (!oddities.every(({ field, meant }) => meant || isKnown(field.name.value))) return false;
  if (fields.header ?? fields.multiSelect) return true;
  return /\b(?:ask|question)/i.test(label) || !(isFar || INTRODUCTION.test(label));
}

function namedCalls(markdown: Markdown, mentions: readonly ToolMention[], limit: number): TreeSet[] {
  const { text } = markdown.source;
  const calls: TreeSet[] = [];
  let readUpTo = 0;
  for (const name of mentions) {
    if (name.start < readUpTo || markdown.isInlineCode(name.start)) continue;
    const dataStart = dataAfter(markdown, name);
    if (dataStart === undefined) continue;
    const region = { start: dataStart, end: Math.min(limit, markdown.reachFrom(name.start).end) };
    const asWritten = readSketch(markdown.source, region, name.host);
    const { end, call } =
      (asWritten.call?.isDamaged && yamlInParentheses(markdown.source, region, name.host)) || asWritten;
    readUpTo = end;
    const start = text.endsWith("functions.", name.start) ? name.start - "functions.".length : name.start;
    if (call) calls.push({ ...call, start, name });
  }
  return calls;
}

/** A call whose parentheses, each on the edge of a line, hold YAML in place of arguments. */
function yamlInParentheses(source: Source, region: Span, host: Host): { end: number; call: TreeSet } | undefined {
  OPENING_PARENTHESIS.lastIndex = region.start;
  if (!OPENING_PARENTHESIS.test(source.text)) return undefined;
  const { call } = readSketch(source, { ...region, start: OPENING_PARENTHESIS.lastIndex }, host);
  if (call?.notation !== "yaml" || call.isDamaged) return undefined;
  CLOSING_PARENTHESIS.lastIndex = call.end;
  if (!CLOSING_PARENTHESIS.test(source.text)) return undefined;
  const end = CLOSING_PARENTHESIS.lastIndex;
  return { end, call: { ...call, end } };
}

function dataAfter(markdown: Markdown, name: ToolMention): number | undefined {
  const { text } = markdown.source;
  const isInFence = markdown.fenceAt(name.start) !== undefined;
  if (isInFence && markdown.isInLineComment(name.start)) return undefined;
  const bracket = (isInFence ? /^ ?(?=[({])/ : /^(?=\()/).exec(text.slice(name.end, name.end + 2));
  if (bracket) return name.end + bracket[0].length;
  DATA_FOLLOWS.lastIndex = name.end;
  if (!isInFence || !DATA_FOLLOWS.test(text)) return undefined;
  return DATA_FOLLOWS.lastIndex < markdown.reachFrom(name.start).end ? DATA_FOLLOWS.lastIndex : undefined;
}

/** The calls in a fence that holds only their data. */
function callsInFence({ source }: Markdown, { content }: Fence, host: Host): TreeSet[] {
  const text = source.text.slice(content.start, content.end);
  const calls: TreeSet[] = [];
  for (let from = 0; ; ) {
    DATA_START.lastIndex = from;
    if (!DATA_START.test(text)) return calls;
    const start = DATA_START.lastIndex;
    const { end, call } = readSketch(source, { start: content.start + start, end: content.end }, host);
    // Only prose says that this is a call, so the data must look like one, and not be another function's.
    const isArgument = /\(\s*$/.test(text.slice(Math.max(0, start - 80), start));
    if (
      call &&
      !isArgument &&
      call.questions.some(({ fields }) => fields.question && (call.list || fields.options || fields.header))
    )
      calls.push(call);
    from = Math.max(end - content.start, start + 1);
  }
}
