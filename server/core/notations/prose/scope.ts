import type { Host } from "../../hosts/host";
import { unknownTool } from "../../hosts/tools";
import type { Leaf } from "../../markdown/blocks";
import type { Markdown } from "../../markdown/markdown";
import type { Section } from "../../markdown/sections";
import { sentenceAround } from "../../markdown/sentences";
import type { ToolMention } from "../../model/mention";
import { bySeverity } from "../../model/question";
import { indexAtOrBefore, type Span, spanAt, within } from "../../text/span";
import { findToolNames, isAmbiguous, isRuledOut } from "../mentions";
import { ignoringCase, SERIES_LABEL, TOOL } from "./grammar";
import { opening, saying, words } from "./vocabulary";

// Which tools are in force at each place of a file, and where they were named.

/** A paragraph, heading or fence that names a question tool. */
export interface Anchor extends Span {
  name: ToolMention;
  /** The tools that it names as alternatives, the strictest first. Empty if it rules them out. */
  hosts: Host[];
  /** A name in a fence speaks for that fence alone. */
  isFence: boolean;
  /** It tells the model to ask, rather than telling it about the tool. */
  isOrder: boolean;
  /** It speaks for the whole file: "At each checkpoint, use…". */
  isRule: boolean;
  /** If it says that its questions go out together, those that start in here do. */
  call: Span | undefined;
}

/** What a section says of tools. It depends on nothing outside the section. */
export interface Naming {
  names: ToolMention[];
  /** Those of the names that are not ruled out. */
  meant: ToolMention[];
  anchors: Anchor[];
}

/** The tools in force where a section starts. */
export interface Scope {
  hosts: readonly Host[];
  from: "parent" | "rule" | "file" | "skill";
  /** The call that a parent section began goes on here. */
  isInCall: boolean;
  /** Its heading, or one above it, says that it is about how to ask: "AskUserQuestion Format". */
  isInGuide?: boolean;
}

/** Stands for the words that began a call in an earlier section, whose place a section's reading must not depend on. */
export const EARLIER_CALL: Span = Object.freeze({ start: 0, end: 0 });

