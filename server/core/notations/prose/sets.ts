import { fenceOf } from "../../markdown/lines";
import type { Menu } from "../../model/document";
import type { QuestionSet } from "../../model/question";
import { BRANCH, SERIES_LABEL } from "./grammar";
import type { Line } from "./lines";
import { placesOf } from "./parts/multi-select";
import { isProseSet, type ProseSet, questionOf } from "./question";
import type { Judged } from "./read";
import { type Naming, type Scope, sharedCallAt } from "./scope";
import type { SignalId } from "./signals";
import { THRESHOLDS } from "./verdict";

const MARKS_OF_A_MENU: SignalId[] = ["lettered", "small-letters", "numbered", "called-options", "more-answers"];

/** A set for each question that was read. */
export function setsOf(
  judged: readonly Judged[],
  lines: readonly Line[],
  naming: Naming,
  scope: Scope | undefined,
): ProseSet[] {
  const sets: ProseSet[] = [];
  for (const each of judged) {
    const set = setOf(each, lines, naming, scope, sets.at(-1)?.end ?? 0);
    if (set) sets.push(set);
  }
  return sets;
}

/** It starts at the tool's name, unless that stands before `earliest`, in the set before. */
function setOf(
  { evidence, verdict }: Judged,
  lines: readonly Line[],
  naming: Naming,
  scope: Scope | undefined,
  earliest: number,
): ProseSet | undefined {
  const [host, ...alternatives] = evidence.hosts;
  if (!host || !verdict.confidence) return undefined;
  const { leads, anchor, first, text } = evidence;
  const name = evidence.name && evidence.name.start >= earliest ? evidence.name : undefined;
  const question = questionOf(evidence, lines);
  const labels = leads.filter(
    (lead) =>
      lead.line.leaf.start !== anchor?.start && [SERIES_LABEL, BRANCH].some((label) => label.test(lead.text.value)),
  );
  const label = labels.map((lead) => lead.text.value.replace(text?.value.value ?? "", "")).join(" ");
  const { start, end } = name ?? leads.find(({ line }) => line.start === question.start)?.line ?? first;
  return {
    start: Math.min(start, question.start),
    end: question.end,
    host,
    alternatives,
    sharedCall: sharedCallAt(naming, scope, evidence.start, label),
    strictness: "loose",
    confidence: verdict.confidence,
    notation: "prose",
    name: { start, end, value: host.tool },
    questions: [question],
    comments: [],
    isOpenEnded: false,
    isDamaged: false,
    isClosed: true,
  };
}

/** A list that would be a question with any tool in scope, and that a question stands over. */
export function menuOf({ evidence, verdict, marker }: Judged): Menu | undefined {
  const { reach, shape, first, text, leads } = evidence;
  const has = (id: SignalId): boolean => verdict.signals.includes(id);
  const isClear = verdict.score >= THRESHOLDS.menu && has("under-question") && MARKS_OF_A_MENU.some(has);
  if (!isClear || marker || reach !== "nowhere" || shape !== "list" || !text) return undefined;
  const line = leads.find((lead) => lead.line.start <= text.value.start)?.line ?? text.line;
  const block = line.quote ?? fenceOf(line);
  const isItem = !block && !!line.marker;
  const { start } = block ?? (isItem ? line.body : line.leaf);
  return { start: first.start, end: first.end, question: { start, end: text.value.end }, isItem };
}

/** Makes one set of neighbours in prose that share a call. */
export function joinCalls(sets: readonly QuestionSet[]): QuestionSet[] {
  const calls: QuestionSet[][] = [];
  for (const set of sets) {
    const call = calls.at(-1);
    const first = call?.[0];
    const isAlike = first && isProseSet(first) && isProseSet(set) && first.confidence === set.confidence;
    if (isAlike && set.sharedCall && first.sharedCall?.start === set.sharedCall.start) call.push(set);
    else calls.push([set]);
  }
  return calls.map((call) => (call.length > 1 ? joined(call as ProseSet[]) : (call[0] as QuestionSet)));
}

/** A call's lead-in is read with its first question, but what it says on multi-select may be for any of them. */
function joined(call: readonly ProseSet[]): ProseSet {
  const written = call.flatMap(({ questions }) => questions);
  const { leadIn, values: { multiSelect: shared } = {} } = written[0] ?? {};
  const places = shared && leadIn && placesOf(shared, leadIn, written.length);
  const questions = written.map((question, place) => {
    if (!places || (place > 0 && question.values.multiSelect)) return question;
    return { ...question, values: { ...question.values, multiSelect: places.includes(place) ? shared : undefined } };
  });
  return { ...(call[0] as ProseSet), end: call.at(-1)?.end ?? 0, questions };
}
