import { type Spelling, spellingOf } from "../../model/option-names";
import type { Span, Text } from "../../text/span";

// The wording of a branch. Whether it names an option, and of which question, is decided in branches.ts.

/** One letter, number or quoted text, or a list or range of them, with what the words around it say. */
export interface Phrase extends Span {
  kind: "mark" | "label";
  /** A range is spelt out. */
  values: Text[];
  /** One for each value that is a label. */
  spellings: Spelling[];
  /** The words that lead up to it. */
  lead: Span;
  /** It says what to do for an answer, as `If B:` and `- B →` do, and `Default to B` does not. */
  isCondition: boolean;
  /** It can only be about an answer, so it is a fault if no option fits. */
  isCertain: boolean;
  /** It follows the word "option". */
  saysOption: boolean;
  /** Only its place, at the start of an item, makes it a condition: `- **Kale**: net it`. */
  opensItem: boolean;
  isNegated: boolean;
}

const MARK = String.raw`(?:[A-Za-z]|\d{1,2})(?![\p{L}\p{N}_'’+#&%<=]|[.,:]\d|\.\p{L}|-\p{L}\p{L})`;
const QUOTED = String.raw`"[^"\n]{1,120}"|“[^”\n]{1,120}”|「[^」\n]{1,120}」|\x60[^\x60\n]{1,120}\x60|\*\*[^*"“\x60\n:]{1,120}:?\*\*|(?<!\w)'[^'\n]{1,120}'(?!\w)`;
const OPEN = String.raw`[[(*_"“\x60]{0,4}`;
const CLOSE = String.raw`[\])*_"”\x60]{0,4}`;
const AND = "(?:,? (?:or|and|nor) |, ?| ?[/、或] ?)";

const FIRST_MARK = new RegExp(String.raw`(?<![A-Za-z\d_$#&'’./\\<={-])${MARK}`, "gu");
const NEXT_MARK = new RegExp(`${CLOSE}(?:(?<to> ?[-–] ?| (?:to|through) )|${AND})${OPEN}(?<mark>${MARK})`, "uy");
const FIRST_LABEL = new RegExp(QUOTED, "g");
const NEXT_LABEL = new RegExp(`[*_]{0,2}${AND}(?<label>${QUOTED})`, "y");

