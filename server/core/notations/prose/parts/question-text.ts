import { fenceOf } from "../../../markdown/lines";
import { sentenceStart } from "../../../markdown/sentences";
import type { Value } from "../../../model/question";
import type { Source } from "../../../text/source";
import type { Text } from "../../../text/span";
import {
  anyOf,
  BRANCH,
  COLON,
  ENDS_IN_COLON,
  ENDS_IN_QUESTION_MARK,
  HEADER_LABEL,
  ignoringCase,
  LATE_FIELD,
  OPTIONS_LABEL,
  QUESTION_MARK,
  SERIES_LABEL,
  TAB_LABEL,
  TEXT_LABEL,
  TOOL,
} from "../grammar";
import type { Line } from "../lines";
import { after, asValue, cut, enclosed, endingOf, masked, QUOTED, unwrapped } from "../text";
import { words } from "../vocabulary";

/** A line that leads up to some options, cut off where they start. Lists of these have the nearest first. */
export interface Lead {
  line: Line;
  text: Text;
}

export interface QuestionText {
  value: Value;
  /** The line that it ends on. */
  line: Line;
  /**
   * What shows that it is the question.
   * - `label`: it follows `Question:`.
   * - `shown`: it is a block quote, a fence or a quotation, which the user reads whole.
   * - `asked`: it is a sentence that asks.
   * - `title`: it only names the question, as "Density" does in `Q2: Density`.
   */
  by: "label" | "shown" | "asked" | "title";
}

