import type { Value } from "../../model/question";
import type { Text } from "../../text/span";
import {
  ENDS_IN_QUESTION_MARK,
  HEADER_LABEL,
  MULTI_SELECT,
  QUOTED,
  SERIES_LABEL,
  TAB_LABEL,
  TEXT_LABEL,
} from "./grammar";
import type { Line } from "./lines";
import { after, asValue, cut, enclosed, unwrapped } from "./text";

/** A part of a question, and the line that gives it. */
export interface Part {
  value: Value;
  line: Line;
  /** A label says what it is. */
  isLabelled?: boolean;
}

export type Parts = Partial<Record<"question" | "header" | "multiSelect", Part>>;

/** A line that leads up to some options, cut off where they start. */
export interface Lead {
  line: Line;
  text: Text;
}

const QUOTATION = new RegExp(QUOTED, "g");
const LAST_SENTENCE = /^.*(?:[.!:]|\s[—–→])[*_]{0,2}\s+(?=\S)/s;

/** What the lines around some options say about their question. The nearest lead comes first. */
export function readParts(leads: readonly Lead[], lateFields: readonly Line[]): Parts {
  const all = [...leads, ...lateFields.map((line) => ({ line, text: line.body }))];
  const find = (
    among: readonly Lead[],
    read: (lead: Lead) => Text | undefined,
    isLabelled = false,
  ): Part | undefined => {
    for (const lead of among) {
      const text = read(lead);
      if (text?.value) return { value: asValue(text), line: lead.line, isLabelled };
    }
    return undefined;
  };
  return {
    question:
      find(leads, labelledText, true) ??
      find(leads, askedText) ??
      find(leads.slice(0, 3), quotedText) ??
      find(leads, seriesTitle, true),
    header: find(all, header, true),
    multiSelect: all.map(multiSelect).find((part) => part !== undefined),
  };
}

function labelledText({ text }: Lead): Text | undefined {
  const rest = after(text, TEXT_LABEL);
  if (rest) return innermost(rest);
  return SERIES_LABEL.test(text.value) || TAB_LABEL.test(text.value)
    ? questionIn(after(text, SERIES_LABEL) ?? text)
    : undefined;
}

function askedText({ text }: Lead): Text | undefined {
  return questionIn(text);
}

/** The last quotation that asks something, or else a closing sentence that does. */
function questionIn(text: Text): Text | undefined {
  const quotation = [...text.value.matchAll(QUOTATION)].findLast(([quoted]) => /[?？؟]/.test(quoted));
  if (quotation) return cut(text, quotation.index + 1, quotation.index + quotation[0].length - 1);
  if (!ENDS_IN_QUESTION_MARK.test(text.value)) return undefined;
  const whole = unwrapped(text);
  const sentence = unwrapped(after(whole, LAST_SENTENCE) ?? whole);
  return sentence.value.endsWith("**") && !sentence.value.startsWith("**")
    ? cut(sentence, 0, sentence.value.length - 2)
    : sentence;
}

/** A line that is all one quotation, in quotes or as a block. */
function quotedText({ line, text }: Lead): Text | undefined {
  const outer = enclosed(text);
  if (outer?.mark === "quote" && !outer.rest.value) return outer.inside;
  return line.isQuoted && !line.marker && !/^\W*(?:options|recommend)/i.test(text.value) ? unwrapped(text) : undefined;
}

/** "Density" in `**Q2: Density** (always ask)`. */
function seriesTitle({ text }: Lead): Text | undefined {
  const outer = enclosed(text);
  const title = after(outer?.mark === "bold" ? outer.inside : text, SERIES_LABEL);
  return title?.value ? innermost(title) : title && outer && innermost(outer.rest);
}

function header({ text }: Lead): Text | undefined {
  const rest = after(text, TAB_LABEL) ?? after(text, HEADER_LABEL);
  if (!rest) return undefined;
  return enclosed(rest)?.inside ?? (text.value.search(HEADER_LABEL) === 0 ? rest : undefined);
}

function multiSelect({ line, text }: Lead): Part | undefined {
  const match = MULTI_SELECT.exec(text.value);
  if (!match) return undefined;
  const isOff = /\b(?:false|no|off)$/i.test(match[0]) || /\b(?:not|no)\W+$/i.test(text.value.slice(0, match.index));
  return {
    line,
    value: { ...cut(text, match.index, match.index + match[0].length), value: String(!isOff), form: "unquoted" },
  };
}

function innermost(text: Text): Text {
  const outer = enclosed(text);
  return outer?.mark === "quote" ? outer.inside : unwrapped(text);
}