const IF = "(?:if|when|unless|until|once|after|on)";
const PICKS = "(?:picks?|picked|cho+ses?|selects?|selected|answers?|answered|repl(?:y|ies|ied)|says?|said|wants?)";
const USER = "(?:(?:the )?user|they)(?: (?:has|have|explicitly|does not|doesn['’]t))?";
const ANSWER_IS = "(?:the |their )?(?:answer|choice|selection|reply)(?: is| was| ==?)";
const NOT = "(?<not>not |anything (?:but|other than|except) )?";
const OPTION = "(?<option>(?:options?|choices?) #?)?";
const ending = (pattern: string): RegExp => new RegExp(`${pattern}${OPEN}$`, "i");
/** "If", "When the user picks option", "If the answer is not". */
const CONDITION = ending(String.raw`(?:\b${IF} (?<picks>${USER} ${PICKS} |${ANSWER_IS} )?|如果|若)${NOT}${OPTION}`);
/** "For", "With option", at the start of a clause. */
const CASE = ending(String.raw`(?<=^|[.;:|#>*-] {0,3}|\*\*)(?:for|with) ${OPTION}`);
/** Words that a letter may follow without being part of a name, as it is in "Plan B". */
const MENTION = ending(
  String.raw`\b(?:${PICKS} |defaults?(?: to| is|:)? |recommend\w*[:*]* |(?:go with|prefer|offer|skip|omit|except|than|both|either|only|for|with|as) |(?=options? |choices? ))${OPTION}`,
);
const ITEM_START = ending(String.raw`^[ \t]*(?:(?:[-*+|]|\d+[.)]|#+) +)?${OPTION}`);
const BRACKET = /[[(]$/;

/** `:`, `→` or a comma, perhaps after a remark in brackets or "is selected". */
const THEN = new RegExp(
  String.raw`^${CLOSE}(?: \([^()\n]{1,60}\))?(?<chosen> (?:(?:is|was|are) )?(?:selected|chosen|picked)\b| ?[をが]選|の場合)?[*_]{0,2}(?<then> ?(?:[:：→|]|[-=]>|[—–] )|[,，]| then\b|\s*$)?`,
);
/** "A" as an article, "I" as a person, and "A/B testing". */
const IS_A_WORD =
  /^(?:[Aa] (?!(?:is|was|and|or|if|because|when|unless|for|over|with|as|by|only)\b)[\w"“`*[]|[Ii] |A\/B (?:test|exp|var))/;
const BARE_LABEL = new RegExp(
  String.raw`\b${IF} (?:${USER} ${PICKS} )?(?=(?<label>\p{L}[^\n:,→"“\x60*(]{0,60}?) ?(?:[:,→(]|[-=]>))`,
  "giu",
);
const WORDS_BEFORE = 60;
const WORDS_AFTER = 90;

/** Every phrase in a stretch of text that may name an option, in order. */
export function phrasesIn(whole: string, { start, end }: Span): Phrase[] {
  const text = whole.slice(0, end);
  const marks = [...scan(text, start, FIRST_MARK, marksAt)];
  const labels = [...scan(text, start, FIRST_LABEL, labelsAt), ...scan(text, start, BARE_LABEL, bareLabelAt)];
  return [...marks, ...labels].sort((a, b) => a.start - b.start);
}

type Reader = (text: string, match: RegExpExecArray) => Phrase | undefined;

function* scan(text: string, from: number, pattern: RegExp, read: Reader): Generator<Phrase> {
  pattern.lastIndex = from;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const phrase = read(text, match);
    if (!phrase) continue;
    pattern.lastIndex = Math.max(pattern.lastIndex, phrase.end + 1);
    yield phrase;
  }
}

function marksAt(text: string, { index: start, 0: first }: RegExpExecArray): Phrase | undefined {
  if (IS_A_WORD.test(text.slice(start, start + 12))) return undefined;
  let last: Text = { start, end: start + first.length, value: first };
  const values = [last];
  for (;;) {
    NEXT_MARK.lastIndex = last.end;
    const { to, mark } = NEXT_MARK.exec(text)?.groups ?? {};
    const next = { start: NEXT_MARK.lastIndex - (mark?.length ?? 0), end: NEXT_MARK.lastIndex, value: mark ?? "" };
    if (!mark || alphabetOf(mark) !== alphabetOf(first) || IS_A_WORD.test(text.slice(next.start, next.start + 12)))
      break;
    const between = to ? marksBetween(last.value, mark) : [];
    values.push(...between.map((value) => ({ start: last.start, end: next.end, value })), next);
    last = next;
  }
  return inContext(text, "mark", values, { start, end: last.end });
}

function labelsAt(text: string, { index: start, 0: first }: RegExpExecArray): Phrase | undefined {
  const inside = (quoted: string, end: number): Text => {
    const width = quoted.startsWith("**") ? 2 : 1;
    const value = quoted.slice(width, -width).replace(/(?<!\.)[,.:]$/, "");
    return { start: end - quoted.length + width, end: end - quoted.length + width + value.length, value };
  };
  let end = start + first.length;
  const values = [inside(first, end)];
  for (;;) {
    NEXT_LABEL.lastIndex = end;
    const label = NEXT_LABEL.exec(text)?.groups?.label;
    if (!label) break;
    end = NEXT_LABEL.lastIndex;
    values.push(inside(label, end));
  }
  const phrase = inContext(text, "label", values, { start, end: values.at(-1)?.end ?? end });
  // Bold and backticks mostly hold the names of files and variables.
  return (
    phrase && { ...phrase, start: values[0]?.start ?? start, isCertain: phrase.isCertain && /^["“「]/.test(first) }
  );
}

/** `If the user picks Skip:` */
function bareLabelAt(text: string, { index, 0: lead, groups }: RegExpExecArray): Phrase | undefined {
  const start = index + lead.length;
  const value = { start, end: start + (groups?.label?.length ?? 0), value: groups?.label ?? "" };
  const phrase = value.value.length > 1 ? inContext(text, "label", [value], value) : undefined;
  return phrase && { ...phrase, isCertain: false };
}

function inContext(text: string, kind: Phrase["kind"], values: Text[], { start, end }: Span): Phrase | undefined {
  const near = text.slice(Math.max(0, start - WORDS_BEFORE), start);
  const before = near.slice(near.lastIndexOf("\n") + 1);
  const after = text.slice(end, end + WORDS_AFTER).split(/[\r\n]/, 1)[0] ?? "";
  // A comma may stand inside the closing quote.
  const { chosen, then } = THEN.exec(after.replace(/^[」']|^\.(?=["”])/, ""))?.groups ?? {};
  const isClosed = chosen !== undefined || then !== undefined;
  const isFirst =
    chosen !== undefined || (before.length < WORDS_BEFORE && /[^\s,，]/.test(then ?? "") && !/then/.test(then ?? ""));
  const condition = CONDITION.exec(before);
  const opening = condition ?? (isClosed ? CASE.exec(before) : null) ?? (isFirst ? ITEM_START.exec(before) : null);
  const lead =
    opening ?? MENTION.exec(before) ?? (/^[A-Z][\])]/.test(text.slice(end - 1, end + 1)) ? BRACKET.exec(before) : null);
  if (!lead && !chosen) return undefined;
  const { picks, not, option } = lead?.groups ?? {};
  const isPlain = kind === "mark" && /^[A-Z]$/.test(values[0]?.value ?? "");
  // A number, a small letter or a quotation is ordinary text unless more points to an option.
  if (!isPlain && !option && !picks && !(opening && isClosed) && !chosen && !/default|recommend/i.test(lead?.[0] ?? ""))
    return undefined;
  const isIf = /^(?:if|when|如果|若)/i.test(condition?.[0] ?? "");
  return {
    start,
    end,
    kind,
    values,
    spellings: kind === "label" ? values.map(({ value }) => spellingOf(value)) : [],
    lead: { start: start - (lead?.[0].length ?? 0), end: start },
    isCondition: (opening !== null && (isClosed || picks !== undefined || isIf)) || chosen !== undefined,
    isCertain:
      picks !== undefined || (isClosed && (isIf || (isPlain && opening !== null && /^(?:for|on) /i.test(opening[0])))),
    opensItem: condition === null && chosen === undefined && opening !== null,
    saysOption: option !== undefined,
    isNegated: not !== undefined || /^unless|\bdoes(?: not|n['’]t)/i.test(lead?.[0] ?? ""),
  };
}

/** The first mark of its kind: `A`, `a` or `1`. */
export function alphabetOf(mark: string): string {
  return /\d/.test(mark) ? "1" : mark === mark.toLowerCase() ? "a" : "A";
}

/** The mark that comes `steps` after this one. */
export function markAfter(mark: string, steps = 1): string {
  return /\d/.test(mark) ? String(Number(mark) + steps) : String.fromCharCode(mark.charCodeAt(0) + steps);
}

export function stepsBetween(from: string, to: string): number {
  return /\d/.test(from) ? Number(to) - Number(from) : to.charCodeAt(0) - from.charCodeAt(0);
}

function marksBetween(from: string, to: string): string[] {
  return Array.from({ length: Math.max(0, stepsBetween(from, to) - 1) }, (_, index) => markAfter(from, index + 1));
}