const { raw } = String;
const QUOTATION = new RegExp(QUOTED, "g");
const INLINE_LABEL = ignoringCase(words("question"), raw`(?:${COLON}|\s)(?=[*_]{0,2}["“「])`);
const HEADER_WORD = ignoringCase(words("header"), raw`(?:${COLON}|\s)(?=["“「\x60])`);
/** "Choose a crop:" asks as a question does. */
const OPENS_COMMAND = "(?:choose|pick|select) (?:an?|one|your) ";
const ENDS_COMMAND = raw`(?:選んで|選択して|教えて)ください|ですか|ますか|(?:선택해|골라)\s?주세요|[请請]选择.{0,20}`;
const COMMAND = ignoringCase(raw`^(?:please )?${OPENS_COMMAND}[\w ]{1,40}:$|(?:${ENDS_COMMAND})[:：。]?$`);
/** Far from a tool's name, a text without one of these asks nothing. */
export const MAY_ASK = ignoringCase(anyOf(QUESTION_MARK.source, OPENS_COMMAND, ENDS_COMMAND));
/** What opens the options in "Which crop? Options:" and "Which crop? (". */
const OPENS_OPTIONS = ignoringCase(raw`\s?(?:[*_]{0,2}${words("options")}${COLON}|[(（[—–→:：-]\s?)$`);
const OFFERS = ignoringCase(words("options", "choose"));
const NAMES_TOOL = ignoringCase(TOOL);
const CLAUSE_BREAK = /(?:[:：]|\s[—–→])[*_]{0,2}\s*(?=\S)/g;
/** A clause that speaks to the model. */
const LEADS_IN = ignoringCase(`${TOOL}|${words("ask", "question")}`);
const OPENS_QUESTION = /^[*_"“]*(?:which|what|who|where|why|how(?! to)|is|are|do(?! not)|does|should|would|can)\s/i;

/** The ways to find a question's text, the surest first. */
const FINDERS: [QuestionText["by"], (lead: Lead, leads: readonly Lead[], source: Source) => Text | undefined][] = [
  ["label", labelled],
  ["shown", shown],
  ["asked", ({ text }) => asked(text)],
  ["shown", quotedLine],
  ["title", title],
];

/** A question between the tool's name, which starts at `nameAt`, and the items comes before any label above that name. */
export function findText(leads: readonly Lead[], source: Source, nameAt: number): QuestionText | undefined {
  const below = leads.filter(({ text }) => text.end > nameAt);
  const text = below.length < leads.length ? surestIn(below, source) : undefined;
  return text && QUESTION_MARK.test(text.value.value) ? text : surestIn(leads, source);
}

function surestIn(leads: readonly Lead[], source: Source): QuestionText | undefined {
  const nearest = leads[0]?.line.index ?? 0;
  // A line inside an earlier item is about that item.
  const own = leads.filter(
    ({ line }) => !line.parent || line.parent.last.index >= nearest || TEXT_LABEL.test(line.body.value),
  );
  for (const [by, find] of FINDERS) {
    for (const lead of own) {
      const text = find(lead, leads, source);
      if (text?.value) return { value: asValue(text), line: lead.line, by };
    }
  }
  return undefined;
}

function labelled({ text }: Lead): Text | undefined {
  // In "**Ask: which crop?** Then wait", the bold says where the question ends.
  const bold = text.value.startsWith("**") ? enclosed(text)?.inside : undefined;
  const inBold = bold && after(bold, TEXT_LABEL);
  const rest = inBold?.value ? inBold : after(text, TEXT_LABEL);
  if (rest) return innermost(rest) ?? asked(rest) ?? cut(rest, 0, endingOf(rest.value, OPENS_OPTIONS));
  const numbered = after(text, SERIES_LABEL) ?? after(text, TAB_LABEL);
  const inline = numbered ? undefined : after(text, INLINE_LABEL);
  return numbered ? asked(numbered) : inline && innermost(inline);
}

/** All of a block quote or a fence down to this line. One that names the tool speaks to the model. */
function shown(lead: Lead, leads: readonly Lead[], source: Source): Text | undefined {
  const blockOf = ({ line }: Lead): object | undefined => fenceOf(line) ?? line.quote;
  const isField = ({ text }: Lead): boolean =>
    !text.value || [OPTIONS_LABEL, LATE_FIELD, /^\[!/].some((label) => label.test(text.value));
  const block = blockOf(lead);
  if (!block || isField(lead)) return undefined;
  const below = leads.slice(0, leads.indexOf(lead));
  const lines = leads.filter((each) => blockOf(each) === block);
  const isAdjacent = below.every(
    (each) =>
      isField(each) ||
      (blockOf(each) !== block && (ENDS_IN_COLON.test(each.text.value) || NAMES_TOOL.test(each.text.value))),
  );
  if (
    !isAdjacent ||
    lines.some(({ text }) => NAMES_TOOL.test(text.value)) ||
    (lead.line === leads[0]?.line && lead.text.end < lead.line.body.end)
  )
    return undefined;
  const own = lines.slice(lines.indexOf(lead));
  const end = own.findIndex(isField);
  const { line: top } = own[(end < 0 ? own.length : end) - 1] ?? lead;
  if (own.length === 1 && BRANCH.test(lead.text.value) && ENDS_IN_COLON.test(lead.text.value)) return undefined;
  const span = { start: top === lead.line ? top.body.start : top.start, end: lead.text.end };
  return unwrapped({ ...span, value: source.text.slice(span.start, span.end) });
}

/** The last quotation that asks something, or else a closing sentence that does. That sentence may hold the quotation. */
function asked(line: Text): Text | undefined {
  if (!QUESTION_MARK.test(line.value)) return COMMAND.test(line.value) ? closingSentence(line) : undefined;
  const text = cut(line, 0, endingOf(line.value, OPENS_OPTIONS));
  const [ending] = ENDS_IN_QUESTION_MARK.exec(text.value) ?? [];
  const whole = ending ? closingSentence(cut(text, 0, text.value.length - ending.length + 1)) : undefined;
  // The marks that closed after the question mark opened before the sentence.
  const sentence = whole && ending !== "?" ? (after(whole, /^[*_"“「`]+/) ?? whole) : whole;
  const quotation = [...text.value.matchAll(QUOTATION)].findLast(([quoted]) => QUESTION_MARK.test(quoted));
  if (!quotation) return sentence;
  const quoted = cut(text, quotation.index + 1, quotation.index + quotation[0].length - 1);
  const holdsIt = sentence && sentence.start < quoted.start - 1 && quoted.end + 1 < sentence.end;
  return holdsIt && QUESTION_MARK.test(masked(sentence)) ? sentence : quoted;
}

/** The last sentence, without a label or lead-in. In "Which is better: peas or kale?" the colon ends neither. */
function closingSentence(text: Text): Text {
  const mask = masked(text);
  const sentence = sentenceStart(mask);
  let start = sentence;
  for (const { index, 0: mark } of mask.slice(sentence).matchAll(CLAUSE_BREAK)) {
    const clause = text.value.slice(start, sentence + index);
    const next = sentence + index + mark.length;
    if (OPENS_QUESTION.test(clause)) break;
    if (LEADS_IN.test(clause) || !/^\p{Ll}/u.test(text.value.slice(next))) start = next;
  }
  return cut(text, start);
}

/** A line near the options that is all one quotation, or that ends in one after "ask". */
function quotedLine(lead: Lead, leads: readonly Lead[]): Text | undefined {
  const outer = leads.indexOf(lead) < 3 && !lead.line.marker ? enclosed(lead.text) : undefined;
  return outer?.wrap === "quote" && !outer.rest.value ? outer.inside : undefined;
}

/** "Density" in `**Q2: Density** (always ask)`, in `- Density: low | high`, or in the first cell of a row. */
function title(lead: Lead, leads: readonly Lead[]): Text | undefined {
  const { line, text } = lead;
  const outer = enclosed(text);
  const named = after(outer?.wrap === "bold" ? outer.inside : text, SERIES_LABEL);
  if (named) return named.value ? (innermost(named) ?? named) : outer && unwrapped(outer.rest);
  const isOwnLine =
    line === leads[0]?.line &&
    text.end < line.body.end &&
    (line.row ? text.start === line.row.cells[0]?.start : !!line.marker);
  const name =
    isOwnLine &&
    !LEADS_IN.test(text.value) &&
    /^[*_]{0,2}([^:：*]{2,60}?)[*_]{0,2}[:：]?[*_]{0,2}(?:\s\()?$/d.exec(masked(text))?.indices?.[1];
  return name && !OFFERS.test(text.value) ? cut(text, ...name) : undefined;
}

export function findHeader({ text }: Lead): Text | undefined {
  const labelled = after(text, HEADER_LABEL);
  if (labelled) return innermost(labelled) ?? labelled;
  const rest = after(text, TAB_LABEL) ?? after(text, HEADER_WORD);
  return rest && enclosed(rest)?.inside;
}

/** What a text's opening quotes enclose, or what any marks around all of it do. */
function innermost(text: Text): Text | undefined {
  const outer = enclosed(text);
  if (outer?.wrap === "quote") return outer.inside;
  const inside = unwrapped(text);
  return inside === text ? undefined : inside;
}
