import { labelsCounterExample } from "../../markdown/negation";
import type { Confidence } from "../../model/question";
import type { Anchor } from "../passages";
import type { Candidate } from "./candidate";
import {
  BRANCH,
  ENDS_IN_COLON,
  FIELD,
  NO_ABBREVIATION,
  OFFER,
  OPENING_QUOTE,
  OPTIONS_LABEL,
  QUESTION_MARK,
  RECOMMENDED,
  REMARK,
  SERIES_LABEL,
} from "./grammar";
import { fenceOf, type Line } from "./lines";
import type { ProseOption } from "./option";
import type { Lead, Parts } from "./parts";

/** What stands around some items. */
export interface Setting extends Candidate {
  /** The nearest first. */
  leads: readonly Lead[];
  parts: Parts;
  anchor: Anchor;
  /** How many blocks part them from the tool's name. Infinite if code, a heading or another question does. */
  distance: number;
}

export interface Evidence extends Setting {
  options: ProseOption[];
}

/** Room for a question's header, its text and a label between the tool's name and the options. */
const NEAR = 3;
const ASKS = /\b(?:ask|choose|pick|select|confirm|options|choices|prompt)\b/i;
const CHOOSES = /\b(?:choose|pick|select)\b/i;
const MENTIONS_OPTIONS = /\b(?:offer|present)\b.*\b(?:options|choices)\b/i;
/** A sentence that hands over to steps, conditions or facts, whatever else it says. */
const INTRODUCES_OTHER =
  /^\W*before\b.*:\W*$|\b(?:steps|structure|rules|order|when|if|(?:gather|collect|do)(?: the following)?)\W*:\W*$/i;
