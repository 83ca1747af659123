import type { Strictness } from "../../model/question";
import type { Anchor } from "../passages";
import type { Candidate } from "./candidate";
import { BRANCH, ENDS_IN_COLON, OFFER, OPTIONS_LABEL, RECOMMENDED, SERIES_LABEL } from "./grammar";
import { fenceOf, type Line } from "./lines";
import type { Lead, Parts } from "./parts";

/** Some items, and what stands around them. */
export interface Evidence extends Candidate {
  /** The nearest first. */
  leads: readonly Lead[];
  parts: Parts;
  anchor: Anchor;
  /** How many blocks part them from the tool's name. Infinite if code, a heading or another question does. */
  distance: number;
}

/** Room for a question's header, its text and a label between the tool's name and the options. */
const NEAR = 3;
const ASKS = /\b(?:ask|choose|pick|select|confirm|options|choices|prompt)\b/i;
const CHOOSES = /\b(?:choose|pick|select)\b/i;
/** After the tool's name, nothing says that the list is for something else. */
const ONLY_A_COLON = /^[`*]*(?:\s+tool)?[`*]*(?:\s*\([^()]*\))?[*_]*:[*_]*$/;
const NOTHING_MORE = /^[^\p{L}\p{N}(]*(?:\([^()]*\)\W*)?$/u;
const SENTENCE_BREAK = /[.;]\s/;
const WITHOUT_TOOL = /\b(?:plain[- ]text|numbered list)\b/i;
const ENDS_RECOMMENDED = new RegExp(`\\s${RECOMMENDED.source}$`, "i");

/** Whether the items are a question's options, and how sure that is. */
export function weigh(evidence: Evidence): Strictness | undefined {
  if (isAskedWithoutTool(evidence)) return undefined;
  const { sign, distance, options } = evidence;
  if (sign === "label") return isLabelOfQuestion(evidence) ? "prose" : undefined;
  if (sign === "letters") return areLettersOfQuestion(evidence) ? "prose" : undefined;
  if (sign === "offer") return distance <= NEAR ? "bare-list" : undefined;
  return (options[0]?.line ? isListOfQuestion(evidence) : isAsideOfQuestion(evidence)) ? "bare-list" : undefined;
}

function isAskedWithoutTool({ leads, anchor, parts }: Evidence): boolean {
  const isOwn = (line: Line): boolean => line.leaf.start === anchor.start || line === parts.question?.line;
  return leads.slice(0, NEAR).some(({ line, text }) => !isOwn(line) && WITHOUT_TOOL.test(text.value));
}

function isLabelOfQuestion({ lead, parts: { question, header }, distance }: Evidence): boolean {
  // Inside a sentence, "options:" may be about anything.
  if (!lead || !OPTIONS_LABEL.test(lead.body.value)) return distance === 0 || (question ?? header)?.line === lead;
  // In a fence, it is as often a key of some other data.
  if (!question) return distance <= NEAR && !(fenceOf(lead) && /^[a-z]/.test(lead.body.value));
  return Number.isFinite(distance) || question.strength !== "quoted";
}

function areLettersOfQuestion({ options, lead, leads, parts, anchor, distance }: Evidence): boolean {
  const text = leads[0]?.text.value ?? "";
  const isAsked = lead?.leaf.start === anchor.start || lead === parts.question?.line || ASKS.test(text);
  const introducesOther = ENDS_IN_COLON.test(text) && !BRANCH.test(text);
  // A follow-up's letters may run on from those of the question before it.
  const startsWell = /[Aa1]/.test(options[0]?.letter?.value ?? "") || Number.isFinite(distance);
  if (!isAsked && (introducesOther || !startsWell)) return false;
  const isBranchOfOptions = OPTIONS_LABEL.test(lead?.parent?.body.value ?? "");
  return Number.isFinite(distance) || !!parts.question || isBranchOfOptions || OFFER.test(text);
}

/** A list with no label and no letters. */
function isListOfQuestion({ lead, options, leads, parts: { question }, anchor, distance }: Evidence): boolean {
  if (!lead) return false;
  const restAfter = (offset: number): string => lead.body.value.slice(offset - lead.body.start);
  if (question?.line === lead && NOTHING_MORE.test(restAfter(question.value.end)))
    return distance <= NEAR || question.strength === "labelled";
  if (/\bask:$/i.test(lead.body.value) && SERIES_LABEL.test(leads[1]?.text.value ?? "")) return true;
  if (distance <= NEAR && options.some(({ label }) => ENDS_RECOMMENDED.test(label?.value ?? ""))) return true;
  if (distance > 0 || !ONLY_A_COLON.test(restAfter(anchor.name.end))) return false;
  const marked = options.filter(({ mark }) => mark === "quote" || mark === "code");
  return marked.length * 2 > options.length || CHOOSES.test(lead.body.value.split(SENTENCE_BREAK).at(-1) ?? "");
}

/** `(Peas / Kale / Leeks)`, right after a question or in the sentence that names the tool. */
function isAsideOfQuestion({ lead, options, leads, parts: { question, header }, anchor, distance }: Evidence): boolean {
  const restAfter = (offset: number): string => leads[0]?.text.value.slice(offset - (lead?.body.start ?? 0)) ?? "";
  if (question && question.line === lead && /^\W*$/.test(restAfter(question.value.end)))
    return distance <= NEAR || header?.line === lead;
  const followsName = distance === 0 && anchor.name.end < (options[0]?.start ?? 0);
  return followsName && !SENTENCE_BREAK.test(restAfter(anchor.name.end));
}