const ONE_CALL = saying("oneCall");
const SINGLE_ASK = /\bsingle\s+(?!select|choice)\W{0,3}(?:[\w-]{1,20}\W{1,3})?ask/i;
const SEVERAL_CALLS = saying("severalCalls");
const NEXT_CALL = opening("nextCall");
const ANOTHER_CALL = /\b(?:second|another|next|follow-up) (?:call|round|batch)\b/i;
const HOW_TO_ASK = ignoringCase(`${words("howToAsk")}|(?:${TOOL}|${words("questions")}) ${words("guide")}`);
const ALWAYS = saying("always");
const USES = saying("use", "ask");
/** `AskUserQuestion: "…"`, `AskUserQuestion to confirm`, `AskUserQuestion → …` */
const HANDS_OVER = /^[`*_]{0,3}\s?(?:[:：(（"“「→—]|to\s)/;
const SOMETIMES = saying("sometimes");

export function namingIn(markdown: Markdown, section: Section, taken: readonly Span[]): Naming {
  const names = findToolNames(markdown, taken, section);
  const meant = names.filter((name) => !isRuledOut(markdown, name));
  const anchors = (names.length > 0 ? section.leaves : []).flatMap((leaf, index) => {
    const written = within(names, leaf);
    return written[0] ? anchorOf(markdown, section, index, written[0], within(meant, leaf)) : [];
  });
  return { names, meant, anchors };
}

function anchorOf(
  markdown: Markdown,
  section: Section,
  index: number,
  first: ToolMention,
  meant: ToolMention[],
): Anchor {
  const { source } = markdown;
  const leaf = section.leaves[index] as Leaf;
  const certain = meant.filter((name) => !isAmbiguous(markdown, name));
  const name = certain[0] ?? meant[0] ?? first;
  const hosts = certain.length > 0 ? certain.map(({ host }) => host) : meant.map(({ host }) => unknownTool(host.tool));
  const text = source.text.slice(leaf.start, leaf.end);
  const { before, after } = sentenceAround(source, leaf, name);
  const isOneCall = (ONE_CALL.test(text) || SINGLE_ASK.test(text)) && !SEVERAL_CALLS.test(text);
  const next = isOneCall ? section.leaves.find((each, at) => at > index && endsCall(markdown, each)) : undefined;
  const isOrder = meant.length > 0 && (USES.test(before) || HANDS_OVER.test(after) || /^\W{0,4}\P{ASCII}/u.test(after));
  return {
    start: leaf.start,
    end: leaf.end,
    name,
    hosts: [...new Set(hosts)].sort(
      (a, b) => bySeverity(a.options.strength, b.options.strength) || a.options.max - b.options.max,
    ),
    isFence: leaf.kind === "fence",
    isOrder: isOrder && leaf.kind !== "heading",
    isRule: isOrder && leaf.kind !== "fence" && ALWAYS.test(`${before} ${after}`),
    call: isOneCall ? { start: leaf.start, end: next?.start ?? section.end } : undefined,
  };
}

/** "Round 2", "Then ask…": a paragraph that moves on to another call. */
function endsCall({ source, lists }: Markdown, leaf: Leaf): boolean {
  const text = source.text.slice(leaf.start, leaf.end);
  return leaf.kind === "paragraph" && !spanAt(lists, leaf.start) && (NEXT_CALL.test(text) || ANOTHER_CALL.test(text));
}

/** The anchor in force at `offset`: the fence around it, or else the last one before it that is no fence. */
export function anchorAt({ anchors }: Naming, offset: number): Anchor | undefined {
  let index = indexAtOrBefore(anchors, offset);
  while (anchors[index]?.isFence && (anchors[index] as Anchor).end <= offset) index--;
  return anchors[index];
}

/** The words that put a question at `offset` in one call with others. "Q2 (skip if known)" as its `label` leaves it out. */
export function sharedCallAt(
  naming: Naming,
  scope: Scope | undefined,
  offset: number,
  label: string,
): Span | undefined {
  const anchor = anchorAt(naming, offset);
  if (SOMETIMES.test(label)) return undefined;
  if (anchor) return anchor.call && offset < anchor.call.end ? anchor.name : undefined;
  return scope?.isInCall ? EARLIER_CALL : undefined;
}

/** A section's scope, with the anchor in this file that gives it. */
export interface Inherited extends Scope {
  anchor: Anchor | undefined;
}

/** The tools that a file names for all of itself: by a rule if it has one, or else anywhere. */
export function fileScope(namings: readonly Naming[], inFrontmatter: readonly Host[]): Inherited | undefined {
  const anchors = namings.flatMap(({ anchors }) => anchors).filter(({ hosts }) => hosts.length > 0);
  const anchor = anchors.find(({ isRule }) => isRule) ?? anchors[0];
  const hosts = anchor?.hosts ?? inFrontmatter;
  return hosts.length > 0 ? { hosts, from: anchor?.isRule ? "rule" : "file", isInCall: false, anchor } : undefined;
}

/** A section takes the last anchor of its parent. "Question 2" takes that of the section before, and goes on with its call. */
export function scopesOf(
  sections: readonly Section[],
  namings: readonly Naming[],
  otherwise: Inherited | undefined,
): (Inherited | undefined)[] {
  const atEnd = new Map<Section | undefined, Inherited | undefined>();
  const guides = new Set<Section | undefined>();
  return sections.map((section, index) => {
    const isNumbered = SERIES_LABEL.test(section.title?.value ?? "");
    const before = sections[index - 1];
    const handed = atEnd.get(isNumbered && before?.level === section.level ? before : section.parent);
    const scope = handed?.isInCall && !isNumbered ? { ...handed, isInCall: false } : handed;
    const anchor = namings[index]?.anchors.findLast(({ isFence }) => !isFence);
    const own = anchor && {
      hosts: anchor.hosts,
      from: "parent" as const,
      isInCall: anchor.call?.end === section.end,
      anchor,
    };
    atEnd.set(section, own ?? scope);
    const inForce = scope?.hosts.length ? scope : otherwise;
    if (guides.has(section.parent) || isGuide(section)) guides.add(section);
    return inForce && guides.has(section) ? { ...inForce, isInGuide: true } : inForce;
  });
}

/** A file's own title may be anything, such as "Rules for questions". */
function isGuide({ title, level }: Section): boolean {
  return !!title && level > 1 && HOW_TO_ASK.test(title.value);
}
