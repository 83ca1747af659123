import type { Markdown } from "../../markdown/markdown";
import type { ToolMention } from "../../model/mention";
import type { Question, Strictness } from "../../model/question";
import { indexAtOrBefore, type Span } from "../../text/span";
import { isAmbiguous, mentionsWithin } from "../mentions";
import { type Anchor, anchorAt, anchorIn, isSometimesAsked, type Passage } from "../passages";
import { type Evidence, isIn, weigh } from "./evidence";
import { ENDS_IN_COLON, LATE_FIELD, OPEN_COUNT, SERIES_LABEL, TAB_LABEL, TEXT_LABEL } from "./grammar";
import { inlineAt } from "./inline";
import { fenceOf, type Line, readLines } from "./lines";
import { type Candidate, listAt } from "./lists";
import { withDistinctLabels } from "./option";
import { type Lead, readParts } from "./parts";
import type { ProseQuestion, ProseSet } from "./question";
import { cut } from "./text";

/** How many lines above its options a question may start. */
const REACH = 12;

interface Found {
  question: ProseQuestion;
  strictness: Strictness;
  anchor: Anchor;
  /** The tool's name, where it leads straight up to the question. */
  name: ToolMention | undefined;
  isInSharedCall: boolean;
}

/** Finds the questions that are written as Markdown, outside the `taken` spans, which are sorted. */
export function readProse(
  markdown: Markdown,
  names: readonly ToolMention[],
  passages: readonly Passage[],
  taken: readonly Span[],
): ProseSet[] {
  const sets: ProseSet[] = [];
  for (const found of passages.flatMap((passage) => readPassage(markdown, names, passage, taken))) {
    const { question, strictness, anchor, isInSharedCall } = found;
    const previous = sets.at(-1);
    const isNext = previous && indexAtOrBefore(taken, previous.end) === indexAtOrBefore(taken, question.start);
    if (isNext && isInSharedCall && previous.sharedCall === anchor.name) {
      previous.questions.push(question);
      previous.end = question.end;
      if (strictness === "bare-list") previous.strictness = strictness;
    } else {
      markdown.source.budget.spend("blocks and calls", question.start);
      sets.push(...setOf(found));
    }
  }
  return sets;
}

function setOf({ question, strictness, anchor, name, isInSharedCall }: Found): ProseSet[] {
  const [host, ...alternatives] = anchor.hosts;
  if (!host) return [];
  const opening = { start: question.start, end: question.lines[0]?.end ?? question.end };
  return [
    {
      start: Math.min(name?.start ?? question.start, question.start),
      end: question.end,
      host,
      alternatives,
      sharedCall: isInSharedCall ? anchor.name : undefined,
      strictness,
      notation: "prose",
      name: { ...(name ?? opening), value: host.tool },
      questions: [question],
      comments: [],
      isOpenEnded: false,
      isDamaged: false,
      isClosed: true,
    },
  ];
}

function readPassage(
  markdown: Markdown,
  names: readonly ToolMention[],
  passage: Passage,
  taken: readonly Span[],
): Found[] {
  const lines = readLines(markdown, passage.leaves, taken);
  const fenceAnchors = new Map(
    passage.leaves.flatMap((leaf) => (leaf.kind === "fence" ? [[leaf, anchorIn(markdown, leaf, names)]] : [])),
  );
  const found: Found[] = [];
  /** The first line that no question has used. */
  let free = 0;

  function anchorFor({ options, last }: Candidate): Anchor | undefined {
    const start = options[0]?.start ?? last.start;
    const inFence = last.leaf.kind === "fence" ? fenceAnchors.get(last.leaf) : undefined;
    const before = (inFence && inFence.name.start < start ? inFence : undefined) ?? anchorAt(passage, start);
    const next = lines[last.index + 1];
    const following = next && anchorAt(passage, next.end);
    const isAfterword = following && following.name.start > start && !ENDS_IN_COLON.test(next.body.value);
    const anchor = before ?? (isAfterword ? following : undefined);
    return anchor?.hosts.length && !isAmbiguous(markdown, anchor.name) ? anchor : undefined;
  }

  function read(candidate: Candidate | undefined): Found | undefined {
    const anchor = candidate && anchorFor(candidate);
    if (!anchor) return undefined;
    const leads = leadsOf(candidate, lines, free, anchor);
    const lateFields = lateFieldsOf(candidate, lines);
    const at = leads.findIndex(({ line }) => isIn(anchor, line));
    const distance = anchor.start > candidate.last.end ? 1 : at < 0 ? Number.POSITIVE_INFINITY : at;
    const evidence = { candidate, leads, parts: readParts(leads, lateFields), anchor, distance };
    const strictness = weigh(evidence);
    if (!strictness) return undefined;
    const question = questionOf(evidence, lines, lateFields.at(-1) ?? candidate.last);
    const reach = { start: leads.at(-1)?.line.start ?? question.start, end: question.options.start };
    const name = mentionsWithin(names, reach).findLast(({ host }) => host === anchor.hosts[0]);
    const label = leads.find(({ text }) => SERIES_LABEL.test(text.value));
    const isInSharedCall =
      anchor.saysOneCall && !isSometimesAsked(label?.text.value.replace(question.text?.value ?? "", "") ?? "");
    return { question, strictness, anchor, name, isInSharedCall };
  }

  for (const line of lines) {
    if (line.index < free || line.kind === "opaque") continue;
    const next = read(listAt(line, line.index > free ? lines[line.index - 1] : undefined)) ?? read(inlineAt(line));
    if (!next) continue;
    found.push(next);
    free = (next.question.lines.at(-1)?.index ?? line.index) + 1;
  }
  return found;
}