/** After the tool's name, nothing says that the list is for something else. */
const ONLY_A_COLON = /^[`*]{0,4}(?:\s+tool)?[`*]{0,4}(?:\s*\([^()]*\))?[*_]*:[*_]*$/;
const NOTHING_MORE = /^[^\p{L}\p{N}(]*(?:\([^()]*\)\W*)?$/u;
const SENTENCE_BREAK = new RegExp(String.raw`(?:${NO_ABBREVIATION}\.|;)[*_]{0,2}\s(?![^()]*\))`);
const WITHOUT_TOOL = /\b(?:plain[- ]text|numbered list)\b/i;
const ENDS_IN_QUOTE = new RegExp(`${OPENING_QUOTE}$`);
const ENDS_RECOMMENDED = new RegExp(`\\s${RECOMMENDED.source}$`, "i");

/** Whether the setting alone shows that the items are no options. */
export function isRuledOutBy(setting: Setting): boolean {
  return isStray(setting) || isAskedWithoutTool(setting) || isCounterExample(setting);
}

/**
 * Whether the items are a question's options, and how sure that is. A tool's name somewhere above is never enough:
 * they have to follow a question, or a sentence that hands over to them.
 */
export function weigh(evidence: Evidence): Confidence | undefined {
  const { sign, distance, options } = evidence;
  if (sign === "label") return weighLabel(evidence);
  if (sign === "letters") return areLettersOfQuestion(evidence) ? "sure" : undefined;
  if (sign === "offer") return distance <= NEAR ? "likely" : undefined;
  return (options[0]?.line ? isListOfQuestion(evidence) : isAsideOfQuestion(evidence)) ? "likely" : undefined;
}

/** Items with no mark of options, far from the tool's name and under no question. */
function isStray(setting: Setting): boolean {
  const { sign, distance, lead, parts } = setting;
  return sign === "position" && distance > NEAR && parts.question?.line !== lead && !isAskedInSeries(setting);
}

/** "Question 2", and then a line that ends in "ask:". */
function isAskedInSeries({ lead, leads }: Setting): boolean {
  return /\bask:$/i.test(lead?.body.value ?? "") && SERIES_LABEL.test(leads[1]?.text.value ?? "");
}

function isAskedWithoutTool({ leads, anchor, parts }: Setting): boolean {
  const isOwn = (line: Line): boolean => line.leaf.start === anchor.start || line === parts.question?.line;
  return leads.slice(0, NEAR).some(({ line, text }) => !isOwn(line) && WITHOUT_TOOL.test(text.value));
}

/** Whether "Wrong:" or the like stands over the question. */
function isCounterExample({ leads, parts: { question } }: Setting): boolean {
  const above = leads.findIndex(({ line }) => line === question?.line) + 1;
  return leads.slice(0, above + 2).some(({ text }) => labelsCounterExample(text.value));
}

/** The words after the tool's name on its line, by sentence. None unless that line leads up to the items. */
function sentencesAfterName({ leads, anchor: { name } }: Evidence): string[] {
  const text = leads.at(-1)?.text;
  const holdsName = text && text.start <= name.start && name.end <= text.end;
  return holdsName ? text.value.slice(name.end - text.start).split(SENTENCE_BREAK) : [];
}

/** Whether the sentence with the tool's name has a colon, or says that it offers something. */
function toolHandsOver(evidence: Evidence): boolean {
  const sentences = sentencesAfterName(evidence);
  return /[:：]/.test(sentences[0] ?? "") || /\b(?:options|choices|choose)\b/i.test(sentences.join(" "));
}

/** Whether a question stands above the items, with no paragraph of other matter between. */
function followsQuestion({ leads, parts: { question } }: Evidence): boolean {
  if (!question || question.strength === "labelled") return !!question;
  const between = leads.filter(({ line }) => line.index > question.line.index && line.leaf !== question.line.leaf);
  return between.every(
    ({ line, text }) =>
      line.marker || line.isQuoted || [FIELD, OPTIONS_LABEL, BRANCH].some((label) => label.test(text.value)),
  );
}

function lastSentence({ leads }: Evidence): string {
  return leads[0]?.text.value.split(SENTENCE_BREAK).at(-1) ?? "";
}

function weighLabel(evidence: Evidence): Confidence | undefined {
  const { lead, parts, distance } = evidence;
  const { question, header } = parts;
  // Inside a sentence, "options:" may be about anything.
  if (!lead || !OPTIONS_LABEL.test(lead.body.value)) {
    if ((question ?? header)?.line === lead || (distance === 0 && sentencesAfterName(evidence).length < 2))
      return "sure";
    const sentence = lastSentence(evidence);
    return distance === 0 && (OPTIONS_LABEL.test(sentence) || OFFER.test(sentence)) ? "sure" : undefined;
  }
  if (question && Number.isFinite(distance)) return "sure";
  if (question) return question.strength !== "quoted" && followsQuestion(evidence) ? "sure" : undefined;
  // In small letters, it is as often a key of some other data.
  const isKey = /^[a-z]/.test(lead.body.value) && (!!fenceOf(lead) || !toolHandsOver(evidence));
  if (distance > NEAR || isKey) return undefined;
  return header || toolHandsOver(evidence) || ASKS.test(evidence.leads.at(-1)?.text.value ?? "") ? "sure" : "likely";
}

function areLettersOfQuestion(evidence: Evidence): boolean {
  const { options, lead, parts, anchor, distance } = evidence;
  const sentence = lastSentence(evidence);
  const letter = options[0]?.letter?.value ?? "";
  // Only a follow-up's letters run on from those of the question before it.
  if (!/[Aa1]/.test(letter) && !toolHandsOver(evidence)) return false;
  if (lead && lead === parts.question?.line) return true;
  if (INTRODUCES_OTHER.test(sentence)) return false;
  const isAsked = followsQuestion(evidence) || toolHandsOver(evidence);
  const namesTool = distance === 0 && sentencesAfterName(evidence).length < 2;
  if (namesTool || OFFER.test(sentence)) return true;
  if (ASKS.test(sentence)) return isAsked || Number.isFinite(distance);
  if (!ENDS_IN_COLON.test(sentence))
    return isAsked || distance === 0 || anchor.start > evidence.last.end || (distance <= NEAR && !!lead?.isQuoted);
  // Small letters under "If approved:" number steps.
  const isBranch = BRANCH.test(sentence) && !/[a-z]/.test(letter);
  return isBranch && (isAsked || OPTIONS_LABEL.test(lead?.parent?.body.value ?? ""));
}

/** A list with no label and no letters. */
function isListOfQuestion(evidence: Evidence): boolean {
  const { lead, options, parts, distance } = evidence;
  const { question } = parts;
  if (!lead || options.some(({ line }) => REMARK.test(line?.body.value ?? ""))) return false;
  if (question?.line === lead && NOTHING_MORE.test(lead.body.value.slice(question.value.end - lead.body.start))) {
    // Under "Describe the bed.", plain items say what to tell.
    const isQuotation = ENDS_IN_QUOTE.test(lead.body.value.slice(0, question.value.start - lead.body.start));
    const isOpenPrompt = isQuotation && !QUESTION_MARK.test(question.value.value) && !options.some(({ wrap }) => wrap);
    return !isOpenPrompt && (distance <= NEAR || question.strength === "labelled");
  }
  if (isAskedInSeries(evidence)) return true;
  if (distance <= NEAR && options.some(({ label }) => ENDS_RECOMMENDED.test(label?.value ?? ""))) return true;
  if (distance > 0 || !ONLY_A_COLON.test(sentencesAfterName(evidence).join(". "))) return false;
  const marked = options.filter(({ wrap }) => wrap === "quote" || wrap === "code");
  const isOffered = MENTIONS_OPTIONS.test(lead.body.value) && options.every(({ wrap }) => wrap);
  return marked.length * 2 > options.length || isOffered || CHOOSES.test(lastSentence(evidence));
}

/** `(Peas / Kale / Leeks)`, right after a question or in the sentence that names the tool. */
function isAsideOfQuestion(evidence: Evidence): boolean {
  const { lead, leads, parts, distance } = evidence;
  const { question, header } = parts;
  if (
    lead &&
    question?.line === lead &&
    /^\W*$/.test(leads[0]?.text.value.slice(question.value.end - lead.body.start) ?? "")
  )
    return distance <= NEAR || header?.line === lead;
  return distance === 0 && sentencesAfterName(evidence).length === 1;
}
