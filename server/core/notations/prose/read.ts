import type { Host } from "../../hosts/host";
import type { Markdown } from "../../markdown/markdown";
import type { ToolMention } from "../../model/mention";
import { indexAtOrBefore, type Span } from "../../text/span";
import type { Passage } from "../passages";
import { placesOf } from "./multi-select";
import { type Found, PassageReader } from "./passage-reader";
import type { ProseSet } from "./question";

/** Finds the questions that are written as Markdown, outside the `taken` spans, which are sorted. */
export function readProse(
  markdown: Markdown,
  names: readonly ToolMention[],
  passages: readonly Passage[],
  taken: readonly Span[],
): ProseSet[] {
  const sets: ProseSet[] = [];
  for (const passage of passages) {
    for (const found of new PassageReader(markdown, names, passage, taken).read()) {
      const { question, strictness, anchor, isInSharedCall } = found;
      markdown.source.budget.spend("blocks and calls", question.start);
      const previous = sets.at(-1);
      const isNext = previous && indexAtOrBefore(taken, previous.end) === indexAtOrBefore(taken, question.start);
      if (!isNext || !isInSharedCall || previous.sharedCall !== anchor.name) {
        sets.push(setOf(found));
        continue;
      }
      previous.questions.push(question);
      previous.end = question.end;
      if (strictness === "likely") previous.confidence = strictness;
    }
  }
  for (const set of sets) shareMultiSelect(set);
  return sets;
}

/** A call's lead-in is read with its first question, but what it says on multi-select may be for any of them. */
function shareMultiSelect({ questions }: ProseSet): void {
  const [first, second] = questions;
  const shared = first?.parts.multiSelect;
  if (!second || !shared || first.lines.includes(shared.line)) return;
  const places = placesOf(shared.value, shared.line.body, questions.length);
  for (const [place, { parts, values }] of questions.entries()) {
    if (parts.multiSelect && parts.multiSelect !== shared) continue;
    parts.multiSelect = places.includes(place) ? shared : undefined;
    values.multiSelect = parts.multiSelect?.value;
  }
}

function setOf({ question, strictness, anchor, name, isInSharedCall }: Found): ProseSet {
  const [host, ...alternatives] = anchor.hosts as [Host, ...Host[]];
  const { start, end } = name ?? question.lines[0] ?? question;
  return {
    start: Math.min(start, question.start),
    end: question.end,
    host,
    alternatives,
    sharedCall: isInSharedCall ? anchor.name : undefined,
    strictness: "loose",
    confidence: strictness,
    notation: "prose",
    name: { start, end, value: host.tool },
    questions: [question],
    comments: [],
    isOpenEnded: false,
    isDamaged: false,
    isClosed: true,
  };
}
