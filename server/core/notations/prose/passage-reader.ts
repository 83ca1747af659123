import type { Leaf } from "../../markdown/blocks";
import type { Markdown } from "../../markdown/markdown";
import type { ToolMention } from "../../model/mention";
import type { Confidence } from "../../model/question";
import type { Span } from "../../text/span";
import { isAmbiguous, mentionsWithin } from "../mentions";
import { type Anchor, anchorAt, anchorIn, isSometimesAsked, type Passage } from "../passages";
import type { Candidate } from "./candidate";
import { isRuledOutBy, weigh } from "./evidence";
import { BRANCH, ENDS_IN_COLON, HEADER_LABEL, LATE_FIELD, REMARK, SERIES_LABEL, TEXT_LABEL } from "./grammar";
import { inlineAt } from "./inline";
import { isCodeFence, type Line, readLines } from "./lines";
import { listAt } from "./lists";
import { setsMultiSelectAbove } from "./multi-select";
import { type Lead, readParts } from "./parts";
import { type ProseQuestion, questionOf } from "./question";
import { cut } from "./text";

/** How many lines above its options a question may start. */
const REACH = 16;

export interface Found {
  question: ProseQuestion;
  strictness: Confidence;
  anchor: Anchor;
  /** The tool's name, where it leads straight up to the question. */
  name: ToolMention | undefined;
  isInSharedCall: boolean;
}

/** Goes through a passage once. At each line it looks for options, and then above them for their question. */
export class PassageReader {
  private readonly lines: Line[];
  private readonly fenceAnchors = new Map<Leaf, Anchor | undefined>();
  /** The first line that no question has used. */
  private free = 0;
  /** Where the last question was one item of a list, the next item is as near to the tool's name as it was. */
  private nextItem: { line: Line; anchor: Anchor; distance: number } | undefined;

  constructor(
    private readonly markdown: Markdown,
    private readonly names: readonly ToolMention[],
    private readonly passage: Passage,
    taken: readonly Span[],
  ) {
    for (const leaf of passage.leaves)
      if (leaf.kind === "fence" && !isCodeFence(leaf)) this.fenceAnchors.set(leaf, anchorIn(markdown, leaf, names));
    // Many passages name the tool only in code, or to rule it out.
    const mayAsk = [...passage.anchors, ...this.fenceAnchors.values()].some((anchor) => anchor?.hosts.length);
    this.lines = mayAsk ? readLines(markdown, passage.leaves, taken) : [];
  }

  *read(): Generator<Found> {
    for (const line of this.lines) {
      if (line.index < this.free || line.kind === "opaque") continue;
      const above = line.index > this.free ? this.lines[line.index - 1] : undefined;
      const found = this.questionFor(listAt(line, above)) ?? this.questionFor(inlineAt(line));
      if (!found) continue;
      this.free = (found.question.lines.at(-1) ?? line).index + 1;
      yield found;
    }
  }

  private questionFor(candidate: Candidate | undefined): Found | undefined {
    const anchor = candidate && this.anchorFor(candidate);
    if (!anchor) return undefined;
    const leads = this.leadsOf(candidate, anchor);
    const lateFields = this.fieldsAfter(candidate.last);
    const parts = readParts(leads, lateFields);
    const { nextItem } = this;
    const isNextItem = nextItem?.anchor === anchor && nextItem.line === parts.question?.line;
    const distance = isNextItem ? nextItem.distance : distanceTo(anchor, candidate, leads);
    const setting = { ...candidate, leads, parts, anchor, distance };
    if (isRuledOutBy(setting)) return undefined;
    const evidence = { ...setting, options: candidate.readOptions() };
    const strictness = weigh(evidence);
    if (!strictness) return undefined;

    const question = questionOf(evidence, this.lines, lateFields.at(-1) ?? candidate.last);
    const item = parts.question?.line;
    const isListedUnderName = item?.marker && anchor.name.end < item.start;
    this.nextItem = isListedUnderName && item.next ? { line: item.next, anchor, distance } : undefined;
    const leadIn = { start: leads.at(-1)?.line.start ?? question.start, end: question.options.start };
    const name = mentionsWithin(this.names, leadIn).findLast(({ host }) => host === anchor.hosts[0]);
    const labels = leads.filter(
      ({ line, text }) =>
        line.leaf.start !== anchor.start && [SERIES_LABEL, BRANCH].some((label) => label.test(text.value)),
    );
    const isSometimes = labels.some(({ text }) => isSometimesAsked(text.value.replace(question.text?.value ?? "", "")));
    return {
      question,
      strictness,
      anchor,
      name,
      isInSharedCall: question.options.start < anchor.callEnd && !isSometimes,
    };
  }

  /** The last name before the options. Where there is none, one in the next line will do, unless it introduces more. */
  private anchorFor({ start, last }: Candidate): Anchor | undefined {
    const inFence = this.fenceAnchors.get(last.leaf);
    const next = this.lines[last.index + 1];
    const isAfterword = next?.kind === "text" && !ENDS_IN_COLON.test(next.body.value);
    const anchor =
      (inFence && inFence.name.start < start ? inFence : anchorAt(this.passage, start)) ??
      (isAfterword ? anchorAt(this.passage, next.end) : undefined);
    return anchor?.hosts.length && !isAmbiguous(this.markdown, anchor.name) ? anchor : undefined;
  }

  /** The lines above some options, nearest first, back to the tool's name, a heading, code or the question before. */
  private leadsOf({ lead, start }: Candidate, { name }: Anchor): Lead[] {
    const leads: Lead[] = [];
    for (let index = lead?.index ?? -1; index >= this.free && leads.length < REACH; index--) {
      const line = this.lines[index] as Line;
      if (line.kind === "opaque") break;
      leads.push({ line, text: cut(line.body, 0, Math.min(line.end, start) - line.body.start) });
      if (line.start <= name.start && name.start < start) break;
    }
    return leads;
  }

  private fieldsAfter(last: Line): Line[] {
    const fields: Line[] = [];
    let next = this.lines[last.index + 1];
    const isField = ({ marker, body: { value } }: Line): boolean =>
      LATE_FIELD.test(value) || setsMultiSelectAbove(value) || (!!marker && REMARK.test(value));
    for (; next && fields.length < 2 && isField(next); next = this.lines[next.index + 1]) fields.push(next);
    // A header that a question follows is that question's.
    const header = fields.findIndex(({ body }) => HEADER_LABEL.test(body.value));
    return header >= 0 && TEXT_LABEL.test(next?.body.value ?? "") ? fields.slice(0, header) : fields;
  }
}

function distanceTo({ name }: Anchor, { last }: Candidate, leads: readonly Lead[]): number {
  if (name.start > last.end) return 1;
  const top = leads.at(-1)?.line;
  if (!top || name.start < top.start) return Number.POSITIVE_INFINITY;
  return new Set(leads.slice(0, -1).map(({ line }) => line.leaf)).size;
}
