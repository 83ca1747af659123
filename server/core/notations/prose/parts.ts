import { turnsOffNext } from "../../markdown/negation";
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
  MULTI_SELECT,
  OFF,
  OPENING_QUOTE,
  QUESTION_MARK,
  QUOTED,
  SERIES_LABEL,
  TAB_LABEL,
  TEXT_LABEL,
} from "./grammar";
import { fenceOf, type Line } from "./lines";
import { closingSentence } from "./sentence";
import { after, asValue, cut, enclosed, unwrapped } from "./text";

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
const IS_OFF = ignoringCase(String.raw`\b${OFF}$`);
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
        askedText,
      ) ??
      findPart(leads.slice(0, QUOTATION_REACH), "quoted", quotedText) ??
      findPart(leads, "labelled", seriesTitle),
    header: findPart(all, "labelled", header),
    multiSelect: findPart(all, "labelled", multiSelect),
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
function askedText({ line, text }: Lead): Text | undefined {
  const question = questionIn(text);
  const isShown = (line.isQuoted || fenceOf(line)) && !FIELD.test(text.value) && !QUOTE_MARK.test(text.value);
  return question && isShown && question.end === text.end ? text : question;
}

/** The last quotation that asks something, or else a closing sentence that does. */
function questionIn(line: Text): Text | undefined {
  const text = cut(line, 0, OPENING_AFTER_QUESTION.exec(line.value)?.index);
  const quotation = [...text.value.matchAll(QUOTATION)].findLast(([quoted]) => QUESTION_MARK.test(quoted));
  if (quotation) return cut(text, quotation.index + 1, quotation.index + quotation[0].length - 1);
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

function multiSelect({ text }: Lead): Text | undefined {
  const match = MULTI_SELECT.exec(text.value);
  if (!match) return undefined;
  const isOff = IS_OFF.test(match[0]) || turnsOffNext(text.value.slice(0, match.index));
  return { ...cut(text, match.index, match.index + match[0].length), value: String(!isOff) };
}

function innermost(text: Text): Text {
  const outer = enclosed(text);
  return outer?.mark === "quote" ? outer.inside : unwrapped(text);
}
