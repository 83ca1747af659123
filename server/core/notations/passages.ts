import type { Host } from "../hosts/host";
import type { Leaf } from "../markdown/blocks";
import type { Markdown } from "../markdown/markdown";
import type { ToolMention } from "../model/mention";
import { bySeverity } from "../model/question";
import { indexAtOrBefore, type Span, spanAt } from "../text/span";
import { isAmbiguous, isRuledOut, mentionsWithin } from "./mentions";

/** A paragraph, heading or fence that says which tool asks the questions after it. */
export interface Anchor extends Span {
  name: ToolMention;
  /** The tools that it names as alternatives, the strictest first. Empty if it rules them out. */
  hosts: Host[];
  /** If it says that its questions go out together, those that start before this offset do. */
  callEnd: number;
}

/** The blocks from one heading to the next, where a tool is named in them or in a parent's lead-in. */
export interface Passage {
  leaves: Leaf[];
  /** Its own, in order, after the one that it inherits. */
  anchors: Anchor[];
}

/** "Question 2", "Q2": one of a series that an earlier sentence introduced. */
export const NUMBERED_QUESTION = String.raw`(?:Question\s+|Q)\d+[a-z]?\b`;

const QUESTION_HEADING = new RegExp(String.raw`^[#\s*_]*${NUMBERED_QUESTION}`, "i");
const SEVERAL = String.raw`(?:[2-9]|\d\d|two|three|four|five|six|seven|eight|multiple)`;
const ONE_CALL = new RegExp(
  [
    String.raw`\b(?:one|single|same)\W+(?:\w+\W+){0,2}call\b`,
    String.raw`\bsingle\s+(?!select|choice)\W{0,8}(?:[\w-]{1,40}\W{1,8})?ask`,
    String.raw`\b(?:all|with)\s+${SEVERAL}\s+questions\b`,
    String.raw`\btabs\b|-tab\b`,
  ].join("|"),
  "i",
);
/** It leaves the model to divide the questions. */
const SEVERAL_CALLS =
  /\b(?:at a time|one by one|separate(?:ly)?|sequential(?:ly)?|calls|batches|rounds|up to|max(?:imum)?|per|for each|one (?:question|issue))\b/i;
/** "Round 2", "Then ask…": the start of a block that moves on to another call. */
const NEXT_CALL =
  /^\W*(?:then|next|later|after(?:wards)?|once|finally|(?:round|batch|call|step) \d)\b|\b(?:second|another|next|follow-up) (?:call|round|batch)\b/i;

export function findPassages(markdown: Markdown, names: readonly ToolMention[], taken: readonly Span[]): Passage[] {
  if (names.length === 0) return [];
  let passage: Passage = { leaves: [], anchors: [] };
  const passages = [passage];
  const parents: { level: number; passage: Passage }[] = [];
  for (const leaf of markdown.leaves) {
    if (leaf.kind === "heading" && !spanAt(taken, leaf.start)) {
      const heading = markdown.source.text.slice(leaf.start, leaf.end);
      const level = levelOf(heading);
      const isInSeries = parents.at(-1)?.level === level && QUESTION_HEADING.test(heading);
      while ((parents.at(-1)?.level ?? 0) >= level) parents.pop();
      const leadIn = isInSeries ? passage : parents.at(-1)?.passage;
      passage = { leaves: [], anchors: leadIn?.anchors.slice(-1) ?? [] };
      passages.push(passage);
      parents.push({ level, passage });
    }
    passage.leaves.push(leaf);
    // A name in a fence speaks for that fence alone.
    const anchor = leaf.kind === "fence" ? undefined : anchorIn(markdown, leaf, names);
    const current = passage.anchors.at(-1);
    if (anchor) passage.anchors.push(anchor);
    else if (current && current.callEnd > leaf.start && endsCall(markdown, leaf)) current.callEnd = leaf.start;
  }
  return passages.filter(({ leaves, anchors }) => anchors.length > 0 || namesTool(leaves, names));
}

function endsCall({ source, lists }: Markdown, leaf: Leaf): boolean {
  const text = source.text.slice(leaf.start, leaf.end);
  if (leaf.kind === "heading") return !QUESTION_HEADING.test(text);
  return leaf.kind === "paragraph" && !spanAt(lists, leaf.start) && NEXT_CALL.test(text);
}

function namesTool(leaves: readonly Leaf[], names: readonly ToolMention[]): boolean {
  return mentionsWithin(names, { start: leaves[0]?.start ?? 0, end: leaves.at(-1)?.end ?? 0 }).length > 0;
}

function levelOf(heading: string): number {
  return /^#{1,6}(?=\s|$)/.exec(heading)?.[0].length ?? (heading.trimEnd().endsWith("=") ? 1 : 2);
}

export function anchorIn(markdown: Markdown, { start, end }: Leaf, names: readonly ToolMention[]): Anchor | undefined {
  const written = mentionsWithin(names, { start, end });
  const meant = written.filter((name) => !isRuledOut(markdown, name));
  const certain = meant.filter((name) => !isAmbiguous(markdown, name));
  const name = certain[0] ?? meant[0] ?? written[0];
  if (!name) return undefined;
  const hosts = [...new Set((certain.length > 0 ? certain : meant).map(({ host }) => host))];
  const text = markdown.source.text.slice(start, end);
  return {
    start,
    end,
    name,
    hosts: hosts.sort((a, b) => bySeverity(a.options.strength, b.options.strength) || a.options.max - b.options.max),
    callEnd: ONE_CALL.test(text) && !SEVERAL_CALLS.test(text) ? Number.POSITIVE_INFINITY : start,
  };
}

/** The last anchor that starts at or before `offset`. */
export function anchorAt({ anchors }: Passage, offset: number): Anchor | undefined {
  return anchors[indexAtOrBefore(anchors, offset)];
}

/** Whether the label of a question, such as "Q2 (skip if known)", may leave it out of its call. */
export function isSometimesAsked(label: string): boolean {
  return /\b(?:if|unless|only when|optional|conditional)\b/i.test(label);
}
