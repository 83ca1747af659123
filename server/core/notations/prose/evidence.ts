import type { Strictness } from "../../model/question";
import type { Anchor } from "../passages";
import { BRANCH, ENDS_IN_COLON, OFFER, OPTIONS_LABEL, SERIES_LABEL, WITHOUT_TOOL } from "./grammar";
import { fenceOf, type Line } from "./lines";
import type { Candidate } from "./lists";
import type { Lead, Parts } from "./parts";

/** What stands around some items. */
export interface Evidence {
  candidate: Candidate;
  leads: readonly Lead[];
  parts: Parts;
  anchor: Anchor;
  /** How many lines part them from the tool's name. Infinite if another question or a heading does. */
  distance: number;
}

/** The tool's name, with room for a sentence or a label between it and the options. */
const NEAR = 3;
const ASKS = /\b(?:ask|choose|pick|select|confirm|options|choices|prompt)\b/i;
/** After the tool's name, nothing that says what the list is for. */
const NAME_THEN_COLON = /^[`*]*(?:\s+tool)?[`*]*(?:\s*\([^()]*\))?[*_]*:[*_]*$/;

/** Whether the items are a question's options, and how sure that is. */
export function weigh(evidence: Evidence): Strictness | undefined {
  const { candidate, leads, anchor } = evidence;
  const isTyped = leads
    .slice(0, NEAR)
    .some(({ line, text }) => !isIn(anchor, line) && !isPart(evidence, line) && WITHOUT_TOOL.test(text.value));
  if (isTyped) return undefined;
  if (candidate.sign === "label") return isLabelOfQuestion(evidence) ? "prose" : undefined;
  if (candidate.sign === "letters") return areLettersOfQuestion(evidence) ? "prose" : undefined;
  const isRead = candidate.sign === "offer" ? evidence.distance <= NEAR : followsQuestion(evidence);
  return isRead ? "bare-list" : undefined;
}

function isLabelOfQuestion({ candidate: { lead, options }, parts, distance }: Evidence): boolean {
  // In a fence it is as often a key of some other data.
  if (lead && fenceOf(lead) && !parts.question && !options[0]?.letter) return false;
  // Inside a sentence, "options:" may be about anything.
  if (lead && !OPTIONS_LABEL.test(lead.body.value))
    return distance === 0 || (parts.question ?? parts.header)?.line === lead;
  return (
    distance <= NEAR ||
    (!!parts.question &&
      (parts.question.isLabelled || Number.isFinite(distance) || /[?？]/.test(parts.question.value.value)))
  );
}

function areLettersOfQuestion(evidence: Evidence): boolean {
  const { candidate, leads, parts, anchor, distance } = evidence;
  const [{ line, text } = { line: undefined, text: { value: "" } }] = leads;
  const isAsked =
    !!line && (isIn(anchor, line) || isPart(evidence, line) || ASKS.test(text.value) || OFFER.test(text.value));
  if (
    !isAsked &&
    (!/^a$/i.test(candidate.options[0]?.letter?.value ?? "") ||
      (ENDS_IN_COLON.test(text.value) && !BRANCH.test(text.value)))
  )
    return false;
  const isBranchOfOptions = !!line?.parent && OPTIONS_LABEL.test(line.parent.body.value);
  return Number.isFinite(distance) || !!parts.question || isBranchOfOptions || OFFER.test(text.value);
}

function followsQuestion({ candidate: { lead, options, last }, leads, parts, anchor, distance }: Evidence): boolean {
  if (!lead) return false;
  const { question } = parts;
  if (!options[0]?.line)
    return isIn(anchor, lead)
      ? anchor.name.end < (options[0]?.start ?? 0)
      : (question?.line === lead && distance <= NEAR) || (!!parts.header && parts.header.line === lead);
  if (question?.line === lead) {
    const endsLine = /^\W*(?:\([^()]*\)\W*)?$/.test(lead.body.value.slice(question.value.end - lead.body.start));
    return endsLine && (distance <= NEAR || !!question.isLabelled || (!!fenceOf(lead) && Number.isFinite(distance)));
  }
  if (/\b(?:ask|select [\w ]+|choose [\w ]+):$/i.test(lead.body.value))
    return (distance <= NEAR && !!fenceOf(last)) || SERIES_LABEL.test(leads[1]?.text.value ?? "");
  const followsName =
    isIn(anchor, lead) &&
    anchor.name.start >= lead.start &&
    NAME_THEN_COLON.test(lead.body.value.slice(anchor.name.end - lead.body.start));
  const marked = options.filter(({ mark }) => mark === "quote" || mark === "code");
  return followsName && marked.length * 2 > options.length;
}

function isPart({ parts }: Evidence, line: Line): boolean {
  return Object.values(parts).some((part) => part?.line === line);
}

export function isIn(anchor: Anchor, line: Line): boolean {
  return (
    line.start < anchor.end &&
    anchor.start < line.end &&
    (line.leaf.kind !== "fence" || (line.start <= anchor.name.start && anchor.name.start < line.end))
  );
}
