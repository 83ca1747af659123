import type { Host } from "../../hosts/host";
import { TOOLS } from "../../hosts/tools";
import type { Fence, Leaf } from "../../markdown/blocks";
import type { Markdown } from "../../markdown/markdown";
import { byStart, indexAtOrBefore, type Span, spanOfMatch, type Text } from "../../text/span";
import type { TreeSet } from "./question";
import { readSketch } from "./sketch";

interface Mention extends Text {
  host: Host;
}

const TOOL_NAME = new RegExp(String.raw`\b(?:${TOOLS.map(({ tool }) => tool).join("|")})\b`, "g");
/** `NAME:`, `NAME with questions:`, `tool: NAME` or the name alone, with the call's data after it. */
const DATA_FOLLOWS = /(?:[ \t]+with(?:[ \t]+\w+)?)?(?::[ \t]*(?=[{[])|:?[ \t]*\r?\n\s*)/y;
const DATA_START = /^[ \t]*(?=[{[]|(?:-[ \t]+)?["']?(?:questions?|header|id|multiSelect|options)["']?[ \t]*[:=])/gim;
const RULED_OUT =
  /(?:\b(?:not|never|no|avoid|instead of|rather than)|n['’]t)(?: (?:use|using|call|calling|invoke))?(?: the)?\W*$/i;

/** Finds the calls to question tools outside the `taken` spans, which are sorted. */
export function readCalls(markdown: Markdown, taken: readonly Span[]): TreeSet[] {
  const mentions: Mention[] = [];
  for (const match of markdown.matches(TOOL_NAME, taken)) {
    const host = TOOLS.find(({ tool }) => tool === match[0]);
    if (host) mentions.push({ ...spanOfMatch(match), value: match[0], host });
  }
  if (mentions.length === 0) return [];
  const named = namedCalls(markdown, mentions);
  const invoked = mentions.filter(({ end }) => /^\([^)]/.test(markdown.source.text.slice(end, end + 2)));
  const used = new Set([...named, ...invoked, ...taken].map(({ start }) => markdown.fenceAt(start)));
  const unnamed: TreeSet[][] = [];
  let hostInProse: Host | undefined;
  for (const leaf of markdown.leaves) {
    if (leaf.kind === "paragraph" || leaf.kind === "heading") hostInProse = hostNamedIn(markdown, leaf, mentions);
    if (leaf.kind !== "fence" || used.has(leaf) || !markdown.isOwn(leaf.start)) continue;
    const host = hostNamedIn(markdown, leaf, mentions) ?? hostInProse;
    if (host) unnamed.push(callsInFence(markdown, leaf, host));
  }
  return [...named, ...unnamed.flat()].filter(({ start }) => !markdown.isCommentedOut(start)).sort(byStart);
}

function namedCalls(markdown: Markdown, mentions: readonly Mention[]): TreeSet[] {
  const { text } = markdown.source;
  const calls: TreeSet[] = [];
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
  const isInFence = markdown.fenceAt(name.start) !== undefined;
  if (isInFence && markdown.isInLineComment(name.start)) return undefined;
  const bracket = (isInFence ? /^ ?(?=[({])/ : /^(?=\()/).exec(text.slice(name.end, name.end + 2));
  if (bracket) return name.end + bracket[0].length;
  DATA_FOLLOWS.lastIndex = name.end;
  if (!isInFence || !DATA_FOLLOWS.test(text)) return undefined;
  return DATA_FOLLOWS.lastIndex < markdown.reachFrom(name.start).end ? DATA_FOLLOWS.lastIndex : undefined;
}

/** Where two hosts are named, nothing says whose limits apply. */
function hostNamedIn({ source }: Markdown, leaf: Leaf, mentions: readonly Mention[]): Host | undefined {
  const inLeaf = mentions.slice(
    indexAtOrBefore(mentions, leaf.start - 1) + 1,
    indexAtOrBefore(mentions, leaf.end - 1) + 1,
  );
  const meant = inLeaf.filter(
    ({ start }) => !RULED_OUT.test(source.text.slice(Math.max(leaf.start, start - 40), start)),
  );
  return meant.every(({ host }) => host === meant[0]?.host) ? meant[0]?.host : undefined;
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
