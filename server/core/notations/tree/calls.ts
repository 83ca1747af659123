import { type Host, specOf } from "../../hosts/host";
import type { Fence } from "../../markdown/blocks";
import type { Markdown } from "../../markdown/markdown";
import type { ToolMention } from "../../model/mention";
import type { Source } from "../../text/source";
import { byStart, type Span } from "../../text/span";
import { type Anchor, anchorAt, anchorIn, isSometimesAsked, type Passage } from "../passages";
import type { TreeQuestion, TreeSet } from "./question";
import { readSketch } from "./sketch";

/** `NAME:`, `NAME with questions:`, `tool: NAME` or the name alone, with the call's data after it. */
const DATA_FOLLOWS = /(?:[ \t]+with(?:[ \t]+\w+)?)?(?::[ \t]*(?=[{[])|:?[ \t]*\r?\n\s*)/y;
const DATA_START = /^[ \t]*(?=[{[]|(?:-[ \t]+)?["']?(?:questions?|header|id|multiSelect|options)["']?[ \t]*[:=])/gim;
const OPENING_PARENTHESIS = /\([ \t]*\r?\n\s*/y;
const CLOSING_PARENTHESIS = /\s*\)/y;
/** A plain sentence that ends in a colon, unlike a heading or a label in bold. */
const INTRODUCTION = /^[^#*].*:$/s;

/** Finds the calls to question tools in the fences that hold none of the `taken` spans. */
export function readCalls(
  markdown: Markdown,
  names: readonly ToolMention[],
  passages: readonly Passage[],
  taken: readonly Span[],
): TreeSet[] {
  const named = namedCalls(markdown, names);
  const invoked = names.filter(({ end }) => /^\([^)]/.test(markdown.source.text.slice(end, end + 2)));
  const used = new Set([...named, ...invoked, ...taken].map(({ start }) => markdown.fenceAt(start)));
  const unnamed = passages.flatMap((passage) => {
    let leadIn: Span | undefined;
    return passage.leaves.flatMap((leaf) => {
      if (leaf.kind === "paragraph" || leaf.kind === "heading") leadIn = leaf;
      if (leaf.kind !== "fence" || used.has(leaf) || !markdown.isOwn(leaf.start)) return [];
      const anchor = anchorIn(markdown, leaf, names) ?? anchorAt(passage, leaf.start);
      return anchor ? anchoredCalls(markdown, leaf, anchor, leadIn) : [];
    });
  });
  return [...named, ...unnamed].filter(({ start }) => !markdown.isCommentedOut(start)).sort(byStart);
}

function anchoredCalls(markdown: Markdown, fence: Fence, anchor: Anchor, leadIn: Span | undefined): TreeSet[] {
  const [host, ...alternatives] = anchor.hosts;
  if (!host) return [];
  const isAdjacent = anchor.start === fence.start || anchor.start === leadIn?.start;
  const label = leadIn && !isAdjacent ? markdown.source.text.slice(leadIn.start, leadIn.end) : "";
  const sharedCall = fence.start < anchor.callEnd && !isSometimesAsked(label) ? anchor.name : undefined;
  return callsInFence(markdown, fence, host)
    .filter(({ questions }) => isAdjacent || questions.every((question) => isSurelyAsked(question, anchor, label)))
    .map((call) => ({ ...call, alternatives, sharedCall: call.list ? undefined : sharedCall }));
}

/**
 * Apart from the tool's name, data may as well be a quiz or a record. So it must have no fields of its own, and a
 * field that only tools have if a sentence introduces it.
 */
function isSurelyAsked({ fields, oddities }: TreeQuestion, { hosts }: Anchor, label: string): boolean {
  const isKnown = (name: string): boolean => hosts.some((host) => specOf(host.fields, name));
  if (!oddities.every(({ field, meant }) => meant || isKnown(field.name.value))) return false;
  return !!(fields.header ?? fields.multiSelect) || !INTRODUCTION.test(label) || /\b(?:ask|question)/i.test(label);
}

function namedCalls(markdown: Markdown, mentions: readonly ToolMention[]): TreeSet[] {
  const { text } = markdown.source;
  const calls: TreeSet[] = [];
  let readUpTo = 0;
  for (const name of mentions) {
    if (name.start < readUpTo || markdown.isInlineCode(name.start)) continue;
    const dataStart = dataAfter(markdown, name);
    if (dataStart === undefined) continue;
    const region = { ...markdown.reachFrom(name.start), start: dataStart };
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
