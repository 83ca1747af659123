import type { Host } from "../hosts/host";
import { TOOLS } from "../hosts/tools";
import type { Fence, Leaf } from "../markdown/blocks";
import type { Markdown } from "../markdown/document";
import type { Text } from "../syntax/tree";
import { byStart, indexAtOrBefore, type Span, spanAt, spanOfMatch } from "../text/span";
import { isNegated, sentenceAround } from "./prose";
import type { QuestionSet } from "./question";
import { readSketch } from "./sketch";

interface Mention extends Text {
  host: Host;
}

const TOOL_NAME = new RegExp(String.raw`\b(?:${TOOLS.map(({ tool }) => tool).join("|")})\b`, "g");
/** `NAME:`, `NAME with questions:`, `tool: NAME` or the name alone, with the call's data after it. */
const DATA_FOLLOWS = /(?:[ \t]+with(?:[ \t]+\w+)?)?(?::[ \t]*(?=[{[])|:?[ \t]*\r?\n\s*)/y;
const DATA_START = /^[ \t]*(?=[{[]|(?:-[ \t]+)?["']?(?:questions?|header|id|multiSelect|options)["']?[ \t]*[:=])/gim;

/** Finds the calls to question tools outside the `taken` spans, which are sorted. */
export function readCalls(markdown: Markdown, taken: readonly Span[]): QuestionSet[] {
  const mentions: Mention[] = [];
  for (const match of markdown.matches(TOOL_NAME)) {
    const host = TOOLS.find(({ tool }) => tool === match[0]);
    if (host && !spanAt(taken, match.index)) mentions.push({ ...spanOfMatch(match), value: match[0], host });
  }
  if (mentions.length === 0) return [];
  const named = namedCalls(markdown, mentions);
  const invoked = mentions.filter(({ end }) => /^\([^)]/.test(markdown.source.text.slice(end, end + 2)));
  const used = new Set([...named, ...invoked, ...taken].map(({ start }) => markdown.fenceAt(start)));
  const unnamed: QuestionSet[][] = [];
  let hostInProse: Host | undefined;
  for (const leaf of markdown.leaves) {
    if (leaf.kind === "paragraph" || leaf.kind === "heading") hostInProse = hostNamedIn(markdown, leaf, mentions);
    if (leaf.kind !== "fence" || used.has(leaf) || !markdown.isOwn(leaf.start)) continue;
    const host = hostNamedIn(markdown, leaf, mentions) ?? hostInProse;
    if (host) unnamed.push(callsInFence(markdown, leaf, host));
  }
  return [...named, ...unnamed.flat()].sort(byStart);
}

function namedCalls(markdown: Markdown, mentions: readonly Mention[]): QuestionSet[] {
  const { text } = markdown.source;
  const calls: QuestionSet[] = [];
  let readUpTo = 0;
  for (const name of mentions) {
    if (name.start < readUpTo || markdown.isInlineCode(name.start)) continue;
    const dataStart = dataAfter(markdown, name);
    if (dataStart === undefined) continue;
    const { end, call } = readSketch(
      markdown.source,
      { ...markdown.reachFrom(name.start), start: dataStart },
      name.host,
    );
    readUpTo = end;
    const start = text.endsWith("functions.", name.start) ? name.start - "functions.".length : name.start;
    if (call) calls.push({ ...call, start, name });
  }
  return calls;
}

function dataAfter(markdown: Markdown, name: Mention): number | undefined {
  const { text } = markdown.source;
  const lead = text.slice(Math.max(0, name.start - 200), name.start);
  const isInFence = markdown.fenceAt(name.start) !== undefined;
  if (isInFence && /(?:^|\n)[ \t]*(?:\/\/|#)[^\n]*$/.test(lead)) return undefined;
  if (text[name.end] === "(") return name.end;
  DATA_FOLLOWS.lastIndex = name.end;
  if (!isInFence || !DATA_FOLLOWS.test(text)) return undefined;
  return DATA_FOLLOWS.lastIndex < markdown.reachFrom(name.start).end ? DATA_FOLLOWS.lastIndex : undefined;
}

function hostNamedIn(markdown: Markdown, leaf: Leaf, mentions: readonly Mention[]): Host | undefined {
  for (let index = indexAtOrBefore(mentions, leaf.start - 1) + 1; ; index++) {
    const mention = mentions[index];
    if (!mention || mention.start >= leaf.end) return undefined;
    if (!isNegated(sentenceAround(markdown.source, leaf, mention).clause)) return mention.host;
  }
}

/** The calls in a fence that holds only their data. */
function callsInFence({ source }: Markdown, { content }: Fence, host: Host): QuestionSet[] {
  const text = source.text.slice(content.start, content.end);
  const calls: QuestionSet[] = [];
  for (let from = 0; ; ) {
    DATA_START.lastIndex = from;
    if (!DATA_START.test(text)) return calls;
    const start = DATA_START.lastIndex;
    const { end, call } = readSketch(source, { start: content.start + start, end: content.end }, host);
    if (call) calls.push(call);
    from = Math.max(end - content.start, start + 1);
  }
}
