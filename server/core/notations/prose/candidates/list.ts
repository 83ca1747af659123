import { fenceOf } from "../../../markdown/lines";
import {
  BRANCH,
  ENDS_IN_QUESTION_MARK,
  FIELD,
  HEADER_LABEL,
  LABEL_FIELD,
  LATE_FIELD,
  OPTIONS_LABEL,
  REMARK,
  SERIES_LABEL,
  TAB_LABEL,
  TEXT_LABEL,
} from "../grammar";
import { endOf, isItem, type Line } from "../lines";
import { readOption } from "../parts/option";
import { after, unwrapped } from "../text";
import type { Candidate } from "./candidate";

const QUESTION_FIELDS = [LATE_FIELD, TEXT_LABEL, SERIES_LABEL, TAB_LABEL, OPTIONS_LABEL];
/** A phrase, where a field's value would be in quotes, or a word or two with a capital. */
const DESCRIBES = /^(?:\p{Ll}|\p{L}\S*\s\S+\s)/u;
/** An item that is all an aside: "(Other is added automatically)". */
const ASIDE_ONLY = /^[*_]?\([^()]*\)[*_]?$/;
/** How many lines of its own may stand between a lettered item and the next, without being indented. */
const WIDEST_GAP = 6;

/** Every list in a section, by its first line. The fields of a question part the items around them. */
export function listsIn(lines: readonly Line[]): Map<Line, Line[]> {
  const lists = new Map<Line, Line[]>();
  const listed = new Set<Line>();
  for (const line of lines) {
    if (!isItem(line) || listed.has(line)) continue;
    const items = [line];
    for (let next = nextItem(lines, line); next; next = nextItem(lines, next)) items.push(next);
    for (const item of items) listed.add(item);
    for (const group of groupsOf(items)) lists.set(group[0] as Line, group);
  }
  return lists;
}

function nextItem(lines: readonly Line[], item: Line): Line | undefined {
  const kindOf = ({ marker }: Line): string => (marker ? (/\d/.test(marker.value) ? "number" : "bullet") : "letter");
  const isAlike = (line: Line): boolean =>
    isItem(line) &&
    line.parent === item.parent &&
    line.quote === item.quote &&
    fenceOf(line) === fenceOf(item) &&
    kindOf(line) === kindOf(item) &&
    // A second "2." goes on with the steps around the list.
    !(line.marker?.value === item.marker?.value && Number.parseInt(line.marker?.value ?? "", 10) > 1) &&
    !/^(?:[Aa1]$|1\D)/.test(
      line.letter?.value ?? (line.marker?.value === item.marker?.value ? "" : line.marker?.value) ?? "",
    );
  const following = lines.slice(item.last.index + 1, item.last.index + 2 + (item.marker ? 0 : WIDEST_GAP));
  const next = following.find((line) => isAlike(line) || line.kind !== "text" || (!!line.letter && !line.parent));
  return next && isAlike(next) && (next === following[0] || follows(next, item)) ? next : undefined;
}

function follows(line: Line, earlier: Line): boolean {
  return line.letter?.value.charCodeAt(0) === (earlier.letter?.value.charCodeAt(0) ?? 0) + 1;
}

/** Parts the items at fields, at a question that the rest answer, and where letters start or end. */
function groupsOf(items: readonly Line[]): Line[][] {
  const areNamed = items.every((line) => says(line, FIELD) && !says(line, LABEL_FIELD));
  const lettered = items.filter(({ letter }) => letter);
  const [from = 0, to = -1] =
    lettered.length > 1 && areInOrder(lettered.map(({ letter }) => letter?.value))
      ? [lettered[0]?.index, lettered.at(-1)?.index]
      : [];
  const groups: Line[][] = [];
  let sort: string | undefined;
  for (const line of items) {
    const isField = says(line, ...QUESTION_FIELDS) && !(areNamed && isNamesakeOfField(line));
    const isLead =
      line === items[0] &&
      says(line, ENDS_IN_QUESTION_MARK) &&
      !items.some((each) => each !== line && says(each, ENDS_IN_QUESTION_MARK));
    const own = from <= line.index && line.index <= to ? "lettered" : isField || isLead ? undefined : "plain";
    if (own && own === sort) groups.at(-1)?.push(line);
    else if (own && !(sort === "lettered" && own === "plain")) groups.push([line]);
    if (!(sort === "lettered" && own === "plain")) sort = own;
  }
  return groups;
}

/** Among options of the form "Bug: it is broken", "Question: you need help" is one more, and no field. */
function isNamesakeOfField(line: Line): boolean {
  const words = (after(line.body, TEXT_LABEL) ?? after(line.body, HEADER_LABEL))?.value;
  return !!words && DESCRIBES.test(words) && !/[?？]/.test(words);
}

/** Leaves out the items at the end that speak to the model: branches, sentences after a gap, an aside, "Default: Peas". */
function withoutRemarks(items: readonly Line[]): Line[] {
  const isLabel = (text: string): boolean => items.some(({ body }) => readOption(body).label?.value === text);
  const gap = items.findIndex((line, index) => index > 0 && line.followsBlank);
  const isSentence = ({ body }: Line): boolean => body.value.endsWith(".");
  const isAfterGap = gap > 1 && items.every((line, index) => isSentence(line) === index >= gap);
  const isRemark = (line: Line, index: number): boolean => {
    const named = after(line.body, REMARK);
    const isBranch =
      says(line, BRANCH) &&
      !says(items[0] as Line, BRANCH) &&
      /^\W*\w+\s+(?:["“`*]|the user|they|user)/i.test(line.body.value);
    return (
      (isAfterGap && index >= gap) ||
      isBranch ||
      (says(line, ASIDE_ONLY) && /\bOther\b/.test(line.body.value)) ||
      (!!named && isLabel(unwrapped(named).value))
    );
  };
  const last = items.findLastIndex((line, index) => index < 2 || !!line.letter || !isRemark(line, index));
  return items.slice(0, last + 1);
}

export function listOf(written: readonly Line[]): Candidate {
  const items = withoutRemarks(written);
  const [first, last] = [items[0], items.at(-1)] as [Line, Line];
  const hasLetters = areInOrder(items.map(({ letter }) => letter?.value));
  const options = items.map((line) => readOption(line.body, { line, hasLetters }));
  return { shape: "list", start: first.start, end: endOf(last), options, first, last: last.last, before: [] };
}

/** Capitals always mark their items. A number may as well be the label itself, as in "3 - a few" and "9 - many". */
function areInOrder(marks: readonly (string | undefined)[]): boolean {
  const first = Number(marks[0]);
  return Number.isNaN(first)
    ? !!marks[0]
    : marks.every((mark, index) => !/^\d/.test(mark ?? "") || Number(mark) === first + index);
}

function says({ body }: Line, ...patterns: RegExp[]): boolean {
  return patterns.some((pattern) => pattern.test(body.value));
}
