// Collects what stands around a candidate, so that each signal is a short test of plain facts.

import type { Host } from "../../hosts/host";
import { fenceOf } from "../../markdown/lines";
import { sentenceEnd, sentenceStart } from "../../markdown/sentences";
import type { ToolMention } from "../../model/mention";
import type { QuestionSet } from "../../model/question";
import type { Source } from "../../text/source";
import { indexAtOrBefore, within } from "../../text/span";
import { leadsOn } from "../follow-up";
import type { Candidate } from "./candidates/candidate";
import {
  anyOf,
  BRANCH,
  ENDS_IN_COLON,
  ENDS_IN_OPTIONS,
  ENDS_IN_QUESTION_MARK,
  FIELD,
  ignoringCase,
  OPTIONS_LABEL,
  QUESTION_MARK,
  SERIES_LABEL,
  TEXT_LABEL,
} from "./grammar";
import { isItem, type Line } from "./lines";
import { findText, type Lead, type QuestionText } from "./parts/question-text";
import { type Anchor, anchorAt, type Naming, type Scope } from "./scope";
import { cut, masked } from "./text";
import { words } from "./vocabulary";

/** A section, as far as the reader has got in it. */
export interface Passage {
  source: Source;
  lines: readonly Line[];
  naming: Naming;
  scope: Scope | undefined;
  /** Its blocks and calls, in order. */
  calls: readonly QuestionSet[];
  /** The last question that was read in prose, and the last line that it took. */
  previous?: { evidence: Evidence; end: Line };
}

/**
 * Where the tool is named.
 * - `sentence`: in the sentence that leads to the items.
 * - `near`: a few blocks above, or on the line after.
 * - `series`: as near as that to the question before, which is of the same shape.
 * - `section`: further up.
 * - `banned`: only to rule it out.
 */
export type Reach = "sentence" | "near" | "series" | "section" | "banned" | Scope["from"] | "nowhere";

export interface Evidence extends Candidate {
  /** The question before it ends in "More options". */
  isFollowUp: boolean;
  source: Source;
  isInGuide: boolean;
  leads: readonly Lead[];
  /** The sentence right before the items, and the line after them. */
  handover: string;
  next: Line | undefined;
  /** What calls them options: a label such as "Options:", or the end of the handover. */
  calledOptions: "label" | "sentence" | undefined;

  text: QuestionText | undefined;
  /** The text asks something, and is no mere title. */
  asks: boolean;
  /** How many lines between the text and the items are no part of a question. */
  strangers: number;
  isUnderQuestion: boolean;
  /** The labels of the question before. */
  earlierLabels: readonly string[];

  isCued: boolean;
  reach: Reach;
  hosts: readonly Host[];
  anchor: Anchor | undefined;
  /** The tool's name, if it is in the leads, with the rest of its sentence. */
  name: ToolMention | undefined;
  afterName: string | undefined;
  /** How many blocks of other matter part the items from that name. */
  distance: number;
  /** One of the items names a tool itself. */
  holdsName: boolean;
}

/** How many lines above its options a question may start. A long message in a fence takes them all. */
const MOST_LEADS = 40;
const NEAR = 2;
const CUE_REACH = 3;
export const CLOSE: readonly Reach[] = ["sentence", "near", "series"];
const ENDS_NEAR_QUESTION_MARK = new RegExp(`${QUESTION_MARK.source}.{0,8}$`, "s");
const STILL_ASKS = ignoringCase(
  anyOf(QUESTION_MARK.source, words("options", "choose", "header", "multiSelect", "severalAnswers")),
);