/** The lines above some options, nearest first, back to the tool's name, a heading, code or the question before. */
function leadsOf({ lead, options }: Candidate, lines: readonly Line[], free: number, anchor: Anchor): Lead[] {
  const leads: Lead[] = [];
  for (let index = lead?.index ?? -1; index >= free && leads.length < REACH; index--) {
    const line = lines[index] as Line;
    if (line.kind === "opaque" || (line.end < anchor.start && anchor.start < (options[0]?.start ?? 0))) break;
    leads.push({ line, text: cut(line.body, 0, Math.min(line.end, options[0]?.start ?? 0) - line.body.start) });
    if (line.start <= anchor.name.start && anchor.name.start < line.end) break;
  }
  return leads;
}

function lateFieldsOf({ last }: Candidate, lines: readonly Line[]): Line[] {
  const next = lines.slice(last.index + 1, last.index + 3);
  const count = next.findIndex(({ body }) => !LATE_FIELD.test(body.value));
  const fields = count < 0 ? next : next.slice(0, count);
  // A header that a question follows is that question's.
  const following = lines[last.index + fields.length + 1];
  return following && TEXT_LABEL.test(following.body.value) && fields.some(({ body }) => /^\W*header/i.test(body.value))
    ? []
    : fields;
}

function questionOf({ candidate, leads, parts }: Evidence, passage: readonly Line[], last: Line): ProseQuestion {
  const { lead, name, sign } = candidate;
  const [first, final] = [candidate.options[0] ?? last, candidate.options.at(-1) ?? last];
  const isPool =
    leads.slice(0, 4).some(({ line, text }) => OPEN_COUNT.test(line === parts.question?.line ? "" : text.value)) ||
    hasOverflowRule(passage[last.index + 1]);
  const items = withDistinctLabels(candidate.options).map((option) =>
    isPool ? { ...option, isCertain: false } : option,
  );
  const label = leads.find(({ text }) => SERIES_LABEL.test(text.value) || TAB_LABEL.test(text.value))?.line;
  const owned = [
    parts.question?.line,
    parts.header?.line,
    label,
    sign === "label" ? lead : undefined,
    candidate.options[0]?.line ?? lead,
    last,
  ];
  const lines = passage.slice(Math.min(...owned.map((line) => line?.index ?? last.index)), last.index + 1);
  const span = { start: first.start, end: final.end };
  const values: Question["values"] = {
    question: parts.question?.value,
    header: parts.header?.value,
    multiSelect: parts.multiSelect?.value,
    options: { ...span, value: "", form: "computed" },
  };
  return {
    start: lines[0]?.start ?? span.start,
    end: last.end,
    values,
    key: undefined,
    text: values.question,
    options: {
      ...span,
      name: name ?? { start: first.start, end: Math.min(first.end, candidate.options[0]?.line?.end ?? first.end) },
      items,
      isOpenEnded: items.some(({ isCertain }) => !isCertain) || mayBeCutShort(candidate, passage),
      isDamaged: false,
    },
    labels: items.flatMap((item) => item.label ?? []),
    isDamaged: false,
    parts,
    lines,
    lead,
  };
}

function hasOverflowRule(next: Line | undefined): boolean {
  return (
    !!next &&
    OPEN_COUNT.test(next.body.value) &&
    /\b(?:options?|choices)\b/i.test(next.body.value) &&
    !ENDS_IN_COLON.test(next.body.value)
  );
}

/** One item may describe the options, hold several, or have more after a line that we do not take for an item. */
function mayBeCutShort({ options: [only, second], last }: Candidate, lines: readonly Line[]): boolean {
  if (!only || second) return false;
  const next = lines[last.index + 1];
  const isDescription =
    !only.mark && !only.letter && /^\p{Ll}|^(?:List|Generate|Derive|The|All)\b|,/u.test(only.whole.value);
  const runsOn =
    !!next && !fenceOf(next) && (next.leaf === last.leaf || (!!next.marker && next.parent === only.line?.parent));
  return (
    isDescription ||
    runsOn ||
    (/^[[{<]|\s[/|]\s|["”`],?\s+(?:or\s+)?["“`]|\sB\)/.test(only.line?.body.value ?? "") && !only.letter) ||
    /\s\(?B\)/.test(only.line?.body.value ?? "")
  );
}
