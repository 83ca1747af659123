import { allOf, CLAUDE_CODE, hasTool, type Target } from "../../hosts/targets";
import { WIDGET } from "../../hosts/widget";
import type { Diagnostic } from "../../lint/check";
import {
  type Ask,
  asksIn,
  fallbackAmong,
  forkedWaitIn,
  type Obstacle,
  obstacleTo,
  toolOf,
} from "../../lint/rules/hosts/asking";
import type { Fallback } from "../../lint/rules/hosts/find-fallback";
import { questionToolUnavailable } from "../../lint/rules/hosts/question-tool-unavailable";
import type { Document } from "../../model/document";
import type { QuestionSet } from "../../model/question";
import type { Place } from "../../model/skill";
import { spanAt } from "../../text/span";
import { firstSentence, type Judgement } from "./judgement";

/** What the verdicts on asking rest on, whichever the host. */
interface Asking {
  asks: Ask[];
  obstacle: Obstacle | undefined;
  fallback: Fallback | undefined;
  sets: QuestionSet[];
  /** The sets that their own host rejects, each with its first error. */
  rejected: Map<QuestionSet, Place & { message: string }>;
}

export function askingIn(
  files: readonly Document[],
  main: Document,
  findingsIn: (file: Document) => Diagnostic[],
): Asking {
  const asks = files.flatMap(asksIn);
  const rejected: Asking["rejected"] = new Map();
  for (const document of files.filter(({ asked }) => asked.length > 0)) {
    for (const { rule, severity, span, message } of findingsIn(document)) {
      const set = severity === "error" && rule !== questionToolUnavailable.id && spanAt(document.asked, span.start);
      if (set && !rejected.has(set)) rejected.set(set, { document, span, message });
    }
  }
  const sets = files.flatMap(({ asked }) => asked);
  const isAsking = asks.length > 0;
  return {
    asks,
    sets,
    rejected,
    obstacle: isAsking ? obstacleTo(asks, main) : forkedWaitIn(main)?.obstacle,
    fallback: isAsking ? fallbackAmong(files) : undefined,
  };
}

/** Whether the skill's questions reach the user on a host that has loaded it. Undefined if it asks nothing. */
export function asksOn(host: Target, { asks, obstacle, fallback, sets, rejected }: Asking): Judgement | undefined {
  const own = asks.find((ask) => hasTool(host, ask.host));
  const ask = own ?? asks[0];
  if (obstacle && host === CLAUDE_CODE) return { answer: "no", reason: `${obstacle.effect}.`, place: obstacle };
  if (!ask) return undefined;
  if (!own) {
    const lack = `${host.name} has no ${toolOf(ask.host)}`;
    if (fallback?.outcome === "goes-without")
      return { answer: "no", reason: `${lack}, and then ${notAsked(fallback)}`, place: fallback };
    return fallback
      ? { answer: "caveat", reason: `${lack}, so the skill's fallback applies.`, place: fallback }
      : { answer: "no", reason: `${lack}, and the skill has no fallback.`, place: ask };
  }
  if (obstacle && allOf(host.keys).includes(obstacle.setting.key)) {
    const reason = `${host.name} reads "${obstacle.setting.key}", and whether the skill can then ask is not known.`;
    return { answer: "unknown", reason, place: obstacle };
  }
  const ownSets = sets.filter((set) => hasTool(host, set.host));
  const errors = ownSets.flatMap((set) => rejected.get(set) ?? []);
  const [error] = errors;
  if (error) {
    const isAll = errors.length === ownSets.length || own.host === WIDGET;
    return { answer: isAll ? "no" : "caveat", reason: firstSentence(error.message), place: error };
  }
  if (own.host.onlyIn) {
    const limit = `${host.name} has ${own.host.tool} in ${own.host.onlyIn} only`;
    if (fallback?.outcome === "goes-without")
      return { answer: "caveat", reason: `${limit}, and in its other modes ${notAsked(fallback)}`, place: fallback };
    return fallback?.outcome === "asks"
      ? { answer: "yes", reason: `${limit}; in its other modes the skill's fallback applies.`, place: fallback }
      : { answer: "caveat", reason: `${limit}.`, place: own };
  }
  return own.host === WIDGET
    ? { answer: "yes", reason: `The ${WIDGET.name} must be installed there as well.`, place: own }
    : { answer: "yes" };
}

function notAsked({ document, span }: Fallback): string {
  const sentence = document.source
    .slice(span)
    .replace(/\s+/g, " ")
    .replace(/[.\s]$/, "");
  return `the user is not asked: "${sentence}."`;
}
