import { plural } from "../../../protocol/wording";
import type { Mend } from "../../../protocol/works-on";
import { allOf, CLAUDE_CODE, hasTool, type Target } from "../../hosts/targets";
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
import { hostsOf, type Question, type QuestionSet } from "../../model/question";
import { type AskedSet, type FileSpan, filesOf, inLoadOrder, type Skill } from "../../model/skill";
import { spanAt } from "../../text/span";
import { fold, quoted } from "../../text/words";
import { firstSentence, type Judgement } from "./judgement";

const WITH_OWN_TOOL: Mend[] = ["convert", "port"];

/** What the verdicts on asking rest on, whichever the host. */
interface Asking {
  asks: Ask[];
  obstacle: Obstacle | undefined;
  fallback: Fallback | undefined;
  /** In the order in which the skill asks them. */
  sets: AskedSet[];
  /** The sets that their own host rejects, each with its first error. */
  rejected: Map<QuestionSet, FileSpan & { message: string }>;
}

export function askingIn(skill: Skill, findingsIn: (file: Document) => Diagnostic[]): Asking {
  const [{ main }, files] = [skill, filesOf(skill)];
  const asks = files.flatMap(asksIn);
  const rejected: Asking["rejected"] = new Map();
  for (const document of files.filter(({ asked }) => asked.length > 0)) {
    for (const { rule, severity, span, message } of findingsIn(document)) {
      const set = severity === "error" && rule !== questionToolUnavailable.id && spanAt(document.asked, span.start);
      if (set && !rejected.has(set)) rejected.set(set, { document, span, message });
    }
  }
  const sets = inLoadOrder(skill);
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
export function asksOn(host: Target, asking: Asking): Judgement | undefined {
  const { asks, obstacle, fallback } = asking;
  const own = asks.find((ask) => hasTool(host, ask.host));
  const ask = own ?? asks[0];
  if (obstacle && host === CLAUDE_CODE) return { answer: "no", reason: `${obstacle.effect}.`, place: obstacle };
  if (!ask) return undefined;
  if (!own) {
    const lack = `${host.name} has no ${toolOf(ask.host)}`;
    if (fallback?.outcome === "goes-without")
      return { answer: "no", reason: `${lack}, and then ${notAsked(fallback)}`, place: fallback, mends: WITH_OWN_TOOL };
    return fallback
      ? { answer: "caveat", reason: `${lack}, so the skill's fallback applies.`, place: fallback, mends: WITH_OWN_TOOL }
      : {
          answer: "no",
          reason: `${lack}, and the skill has no fallback.`,
          place: ask,
          mends: ["fallback", ...WITH_OWN_TOOL],
        };
  }
  if (obstacle && allOf(host.keys).includes(obstacle.setting.key)) {
    const reason = `${host.name} reads "${obstacle.setting.key}", and whether the skill can then ask is not known.`;
    return { answer: "unknown", reason, place: obstacle };
  }
  const shortfall = shortfallOn(host, asking);
  if (shortfall) return shortfall;
  if (own.host.onlyIn) {
    const limit = `${host.name} has ${own.host.tool} in ${own.host.onlyIn} only`;
    if (fallback?.outcome === "goes-without")
      return { answer: "caveat", reason: `${limit}, and in its other modes ${notAsked(fallback)}`, place: fallback };
    return fallback?.outcome === "asks"
      ? { answer: "yes", reason: `${limit}; in its other modes the skill's fallback applies.`, place: fallback }
      : { answer: "caveat", reason: `${limit}.`, place: own, mends: ["fallback"] };
  }
  return own.host.via
    ? { answer: "yes", reason: `The ${own.host.name} must be installed there as well.`, place: own }
    : { answer: "yes" };
}

/** Where some questions do not reach the user on a host that has one of the skill's tools: how many, and the first. */
function shortfallOn(host: Target, { sets, rejected, fallback }: Asking): Judgement | undefined {
  const canCall = (set: QuestionSet): boolean => hostsOf(set).some((tool) => hasTool(host, tool));
  const own = sets.filter(({ set }) => canCall(set));
  const wording = ({ text }: Question): string => fold(text?.value ?? "");
  // A skill may write one question once for each host.
  const ownWordings = new Set(own.flatMap(({ set }) => set.questions.map(wording)).filter(Boolean));
  const counted = sets.flatMap(({ document, set }) => {
    const isSpare = (question: Question): boolean => set.confidence === "likely" || ownWordings.has(wording(question));
    const count = canCall(set)
      ? Math.max(1, set.questions.length)
      : set.questions.filter((each) => !isSpare(each)).length;
    return count > 0 ? { document, set, count } : [];
  });
  const lost = counted.filter(({ set }) => !canCall(set) || rejected.has(set));
  const [first] = lost;
  if (!first) return undefined;
  const errors = own.flatMap(({ set }) => rejected.get(set) ?? []);
  const [error] = errors;
  if (error && (errors.length === own.length || own.some(({ set }) => set.host.asksOnce && rejected.has(set))))
    return { answer: "no", reason: firstSentence(error.message), place: error };

  const sum = (some: typeof counted): number => some.reduce((total, { count }) => total + count, 0);
  const share = `${sum(lost)} of ${plural(sum(counted), "question")} cannot be asked as written.`;
  const { document, set } = first;
  const rejection = canCall(set) && rejected.get(set);
  if (rejection) return { answer: "caveat", reason: `${share} ${firstSentence(rejection.message)}`, place: rejection };
  const text = set.questions.find((question) => !ownWordings.has(wording(question)))?.text?.value;
  const which = text ? ` for ${quoted(text)}` : "";
  const outcome = fallback?.outcome === "asks" ? ", so the skill's fallback applies" : "";
  const reason = `${share} ${host.name} has no ${toolOf(set.host)}${which}${outcome}.`;
  return { answer: "caveat", reason, place: { document, span: set.name }, mends: WITH_OWN_TOOL };
}

function notAsked({ document, span }: Fallback): string {
  const sentence = document.source
    .slice(span)
    .replace(/\s+/g, " ")
    .replace(/[.\s]$/, "");
  return `the user is not asked: "${sentence}."`;
}
