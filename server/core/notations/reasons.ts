// Why a place in Markdown was, or was not, read as a question: the reader's verdict, in the model's terms.

import type { Host } from "../hosts/host";
import { fenceOf } from "../markdown/lines";
import type { Document } from "../model/document";
import type { Confidence } from "../model/question";
import { overlaps, type Span } from "../text/span";
import type { Judged } from "./prose/read";
import { SIGNALS } from "./prose/signals";
import { judgedAround } from "./read-questions";

export { MARKERS } from "./prose/markers";
export { THRESHOLDS } from "./prose/verdict";

/** Some items that were weighed, from their question's text on. */
export interface Reasons extends Span {
  /** Absent where they were not read as a question. */
  confidence: Confidence | undefined;
  items: Span[];
  /** The tool in scope. */
  host: Host | undefined;
  /** Something ties them to asking, so their author may wonder about them. */
  isContender: boolean;
  score: number;
  signs: { id: string; weight: number; says: string }[];
  marker: Span | undefined;
  /** Where a marker for them goes. */
  top: number;
}

/** For what lies in `span`. The name of a tool stands for the best of what follows it. */
export function reasonsAt(document: Document, span: Span): Reasons | undefined {
  const judged = judgedAround(document, span.start);
  const isHere = (each: Judged): boolean =>
    overlaps(extentOf(each), span) || (!!each.marker && overlaps(each.marker, span));
  const isNamedHere = ({ evidence: { anchor } }: Judged): boolean => !!anchor && overlaps(anchor.name, span);
  const here = judged.some(isHere) ? judged.filter(isHere) : judged.filter(isNamedHere);
  const best =
    here.find(({ verdict, marker }) => verdict.confidence ?? marker) ??
    here.sort((a, b) => b.verdict.score - a.verdict.score)[0];
  return best && reasonsOf(best);
}

/** For the first items after the name of a tool, and never for a list of steps that holds the name. */
export function reasonsAfter(document: Document, name: Span): Reasons | undefined {
  const next = judgedAround(document, name.start)
    .filter(
      ({ evidence: { anchor, start, options } }) =>
        anchor && overlaps(anchor.name, name) && start > name.start && options.length > 1,
    )
    .sort((a, b) => a.evidence.start - b.evidence.start)[0];
  return next && reasonsOf(next);
}

function extentOf({ evidence: { text, first, last }, verdict }: Judged): Span {
  return { start: Math.min(first.start, (verdict.confidence && text?.value.start) || first.start), end: last.end };
}

function reasonsOf(judged: Judged): Reasons {
  const { evidence, verdict, marker } = judged;
  const isNear = ["sentence", "near", "series"].includes(evidence.reach);
  return {
    ...extentOf(judged),
    confidence: verdict.confidence,
    items: evidence.options.map(({ start, end }) => ({ start, end })),
    host: evidence.hosts[0],
    isContender: !!(verdict.confidence ?? marker) || isNear || evidence.asks || !!evidence.calledOptions,
    score: verdict.score,
    signs: SIGNALS.filter(({ id }) => verdict.signals.includes(id)).map(({ id, weight, says }) => ({
      id,
      weight,
      says,
    })),
    marker,
    // In a fence, a comment would be text.
    top: (fenceOf(evidence.first) ?? evidence.first).start,
  };
}
