import { sentenceEnd } from "../../../markdown/sentences";
import type { Text } from "../../../text/span";
import { ARROW, ASIDE, anyOf, CLOSING_QUOTE, COLON, ignoringCase, OPENER, OPTIONS_LABEL, TOOL } from "../grammar";
import type { Line } from "../lines";
import { readOption } from "../parts/option";
import { cut, enclosed, endingOf, masked } from "../text";
import { words } from "../vocabulary";
import type { Candidate } from "./candidate";

const { raw } = String;
const OR = raw`\s?${words("or")}\s?`;
const SLASH = /\s[/·]\s|(?<=[）」])\/\s?|\s?[|｜／]\s?/g;
const COMMA = new RegExp(raw`[,，、](?:${OR})?|\sor\s(?=[^,]*$)`, "g");
/** Between two items in marks of their own, anything that joins will do, and so will nothing. */
const BEFORE_MARKED = new RegExp(
  raw`(?:\s?[,;/|·，、／](?:${OR})?|\s\+\s|(?<=[\s)）」』])${OR}|(?<=[」』]))\s{0,40}(?=${OPENER})`,
  "g",
);
/** What may follow an item's marks: an aside, and then a description or what to do. */
const TAIL = new RegExp(raw`^${ASIDE}(?:\s?(?:[—–:：]|-{1,2}\s|${ARROW}).*)?`, "s");
/** Right after a colon it may be a later one, as in a follow-up that goes on from its question. */
const LETTER =
  /(?<=^|[\s,:;：、（(])(?:\*\*)?(\(?)([Aa1]|(?<=[:：][\s*(]{1,6})[D-Z])\)|(?<=^|\s)(?:\*\*)?(\[)([A1]|(?<=[:：][\s*]{1,5}\[)[D-Z])\]|(?<=^|[:：?？]\W{0,3}\s)(1)\.(?=\s)/g;
const LAST_JOINER = new RegExp(raw`(?:[\s,;/|·、]|\s${words("or")}\s){1,8}$`);
/** After these, the sentence has gone on to something else: `"Peas" or "Kale", and then sow`. */
const NEXT_CLAUSE =
  /[,;]\s(?:and\s)?then\s|,\s(?:and|but)\s\p{Ll}(?<=\sor\s[^,]{1,200},[^,]{6})|\n(?<![,/|·、]\s{1,4})\s*\p{Lu}[^\s,/|]*\s[^\n,/|]+(?:\n|$|,\s\p{Ll})/u;

const AFTER_LABEL = ignoringCase(raw`${words("options")}(?:${COLON}|\s(?=${OPENER}|\())[([]?`);
/** Where plain items may start: after a colon, a question, a dash or an arrow. */
const HANDOVER = new RegExp(
  raw`(?:[:：?？][*_]{0,3}|${CLOSING_QUOTE}|\s[—–]|${ARROW})(?:\s{0,4}${ARROW})?[\s—–-]{0,4}(?=\S)`,
  "g",
);
const FIRST_MARKED = new RegExp(raw`(?<![\w"”\x60*'」』])(?=${OPENER})`, "g");
const NO_START = new RegExp(`^(?:[/|·]|${ARROW})`);
/** "AskUserQuestion:", "AskUserQuestion with" */
const AFTER_TOOL = ignoringCase(TOOL, anyOf(COLON, raw`${ASIDE}\s(?:with|for)\s`, raw`\s?で\s`));
const BY_SLASHES = "[A-Za-z]{1,12}(?:/[A-Za-z]{1,12}){1,7}";
const BY_COMMAS = raw`[A-Z][\w -]{0,24}(?:,\s{1,12}[A-Z][\w -]{0,24}){1,7}`;
const FEW_WORDS = raw`[\p{L}\p{N}-]{1,20}(?: (?!を)[\p{L}\p{N}-]{1,20}){0,2}`;
const BY_SPACED_SLASHES = `${FEW_WORDS}(?: / ${FEW_WORDS}){1,7}`;
const SHORT_RUN = new RegExp(raw`^${anyOf(BY_SLASHES, BY_SPACED_SLASHES)}(?=$|[.,;)](?:\s|$)| [を→(—])`, "u");
const TIGHT = new RegExp(raw`(?:[?？]["”*]{0,3}|${TOOL})\s{0,12}[(（[](${BY_SLASHES}|${BY_COMMAS})[)）\]]`, "d");
const GROUP = /[(（"“「`[]x{3,}[)）"”」`\]]/g;
/** A line with none of this holds no run, whatever else it says. */
const ANY_SEPARATOR = new RegExp(
  anyOf(
    raw`\s[/·]\s|[）」]\/|[|｜／、]|[Bb2][)\]]|\s2\.\s|\/[a-z]{1,12}[)）\]]|[?？]\W{1,15}[([]|[?？][([]|["”\x60*'」』)](?:[,;/，]|\s${words("or")}\s|[「『])`,
    words("options"),
    TOOL,
    ", or ",
  ),
  "i",
);
/** How many places on a line are tried as the start of each kind of run. */
const MOST_STARTS = 4;

/** The runs of items on a line, such as `Peas / Kale` or `"Yes" or "No"`. They may overlap. */
export function runsOn(line: Line): Candidate[] {
  const cells = line.row?.cells ?? [line.body];
  return cells.flatMap((cell, index) => {
    const column = line.row?.head?.[index]?.value;
    const earlier = cells.slice(0, index).reverse();
    const runs = runsIn(cell, OPTIONS_LABEL.test(column ?? ""), 0);
    return [...new Map(runs.map((items) => [items[0]?.start, items] as const).reverse()).values()]
      .reverse()
      .map((items): Candidate => {
        const [start = 0, end = 0] = [items[0]?.start, items.at(-1)?.end];
        const hasLetters = items.every((item) => readOption(item, { hasLetters: true }).mark);
        const options = items.map((item) => readOption(item, { hasLetters }));
        const before = [cut(cell, 0, start - cell.start), ...earlier];
        return { shape: "run", start, end, options, first: line, last: line, before, column };
      });
  });
}

/** The best reading from each start comes first. */
function runsIn(text: Text, isLabelled: boolean, depth: number): Text[][] {
  if (!isLabelled && !ANY_SEPARATOR.test(text.value)) return [];
  const mask = masked(text);
  const label = isLabelled ? 0 : endOfMatch(AFTER_LABEL.exec(mask));
  const labelled = label === undefined ? [] : [itemsIn(insideBracket(text, mask, label), true)];
  const from = (pattern: RegExp): Text[] =>
    [...mask.matchAll(pattern)].slice(0, MOST_STARTS).map((match) => cut(text, endOfMatch(match) ?? 0));
  const inGroups =
    depth < 2 ? [...mask.matchAll(GROUP)].map((group) => cut(text, group.index + 1, (endOfMatch(group) ?? 0) - 1)) : [];
  return [
    letteredIn(text, mask),
    tightIn(text),
    ...labelled,
    afterTool(text),
    ...[text, ...from(HANDOVER)].map((rest) => itemsIn(rest, false)).filter((items) => !opensWithTitle(items)),
    ...startsOfMarked(text, mask).map(markedIn),
    ...inGroups.flatMap((inside) => runsIn(inside, false, depth + 1)),
  ].filter(
    (items) => items.length > 1 || (items.length > 0 && labelled.includes(items) && OPTIONS_LABEL.test(text.value)),
  );
}

/** `Sow? (yes/no)` and `Which? [Peas, Kale]`. Anywhere else, such a slash is a path's and such a comma a sentence's. */
function tightIn(text: Text): Text[] {
  const [from, to] = TIGHT.exec(text.value)?.indices?.[1] ?? [];
  return from === undefined ? [] : split(cut(text, from, to), /[/,]/g);
}

/** Right after the tool's name, less will do: `yes/no/later`, or "Ship it, Archive, or Review" with its capitals and "or". */
function afterTool(text: Text): Text[] {
  const start = endOfMatch(AFTER_TOOL.exec(text.value));
  if (start === undefined) return [];
  const rest = cut(text, start);
  const short = SHORT_RUN.exec(rest.value)?.[0];
  if (short) return split(cut(rest, 0, short.length), /\//g);
  const items = itemsIn(rest, true);
  const isChoice = /\sor\s$/.test(text.value.slice(0, (items.at(-1)?.start ?? 0) - text.start));
  return isChoice && items.every(({ value }) => /^\p{Lu}[^?]*$/u.test(value)) ? items : [];
}

/** In "Supports: peas | kale" the run starts after the colon. */
function opensWithTitle([first, ...others]: readonly Text[]): boolean {
  const isTitled = (item: Text): boolean => /[:：][*_]{0,3}\s/.test(masked(item));
  return !!first && isTitled(first) && !others.some(isTitled);
}

function endOfMatch(match: RegExpExecArray | null): number | undefined {
  return match ? match.index + match[0].length : undefined;
}

/** What follows a label, or what stands in the bracket that it ends in. */
function insideBracket(text: Text, mask: string, start: number): Text {
  const listInCode = /^`\[([^`]+)\]`\.?$/.exec(text.value.slice(start))?.[1];
  if (listInCode) return cut(text, start + 2, start + 2 + listInCode.length);
  const isOneGroup = /^[([]x*[)\]]?[.,]?(?:$|\s\p{Lu})/u.exec(mask.slice(start - 1));
  if (isOneGroup) return cut(text, start, start - 1 + isOneGroup[0].search(/[)\]]|$/));
  // `[Your guess] / Other` has a placeholder, and `[ "Yes", "No"` a bracket that closes on the next line.
  return cut(text, start - Number(/^[([]x/.test(mask.slice(start - 1, start + 1))));
}

/** Items up to the end of the sentence. Plain commas part them only after a label. */
function itemsIn(text: Text, isLabelled: boolean): Text[] {
  if (NO_START.test(text.value)) return [];
  const sentence = untilNextClause(text);
  // Slashes inside one bold phrase part nothing.
  const slashed = split(sentence, SLASH).filter((_, __, [first]) => (first?.value.split("**").length ?? 1) % 2 === 1);
  const marked = enclosed(text) ? markedIn(text) : [];
  // Between items in marks, a slash with no mark after it is in a description.
  const isOutdone =
    slashed[1] &&
    ((enclosed(slashed[1]) && slashed.length > marked.length) || (marked.at(-1)?.end ?? 0) < slashed[1].start);
  if (marked.length > 1 && !isOutdone) return marked;
  return slashed.length > 1 || !isLabelled ? slashed : split(sentence, COMMA);
}

function untilNextClause(text: Text): Text {
  const mask = masked(text);
  return cut(text, 0, Math.min(sentenceEnd(mask), NEXT_CLAUSE.exec(mask)?.index ?? mask.length));
}

/** A run is read from its first item, so one that follows a separator starts none. */
function startsOfMarked(text: Text, mask: string): Text[] {
  const later = new Set([...mask.matchAll(BEFORE_MARKED)].map(endOfMatch));
  const starts = [...mask.matchAll(FIRST_MARKED)].filter(
    ({ index }) =>
      !later.has(index) || !/["”`*'」』)]\W{0,8}(?:or|and)?\s*$/.test(mask.slice(Math.max(0, index - 16), index)),
  );
  return starts.slice(0, 2 * MOST_STARTS).map(({ index }) => cut(text, index));
}

/** Items that each start in quotes, backticks or bold. If one runs on into a sentence, they are no run. */
function markedIn(text: Text): Text[] {
  const items = split(untilNextClause(text), BEFORE_MARKED).map((item) => {
    const rest = enclosed(item)?.rest;
    const tail = rest && (TAIL.exec(rest.value)?.[0].length ?? 0);
    return { item, own: rest && cut(item, 0, (tail ? rest.start + tail : rest.start) - item.start) };
  });
  const isWhole = items.every(({ item, own }, index) => own && (own.end === item.end || index === items.length - 1));
  return isWhole ? items.flatMap(({ own }) => own ?? []) : [];
}

/** `A) Peas, B) Kale` or `1. Peas, 2. Kale`: from a first letter through each next one of the same form. */
function letteredIn(text: Text, mask: string): Text[] {
  // Masking hides the letter in `(A)` and `[A]`.
  const shown = mask.replace(/[([]x[)\]]/g, (group, at: number) => text.value.slice(at, at + group.length));
  const [first] = shown.matchAll(LETTER);
  if (!first) return [];
  const letter = first[2] ?? first[4] ?? first[5] ?? "";
  const starts = [first.index];
  for (let at = first.index; at >= 0; ) {
    const next = String.fromCharCode(letter.charCodeAt(0) + starts.length);
    at = shown.indexOf(first[0].replace(letter, next), at + 1);
    if (at > 0 && /[\s,;、]/.test(shown.charAt(at - 1))) starts.push(at);
  }
  return starts.map((start, index) => {
    const item = cut(text, start, starts[index + 1]);
    // The full stop in `2.` ends no sentence.
    const end =
      index < starts.length - 1
        ? endingOf(`${item.value} `, LAST_JOINER)
        : untilNextClause(cut(item, first[0].length)).end - item.start;
    const own = cut(item, 0, end);
    return cut(own, 0, own.value.length - Number(own.value.endsWith(".")));
  });
}

function split(text: Text, separator: RegExp): Text[] {
  const items: Text[] = [];
  let from = 0;
  for (const { index, 0: match } of masked(text).matchAll(separator)) {
    items.push(cut(text, from, index));
    from = index + match.length;
  }
  return [...items, cut(text, from)].filter(({ value }) => /[^\s-]/.test(value));
}
