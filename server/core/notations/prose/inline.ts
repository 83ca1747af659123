import type { Text } from "../../text/span";
import type { Candidate } from "./candidate";
import { isGenerated } from "./counts";
import {
  anyOf,
  CLOSING_QUOTE,
  COLON,
  NO_ABBREVIATION,
  OPENER,
  OPTIONS_LABEL,
  OPTIONS_WORD,
  PROGRAM_FLAG,
  QUESTION_MARK,
  TOOL,
} from "./grammar";
import type { Line } from "./lines";
import { areInOrder, type ProseOption, readOption } from "./option";
import { after, cut, masked } from "./text";

const CONJUNCTION = String.raw`(?:[,;]\s+(?:(?:or|and)\s+)?|\s(?:or|and|\+)\s+)`;
const SLASH = /\s+[/·]\s+|\s*\|\s*/g;
/** A comma parts two items only where the next one has marks of its own. */
const BEFORE_MARK = new RegExp(`(?:${CONJUNCTION}|(?<=${CLOSING_QUOTE}|\`)[,/])(?=${OPENER})|(?<='),\\s*(?=')`, "g");
/** What follows the last item in `"Peas" or "Kale", and default to "Peas"`. */
const NEXT_CLAUSE = new RegExp(String.raw`(?<=\s(?:or|and)\s${OPENER}x+\W),\s(?:and|but)\s\p{Ll}.*`, "su");
const CAPITAL_LETTER = String.raw`(?:\*\*)?(?:\(?[A-Z]\)|\[[A-Z]\])`;
const SMALL_LETTER = String.raw`\(?[a-z]\)`;
const FIRST_LETTER = /(?<=^|\s)(?:\*\*)?(?:\(?A\)|\[A\])|^\(?a\)/;
/** Elsewhere in a line, small letters number the parts of a sentence. */
const SMALL_AFTER_QUESTION = /(?<=\?["”*_]{0,3}\s)\(?a\)/;
const BETWEEN_LETTERED = String.raw`(?:${CONJUNCTION}|\s[/|·]\s+|\s+)`;
const BEFORE_CAPITAL = new RegExp(`${BETWEEN_LETTERED}(?=${CAPITAL_LETTER})`, "g");
const BEFORE_SMALL = new RegExp(`${BETWEEN_LETTERED}(?=${SMALL_LETTER})`, "g");
const SENTENCE_END = new RegExp(String.raw`${NO_ABBREVIATION}(?<!\.)\.(?:\s|$)|[,;]\s(?:and\s)?then\s`);
/** Where options may start with no label: after a question in quotes, or a colon. */
const HANDOVER = new RegExp(String.raw`(?:${CLOSING_QUOTE}|[:?])[\s—–-]+(?=${OPENER})`, "g");
/** Where options with no letters may start: after the tool's name, "offer:" or a question in quotes. */
const OFFERED = new RegExp(
  anyOf(String.raw`(?:${TOOL}\)?(?: to ask)?|\b[Oo]ffer)${COLON}`, String.raw`\?${CLOSING_QUOTE}[\s—–-]+`),
  "g",
);
/** With no marks around it, a longer item is more likely half a sentence. */
const SHORT_LABEL = /^(?:\S+\s+){0,3}\S+$/;
/** Most lines have none of this, and need no closer look. */
const MAY_HOLD_OPTIONS = /[Oo]ptions|[Cc]hoices|B[)\]]|\bb\)|\s\/\s|["”`], ["“`]/;
/** "If [A]: … If [B]: …" only refers to options. */
const BEFORE_BRANCH = /\b(?:if|when|on|option|(?:pick|select|choose|chose|answer)(?:s|ed)?)\s$/i;
/** How many places on a line are tried as the start of its options. */
const MOST_STARTS = 3;
const IN_BRACKETS = /\(x+\)/g;
const TO_BE_MADE = /^(?:list|generate|derive|build|the|from|based on)\b/i;

/** The options that are written on this line, if it may hold any. */
export function inlineAt(line: Line): Candidate | undefined {
  const { body } = line;
  if (body.value.startsWith("|")) return undefined;
  const candidate = (sign: Candidate["sign"], options: ProseOption[]): Candidate | undefined =>
    options[0] && { sign, start: options[0].start, readOptions: () => options, lead: line, last: line };

  const labelled = after(body, OPTIONS_LABEL);
  if (labelled) return candidate("label", optionsAfterLabel(labelled));
  if (!MAY_HOLD_OPTIONS.test(body.value)) return undefined;
  const mask = masked(body);
  const word = OPTIONS_WORD.exec(mask);
  if (word) return candidate("label", optionsAfterLabel(cut(body, word.index + word[0].length)));
  return (
    candidate("letters", letteredIn(body, mask)) ??
    candidate("offer", offeredIn(body)) ??
    candidate("position", bracketedIn(body, mask))
  );
}

function optionsAfterLabel(text: Text): ProseOption[] {
  if (!text.value || PROGRAM_FLAG.test(text.value)) return [];
  const options = optionsIn(withoutBrackets(text));
  if (options.length > 0 || !(TO_BE_MADE.test(text.value) || isGenerated(text.value))) return options;
  return [{ ...readOption(text), label: undefined, description: undefined, notes: [text], isCertain: false }];
}

/** `["Yes", "No"]` */
function withoutBrackets(text: Text): Text {
  return /^\[x+\]$/.test(masked(text)) ? cut(text, 1, text.value.length - 1) : text;
}

/** Two or more items, up to the end of the sentence. */
function optionsIn(text: Text): ProseOption[] {
  const mask = masked(text);
  const beforeLetter = /^\(?a/.test(text.value) ? BEFORE_SMALL : BEFORE_CAPITAL;
  const lettered = text.value.search(FIRST_LETTER) === 0 ? split(text, withLetters(text, mask), beforeLetter) : [];
  if (lettered.length > 1) return lettered;
  const sentence = mask.slice(0, SENTENCE_END.exec(mask)?.index);
  const slashed = split(text, sentence, SLASH);
  const marked = /^["“`*[']/.test(mask) ? split(text, sentence.replace(NEXT_CLAUSE, ""), BEFORE_MARK) : [];
  // Between items in marks, a slash with no mark after it is in a description.
  const options = marked.length > 1 && (slashed.length < 2 || !slashed[1]?.wrap) ? marked : slashed;
  return options.length > 1 ? options : [];
}

/** Masking hides the letter in `(A)` and `[A]`. */
function withLetters({ value }: Text, mask: string): string {
  return mask.replace(/[([]x[)\]]/g, (group, at: number) => value.slice(at, at + group.length));
}

function split(text: Text, mask: string, separator: RegExp): ProseOption[] {
  const items: Text[] = [];
  let from = 0;
  for (const { index, 0: match } of mask.matchAll(separator)) {
    items.push(cut(text, from, index));
    from = index + match.length;
  }
  items.push(cut(text, from, from + (SENTENCE_END.exec(mask.slice(from))?.index ?? mask.length - from)));
  return items.filter(({ value }) => value).map((item) => readOption(item));
}

function letteredIn(body: Text, mask: string): ProseOption[] {
  const starts = [
    withLetters(body, mask).search(FIRST_LETTER),
    body.value.search(SMALL_AFTER_QUESTION),
    ...[...mask.matchAll(HANDOVER)].slice(0, MOST_STARTS).map(({ index, 0: match }) => index + match.length),
  ];
  const found = starts
    .filter((start) => start >= 0 && !BEFORE_BRANCH.test(body.value.slice(0, start)))
    .map((start) => optionsIn(cut(body, start)));
  return found.find((options) => options[0]?.letter?.value.toUpperCase() === "A" && areInOrder(options)) ?? [];
}

function offeredIn(body: Text): ProseOption[] {
  const isLabel = ({ wrap, whole }: ProseOption): boolean =>
    !QUESTION_MARK.test(whole.value) && (!!wrap || SHORT_LABEL.test(whole.value));
  const found = [...body.value.matchAll(OFFERED)]
    .slice(0, MOST_STARTS)
    .map(({ index, 0: match }) => optionsIn(cut(body, index + match.length)));
  return found.find((options) => options.length > 0 && options.every(isLabel)) ?? [];
}

/** `(Peas / Kale / Leeks)`. Two items in brackets are as often an aside, unless a question comes right before them. */
function bracketedIn(body: Text, mask: string): ProseOption[] {
  for (const { index, 0: group } of mask.matchAll(IN_BRACKETS)) {
    const inside = cut(body, index + 1, index + group.length - 1);
    if (!inside.value.includes(" / ") || /^e\.g\.|:/.test(masked(inside))) continue;
    const options = split(inside, masked(inside), SLASH);
    if (options.length > 2 || /\?\W{0,4}$/.test(body.value.slice(0, index))) return options.length > 1 ? options : [];
  }
  return [];
}
