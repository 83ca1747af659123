import type { Value } from "../../model/question";
import type { Text } from "../../text/span";
import {
  CHOICES,
  COLON,
  ENDS_IN_COLON,
  ENDS_IN_QUESTION_MARK,
  FIELD,
  HEADER_LABEL,
  HEADER_WORD,
  ignoringCase,
  LATE_FIELD,
  OPENING_QUOTE,
  QUESTION_MARK,
  QUOTED,
  SERIES_LABEL,
  TAB_LABEL,
  TEXT_LABEL,
  TOOL,
} from "./grammar";
import { fenceOf, isItem, type Line } from "./lines";
import { multiSelectIn } from "./multi-select";
import { closingSentence } from "./sentence";
import { after, asValue, cut, enclosed, masked, unwrapped } from "./text";

/** A part of a question, and the line that gives it. */
export interface Part {
  value: Value;
  line: Line;
  /** What shows that it is one: a label, a question mark, or only that it is a quotation. */
  strength: "labelled" | "asked" | "quoted";
}

export type Parts = Partial<Record<"question" | "header" | "multiSelect", Part>>;

/** A line that leads up to some options, cut off where they start. */
export interface Lead {
  line: Line;
  text: Text;
}

const QUOTATION = new RegExp(QUOTED, "g");
/** "Choose a crop:" asks as a question does. */
const COMMAND = /^(?:choose|pick|select) (?:an?|one|your) [\w ]{1,40}:$/i;
/** What opens the options in "Which crop? Options:" and "Which crop? (". */
const OPENING_AFTER_QUESTION = ignoringCase(String.raw`(?<=[?？][*_]{0,2})\s+(?:[*_]{0,2}${CHOICES}${COLON}|\()$`);
const QUOTE_MARK = new RegExp(OPENING_QUOTE);
/** A field of the question, a table's row or the mark of an alert. */
const NO_SENTENCE = [LATE_FIELD, SERIES_LABEL, /^\||^\[!/];
const NAMES_TOOL = new RegExp(TOOL);
/** A quotation further up is more likely a notice than the question. */
const QUOTATION_REACH = 3;

/** What the lines around some options say about their question. The nearest lead comes first. */
export function readParts(leads: readonly Lead[], lateFields: readonly Line[]): Parts {
  const all = [...leads, ...lateFields.map((line) => ({ line, text: line.body }))];
  return {
    question:
      findPart(leads, "labelled", labelledText) ??
      findPart(
        leads.filter((lead) => isInScope(lead, leads)),
        "asked",
        (lead) => askedText(lead, leads),
      ) ??
      findPart(leads.slice(0, QUOTATION_REACH), "quoted", quotedText) ??
      findPart(leads, "labelled", seriesTitle),
    header: findPart(all, "labelled", header),
    multiSelect: findPart(all, "labelled", ({ text }) => multiSelectIn(text)),
  };
}

/** A line inside an earlier item is about that item. */
function isInScope({ line }: Lead, [nearest]: readonly Lead[]): boolean {
  return !line.parent || !nearest || line.parent.last.index >= nearest.line.index;
}

function findPart(
  leads: readonly Lead[],
  strength: Part["strength"],
  read: (lead: Lead) => Text | undefined,
): Part | undefined {
  for (const lead of leads) {
    const text = read(lead);
    if (text?.value) return { value: asValue(text), line: lead.line, strength };
  }
  return undefined;
}

function labelledText({ text }: Lead): Text | undefined {
  const labelled = after(text, TEXT_LABEL);
  if (labelled) return innermost(labelled);
  const rest = after(text, SERIES_LABEL) ?? after(text, TAB_LABEL);
  return rest && questionIn(rest);
}

/** In a fence or a block quote the user reads the whole line, not only the sentence that asks. */
function askedText(lead: Lead, leads: readonly Lead[]): Text | undefined {
  const { line, text } = lead;
  const question = questionIn(text);
  const isShown = (line.isQuoted || fenceOf(line)) && !FIELD.test(text.value) && !QUOTE_MARK.test(text.value);
  return question && isShown && question.end === text.end ? withQuoteAbove(lead, leads) : question;
}

/** A quoted line with the plain lines of its quote above it. A quote that holds the tool's name speaks to the model. */
function withQuoteAbove(lead: Lead, leads: readonly Lead[]): Text {
  if (!lead.line.isQuoted || leads.some(({ line, text }) => line.isQuoted && NAMES_TOOL.test(text.value)))
    return lead.text;
  let whole = lead.text;
  for (const { line, text } of leads.slice(leads.indexOf(lead) + 1)) {
    const isInQuote = line.isQuoted && line.parent === lead.line.parent;
    if (!isInQuote || line.kind !== "text" || isItem(line) || NO_SENTENCE.some((mark) => mark.test(text.value))) break;
    whole = { ...whole, start: text.start, value: `${text.value} ${whole.value}` };
  }
  return whole;
}

/** The last quotation that asks something, or else a closing sentence that does. That sentence may hold the quotation. */
function questionIn(line: Text): Text | undefined {
  const text = cut(line, 0, OPENING_AFTER_QUESTION.exec(line.value)?.index);
  const sentence = askingSentence(text);
  const quotation = [...text.value.matchAll(QUOTATION)].findLast(([quoted]) => QUESTION_MARK.test(quoted));
  if (!quotation) return sentence;
  const quoted = cut(text, quotation.index + 1, quotation.index + quotation[0].length - 1);
  const holdsIt = sentence && sentence.start < quoted.start - 1 && quoted.end + 1 < sentence.end;
  return holdsIt && QUESTION_MARK.test(masked(sentence)) ? sentence : quoted;
}

function askingSentence(text: Text): Text | undefined {
  if (COMMAND.test(text.value)) return text;
  const [ending] = ENDS_IN_QUESTION_MARK.exec(text.value) ?? [];
  if (!ending) return undefined;
  const asked = cut(text, 0, text.value.length - ending.length + 1);
  const sentence = closingSentence(asked);
  // The marks that closed after the question mark opened before the sentence.
  return ending.length > 1 ? (after(sentence, /^[*_"“]+/) ?? sentence) : sentence;
}

/** A line that is all one quotation, in quotes or as a block. */
function quotedText({ line, text }: Lead): Text | undefined {
  const outer = enclosed(text);
  if (outer?.mark === "quote" && !outer.rest.value) return outer.inside;
  const isLabel = FIELD.test(text.value) || ENDS_IN_COLON.test(text.value);
  return line.isQuoted && !line.marker && !isLabel ? unwrapped(text) : undefined;
}

/** "Density" in `**Q2: Density** (always ask)`. */
function seriesTitle({ text }: Lead): Text | undefined {
  const outer = enclosed(text);
  const title = after(outer?.mark === "bold" ? outer.inside : text, SERIES_LABEL);
  return title?.value ? innermost(title) : title && outer && innermost(outer.rest);
}

function header({ text }: Lead): Text | undefined {
  const labelled = after(text, HEADER_LABEL);
  if (labelled) return innermost(labelled);
  const rest = after(text, TAB_LABEL) ?? after(text, HEADER_WORD);
  return rest && enclosed(rest)?.inside;
}

function innermost(text: Text): Text {
  const outer = enclosed(text);
  return outer?.mark === "quote" ? outer.inside : unwrapped(text);
}
