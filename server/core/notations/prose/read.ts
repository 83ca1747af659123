// Finds the questions that are written as Markdown. Skills write them in more ways than any list of patterns could hold,
// so structure alone proposes candidates, generously, and a table of weighted signals decides.

import { unknownTool } from "../../hosts/tools";
import type { Leaf } from "../../markdown/blocks";
import { isCode } from "../../markdown/lines";
import type { Markdown } from "../../markdown/markdown";
import type { Section } from "../../markdown/sections";
import type { QuestionSet } from "../../model/question";
import { overlaps, type Span, spanAt } from "../../text/span";
import type { Candidate } from "./candidates/candidate";
import { listOf, listsIn } from "./candidates/list";
import { runsOn } from "./candidates/run";
import { tableAt } from "./candidates/table";
import { type Evidence, gather, isCued, type Passage } from "./evidence";
import { CUE, ENDS_IN_QUESTION_MARK, QUESTION_MARK, TEXT_LABEL } from "./grammar";
import { type Line, readLines } from "./lines";
import { type Marker, markersIn } from "./markers";
import { MAY_ASK } from "./parts/question-text";
import { lastLineOf } from "./question";
import type { Naming, Scope } from "./scope";
import { judge, type Verdict } from "./verdict";

/** A place that was weighed, whatever came of it. */
export interface Judged {
  evidence: Evidence;
  verdict: Verdict;
  marker?: Marker;
}

/**
 * Goes through a section once, outside its blocks and `calls`. What is read comes in order, and does not overlap.
 * Unless it `isThorough`, it passes over what the signal `no-cue` would rule out.
 */
export function judgeSection(
  markdown: Markdown,
  section: Section,
  naming: Naming,
  scope: Scope | undefined,
  calls: readonly QuestionSet[],
  isThorough: boolean,
): { judged: Judged[]; lines: Line[] } {
  const markers = markersIn(markdown, section);
  const skipsUncued = !isThorough && markers.length === 0;
  // With no tool there is no question to read, and only a list under a question can be a menu.
  const seeksOnlyMenus = skipsUncued && !scope && naming.anchors.length === 0;
  if (skipsUncued && !hasCue(markdown, section, calls, seeksOnlyMenus ? MAY_ASK : CUE))
    return { judged: [], lines: [] };
  const lines = readLines(markdown, section, calls);
  const passage: Passage = { source: markdown.source, lines, naming, scope, calls };
  const lists = listsIn(lines);
  const weigh = (candidate: Candidate): Judged => {
    const evidence = gather(candidate, passage);
    return { evidence, verdict: judge(evidence, !skipsUncued) };
  };
  const judged: Judged[] = [];
  /** Questions that may yet prove to have options further down. */
  let bare: Judged[] = [];
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] as Line;
    if (line.kind === "code" || line.kind === "tag") continue;
    const isWanted = (last: Line): boolean => !skipsUncued || isCued(line, last, passage);
    const list = lists.get(line);
    if (seeksOnlyMenus && !list) continue;
    const runs = isWanted(line) ? runsOn(line) : [];
    // A lone item that holds a run, as in "(a) Peas (b) Kale", is that run.
    const isList = list && isWanted((list.at(-1) as Line).last) && (list.length > 1 || runs[0]?.start !== line.start);
    const candidates = [isList ? listOf(list) : undefined, isWanted(line) ? tableAt(lines, line) : undefined, ...runs];
    const here = candidates
      .filter((each) => each !== undefined)
      .map(weigh)
      .sort((a, b) => b.verdict.score - a.verdict.score);
    const marker = markers.findLast(({ end }) => end <= line.body.start);
    const marked = marker && (here.find(({ evidence }) => evidence.shape !== "run") ?? here[0]);
    if (marked && marker && isMarkedBy(marked, marker, lines)) {
      markers.splice(0, markers.indexOf(marker) + 1);
      here.splice(0, here.length, overruled(marked, marker));
    }
    const [best] = here;
    if (best && (best.verdict.confidence || best.marker)) {
      const end = lastLineOf(best.evidence, lines);
      const top = best.evidence.text?.value.start ?? best.evidence.start;
      judged.push(...bare.filter(({ evidence }) => evidence.end < top), best);
      bare = [];
      passage.previous = { evidence: best.evidence, end };
      index = end.index;
      continue;
    }
    if (isThorough || !scope) judged.push(...here.map(unread));
    const asked =
      mayAskAlone(line) &&
      weigh({
        shape: "none",
        start: line.end,
        end: line.end,
        options: [],
        first: line,
        last: line,
        before: [line.body],
      });
    if (asked && isAskedAlone(asked, calls, bare.at(-1)))
      bare = [...bare.filter(({ evidence }) => evidence.end < (asked.evidence.text?.value.start ?? 0)), asked];
    else if (asked && asked.evidence.distance === 0) judged.push(unread(asked));
  }
  return { judged: [...judged, ...bare], lines };
}

/** Code is full of question marks and of the word "options", and none of it is read here. */
function hasCue(markdown: Markdown, { leaves }: Section, calls: readonly Span[], cue: RegExp): boolean {
  const isCall = (leaf: Leaf): boolean =>
    leaf.kind === "fence"
      ? !!spanAt(calls, leaf.content.start) && !!spanAt(calls, leaf.content.end - 2)
      : leaf.end <= (spanAt(calls, leaf.start)?.end ?? 0);
  return leaves.some(
    (leaf) => !isCode(markdown, leaf) && !isCall(leaf) && cue.test(markdown.source.text.slice(leaf.start, leaf.end)),
  );
}

function unread(judged: Judged): Judged {
  return { ...judged, verdict: { ...judged.verdict, confidence: undefined } };
}

function mayAskAlone({ body, kind }: Line): boolean {
  return kind === "text" && (QUESTION_MARK.test(body.value) || TEXT_LABEL.test(body.value));
}

/** With no options to go by, only the tool's name and a question written out for the user will do. */
function isAskedAlone(
  { evidence, verdict }: Judged,
  calls: readonly QuestionSet[],
  before: Judged | undefined,
): boolean {
  const { text, first, next, reach, leads, distance } = evidence;
  // A question right before a call says what the call asks.
  if (next && calls.some((call) => overlaps(call, next))) return false;
  const isNextItem =
    !!first.marker && !!before?.evidence.first.marker && before.evidence.first.last.index === first.index - 1;
  if (!verdict.confidence || text?.line !== first || !(distance === 0 || reach === "series" || isNextItem))
    return false;
  const isQuoted = /["“「]$/.test(first.body.value.slice(0, text.value.start - first.body.start));
  return (text.by !== "asked" || isQuoted) && leads.length > 0 && (QUESTION_MARK.test(text.value.value) || isQuoted);
}

/** A marker is for the next list, or for a run that stands right after it or asks by itself. */
function isMarkedBy({ evidence, verdict }: Judged, marker: Marker, lines: readonly Line[]): boolean {
  const isNext = (lines[evidence.first.index - 1]?.end ?? 0) <= marker.start;
  const leadsToList = ENDS_IN_QUESTION_MARK.test(evidence.first.body.value);
  return evidence.shape !== "run" || !!verdict.confidence || (isNext && !leadsToList);
}

function overruled({ evidence, verdict }: Judged, marker: Marker): Judged {
  const hosts = marker.host ? [marker.host] : evidence.hosts.length > 0 ? evidence.hosts : [unknownTool()];
  return {
    evidence: { ...evidence, hosts },
    verdict: { ...verdict, confidence: marker.isQuestion ? "declared" : undefined },
    marker,
  };
}