export function gather(candidate: Candidate, passage: Passage): Evidence {
  const { source, lines, naming, scope, previous, calls } = passage;
  const next = lines[candidate.last.index + 1];
  const above = anchorAbove(candidate, naming);
  const anchor = above ?? anchorBelow(candidate, next, naming);
  const name = above && naming.meant[indexAtOrBefore(naming.meant, candidate.start)];
  const leads = leadsOf(candidate, passage, name);
  const text = findText(leads, source, name?.start ?? 0);
  const others = (some: readonly Lead[]): Lead[] => some.filter((lead) => !isPartOfQuestion(lead, text));
  const blocksIn = (some: readonly Lead[]): number => new Set(others(some).map(({ line }) => line.leaf)).size;

  const at = leads.findIndex((lead) => name && lead.text.start <= name.start && name.end <= lead.text.end);
  const [toolLead, nearest] = [leads[at], leads.find((lead) => lead.text.value)];
  const rest = toolLead && name && cut(toolLead.text, name.end - toolLead.text.start);
  const afterName = rest?.value.slice(0, sentenceEnd(masked(rest)));
  const distance = toolLead ? blocksIn(leads.slice(0, at)) : Number.POSITIVE_INFINITY;
  const top = leads.at(-1)?.line ?? candidate.first;
  const followsItsLike =
    previous?.evidence.anchor === anchor &&
    previous?.evidence.shape === candidate.shape &&
    CLOSE.includes(previous.evidence.reach) &&
    top.index <= previous.end.index + 1 + Number(!!candidate.first.row) &&
    blocksIn(leads) <= NEAR;
  const reaches: [Reach, unknown][] = [
    ["banned", anchor?.hosts.length === 0],
    ["sentence", toolLead && toolLead === nearest && afterName === rest?.value],
    ["near", distance <= NEAR || anchor !== above],
    ["series", followsItsLike],
    ["section", anchor],
  ];

  const handover = nearest?.text.value.slice(sentenceStart(masked(nearest.text))) ?? "";
  const calledOptions = whatCallsThemOptions(candidate, leads, handover);
  const reach = reaches.find(([, holds]) => holds)?.[0] ?? scope?.from ?? "nowhere";
  const asks = !!text && doesAsk(text, CLOSE.includes(reach));
  const strangers = others(leads).filter((lead) => text && lead.line.index > text.line.index && lead !== toolLead);
  const call = calls[indexAtOrBefore(calls, candidate.start)];
  const earlier =
    call && call.start > (previous?.evidence.start ?? -1)
      ? call.questions.at(-1)?.options?.items
      : previous?.evidence.options;
  // A spread takes several times as long here, where most lists of a file pass.
  return Object.assign({}, candidate, {
    isFollowUp: leadsOn(earlier),
    source,
    isInGuide: !!scope?.isInGuide,
    leads,
    handover,
    next,
    calledOptions,
    text,
    asks,
    strangers: strangers.length,
    isUnderQuestion:
      asks &&
      strangers.length === 0 &&
      text.line.kind !== "heading" &&
      (!!calledOptions || leadsStraightOn(text, candidate, handover, reach)),
    earlierLabels: earlier?.flatMap(({ label }) => label?.value ?? []) ?? [],
    reach,
    isCued: isCued(candidate.first, candidate.last, passage),
    hosts: anchor?.hosts ?? scope?.hosts ?? [],
    anchor,
    name: toolLead && name,
    afterName,
    distance,
    holdsName: within(naming.meant, candidate).length > 0,
  });
}

/**
 * Whether these lines, or the few above them, speak of asking or choosing. Most lists of a skill are far from any such
 * word, and the reader passes over them without gathering the rest.
 */
export function isCued(first: Line, last: Line, { lines, previous }: Passage): boolean {
  // A table or a fence is near what introduces it, however long it is.
  let from = first.index;
  while ((first.row || fenceOf(first)) && lines[from - 1]?.leaf === first.leaf && first.index - from < MOST_LEADS)
    from--;
  const top = Math.max(0, from - CUE_REACH);
  return (previous?.end.index ?? -1) >= top || lines.slice(top, last.index + 2).some(({ hasCue }) => hasCue);
}

