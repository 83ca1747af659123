import type { Verdict, WorksOn } from "../../protocol/works-on";
import { LOAD_FAULTS, type LoadFault } from "../hosts/loading";
import { allOf, CLAUDE_AI, CLAUDE_CODE, TARGET_IDS, TARGETS, type Target } from "../hosts/targets";
import { WIDGET } from "../hosts/widget";
import { check, type Diagnostic } from "../lint/check";
import { describeOutcome, describeUnknown, fateOn } from "../lint/loading";
import type { Surroundings } from "../lint/rule";
import { uploadRefused } from "../lint/rules/file/upload-refused";
import {
  type Ask,
  asksIn,
  fallbackAmong,
  hasTool,
  type Obstacle,
  obstacleTo,
  toolOf,
} from "../lint/rules/hosts/asking";
import { mainOf, targetsOf } from "../lint/targets";
import { frontmatterField } from "../markdown/frontmatter";
import type { Document } from "../model/document";
import type { Encoding } from "../model/file";
import type { Placement } from "../model/placement";
import type { QuestionSet } from "../model/question";
import type { Place } from "../model/skill";
import { type Span, spanAt } from "../text/span";

/** A verdict that points into any of the skill's files. */
interface Judgement extends Pick<Verdict, "answer" | "reason"> {
  place?: Place;
}

/** What the verdicts on asking rest on, whichever the host. */
interface Asking {
  asks: Ask[];
  obstacle: Obstacle | undefined;
  fallback: Place | undefined;
  sets: QuestionSet[];
  /** The sets that their own host rejects, each with its first error. */
  rejected: Map<QuestionSet, Place & { message: string }>;
}

const ANSWERS = { skipped: "no", unknown: "unknown", misread: "caveat", "as-meant": "yes" } as const;

/** What each host does with the skill that a file belongs to. Levels and ignore comments change nothing for a host. */
export function worksOn(document: Document, surroundings: Surroundings, savedAs?: Encoding): WorksOn[] | undefined {
  const main = mainOf(document, surroundings);
  if (main.role !== "skill") return undefined;
  const findingsIn = (file: Document): Diagnostic[] =>
    check({ ...file, suppressions: [] }, { ...surroundings, levels: {}, targets: TARGET_IDS });
  const isSavedOtherwise = savedAs && main === document;
  const findings = findingsIn(isSavedOtherwise ? { ...main, file: { ...main.file, encoding: savedAs } } : main);
  const files = [...new Set([main, ...(surroundings.skill?.sides ?? []), document])];
  const asking = askingIn(files, main, (file) => (file === main ? findings : findingsIn(file)));
  const { hosts, origin } = targetsOf(document, surroundings);
  const toVerdict = ({ answer, reason, place }: Judgement): Verdict => ({
    answer,
    reason,
    range: place?.document.source.rangeOf(place.span),
    uri: place && place.document !== document ? place.document.file.uri : undefined,
  });
  const unread: Judgement | undefined =
    main.tooLarge || main.file.encoding === "unknown"
      ? { answer: "unknown", reason: "The file was not read." }
      : undefined;
  return TARGETS.map((host) => {
    const loads = (main.tooLarge && unread) || loadsOn(host, main, findings, surroundings.placement);
    const ifLoaded = unread ?? asksOn(host, asking);
    const asks = ifLoaded && ifLoaded.answer !== "no" && loads.answer === "no" ? loads : ifLoaded;
    return {
      id: host.id,
      name: host.name,
      target: hosts.includes(host) ? origin : undefined,
      loads: toVerdict(loads),
      asks: asks && toVerdict(asks),
    };
  });
}

function loadsOn(host: Target, main: Document, findings: readonly Diagnostic[], placement: Placement = {}): Judgement {
  const spans = new Map<LoadFault, Span>(
    findings.flatMap(({ loadFaults = [], span }) => loadFaults.map((fault) => [fault, span] as const)),
  );
  const { frontmatter } = main;
  // An upload is one skill's folder, wherever that lay.
  if (placement.nesting && frontmatter && host !== CLAUDE_AI)
    spans.set(placement.nesting, frontmatterField(frontmatter, "name")?.value ?? frontmatter.opening);
  const fate = fateOn(host, [...spans.keys()]);
  const refusal = host === CLAUDE_AI && findings.find(({ rule }) => rule === uploadRefused.id);
  if (refusal && fate?.effect !== "skipped")
    return { answer: "no", reason: firstSentence(refusal.message), place: { document: main, span: refusal.span } };

  const folders = allOf(host.folders);
  const isAway =
    placement.dotFolder && folders.length > 0 && !folders.includes(placement.dotFolder) && placement.home !== host;
  if (isAway && (!fate || fate.effect === "as-meant"))
    return {
      answer: "caveat",
      reason: `${host.name} does not look in ${placement.dotFolder}: copy or link the skill into ${folders[0]}/skills.`,
    };
  if (!fate)
    return {
      answer: "yes",
      reason: host.faults.run ? undefined : `This rests on published rules: ${host.name} was not run.`,
    };
  const span = spans.get(fate.fault);
  const what = fate.outcome ? `${describeOutcome([host], fate.outcome)}.` : describeUnknown([host]);
  return {
    answer: ANSWERS[fate.effect],
    reason: `${LOAD_FAULTS[fate.fault]}. ${what}`,
    place: span && { document: main, span },
  };
}

function askingIn(files: readonly Document[], main: Document, findingsIn: (file: Document) => Diagnostic[]): Asking {
  const asks = files.flatMap(asksIn);
  const rejected: Asking["rejected"] = new Map();
  for (const document of files.filter(({ asked }) => asked.length > 0)) {
    for (const { severity, span, message } of findingsIn(document)) {
      const set = severity === "error" && spanAt(document.asked, span.start);
      if (set && !rejected.has(set)) rejected.set(set, { document, span, message });
    }
  }
  const sets = files.flatMap(({ asked }) => asked);
  const isAsking = asks.length > 0;
  return {
    asks,
    sets,
    rejected,
    obstacle: isAsking ? obstacleTo(asks, main) : undefined,
    fallback: isAsking ? fallbackAmong(files) : undefined,
  };
}

function asksOn(host: Target, { asks, obstacle, fallback, sets, rejected }: Asking): Judgement | undefined {
  const own = asks.find((ask) => hasTool(host, ask.host));
  const ask = own ?? asks[0];
  if (!ask) return undefined;
  if (obstacle && host === CLAUDE_CODE) return { answer: "no", reason: `${obstacle.effect}.`, place: obstacle };
  if (!own) {
    const lack = `${host.name} has no ${toolOf(ask.host)}`;
    return fallback
      ? { answer: "caveat", reason: `${lack}, so the skill's fallback applies.`, place: fallback }
      : { answer: "no", reason: `${lack}, and the skill does not say what to do then.`, place: ask };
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
    return fallback
      ? { answer: "yes", reason: `${limit}; in its other modes the skill's fallback applies.`, place: fallback }
      : { answer: "caveat", reason: `${limit}.`, place: own };
  }
  return own.host === WIDGET
    ? { answer: "yes", reason: `The ${WIDGET.name} must be installed there as well.`, place: own }
    : { answer: "yes" };
}

/** A finding's first sentence says what is wrong. */
function firstSentence(message: string): string {
  return message.split(/(?<=\.) (?=[A-Z])/, 1)[0] ?? message;
}