/** Far from the tool, a label such as "Prompt:" or a question mark high up in a long message shows too little. */
function doesAsk({ by, value: { value } }: QuestionText, isToolClose: boolean): boolean {
  if (by === "asked" || (by === "label" && isToolClose)) return true;
  return isToolClose
    ? QUESTION_MARK.test(value)
    : ENDS_IN_QUESTION_MARK.test(value.slice(-400)) || (by === "label" && QUESTION_MARK.test(value));
}

function anchorAbove({ start }: Candidate, naming: Naming): Anchor | undefined {
  const anchor = anchorAt(naming, start);
  return anchor && anchor.name.start < start ? anchor : anchorAt(naming, (anchor?.start ?? 0) - 1);
}

/** "Ask this with AskUserQuestion", after the items. */
function anchorBelow({ end, last }: Candidate, next: Line | undefined, naming: Naming): Anchor | undefined {
  const isAfterword = next?.kind === "text" && !isItem(next) && !ENDS_IN_COLON.test(next.body.value);
  const anchor = anchorAt(naming, isAfterword ? next.end : last.end);
  return anchor?.hosts.length && !anchor.isFence && anchor.name.start >= end ? anchor : undefined;
}

/** The lines above some items, back to the tool's name, code, a heading, a tag or the question before. */
function leadsOf({ first, before }: Candidate, { lines, previous }: Passage, name: ToolMention | undefined): Lead[] {
  const leads = before.map((text): Lead => ({ line: first, text }));
  let isPastName = !!name && name.start >= first.start;
  for (let index = first.index - 1; index > (previous?.end.index ?? -1) && leads.length < MOST_LEADS; index--) {
    const line = lines[index] as Line;
    if (line.kind === "code" || line.kind === "tag") break;
    // Each row of a table is about itself.
    if (line.row && line.leaf === first.leaf) continue;
    // A question may be written first, and the tool named between it and its options.
    const isMessage = (line.quote ?? fenceOf(line)) && line.leaf !== first.leaf;
    const goesOn = leads.at(-1)?.line.leaf === line.leaf || ENDS_IN_QUESTION_MARK.test(line.body.value);
    if (isPastName && !TEXT_LABEL.test(line.body.value) && !(isMessage && goesOn)) break;
    leads.push({ line, text: line.body });
    if (line.kind === "heading") break;
    isPastName ||= !!name && name.start >= line.start;
  }
  return leads;
}

/** The question's own text, a field such as `Header:`, or a condition on the options. */
function isPartOfQuestion({ line, text: { value, start } }: Lead, text: QuestionText | undefined): boolean {
  if (!value || [FIELD, OPTIONS_LABEL, SERIES_LABEL].some((label) => label.test(value))) return true;
  return (
    !!text && (line === text.line || (start >= text.value.start && line.index <= text.line.index) || BRANCH.test(value))
  );
}

function whatCallsThemOptions(
  { shape, column = "" }: Candidate,
  leads: readonly Lead[],
  handover: string,
): Evidence["calledOptions"] {
  if (shape === "none") return undefined;
  // "If it is warm:" may stand between the label and the items.
  const nearest = leads.slice(0, BRANCH.test(leads[0]?.text.value ?? "") ? 2 : 1).map(({ text }) => text.value);
  const isLabel = (text: string): boolean => /^\s?`?[([]?$/.test(text.replace(OPTIONS_LABEL, "")) && text.length > 1;
  if (nearest.some(isLabel) || (shape === "run" && OPTIONS_LABEL.test(column))) return "label";
  return ENDS_IN_OPTIONS.test(handover) ? "sentence" : undefined;
}

/** Whether the words between a question and the items have not moved on to something else. */
function leadsStraightOn(
  { line, value: { value } }: QuestionText,
  { shape, first, before: [before] }: Candidate,
  handover: string,
  reach: Reach,
): boolean {
  if (shape === "none" || (shape === "run" && first.row && line === first)) return true;
  if (shape === "run" && before?.value) return line === first && ENDS_NEAR_QUESTION_MARK.test(before.value);
  return reach === "sentence" || !QUESTION_MARK.test(value) || STILL_ASKS.test(handover);
}
