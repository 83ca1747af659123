import { fenceOf } from "../../../markdown/lines";
import { flagOf } from "../../../model/question";
import { type Edit, insert, replace, sliceWith } from "../../../text/edit";
import type { Source } from "../../../text/source";
import { within } from "../../../text/span";
import { describeRest, followUpSentence, MORE_OPTIONS, pagesOf } from "../../follow-up";
import type { QuestionPlace } from "../../notation";
import type { Line } from "../lines";
import type { ProseOption } from "../parts/option";
import type { ProseSet } from "../question";
import { hasPlainGaps, isListed, type Layout, layoutOf } from "./layout";
import { isMarkUsed, letterOf, reletter } from "./marks";

/** After these, a letter or a digit would run out. */
const LAST_MARK = /[Zz9]/;

/** The follow-up repeats the question's own lines after its call, so it is in the author's style. */
export function splitQuestion(place: QuestionPlace<ProseSet>, size: number): Edit[] {
  const { document, set, question } = place;
  const { source } = document;
  if (!isListed(question)) return [];
  const layout = layoutOf(document, question);
  // A table has no room for a second question.
  if (layout.lines.some(({ row }) => row)) return [];
  const { items } = question.options;
  const [first, second] = items;
  if (!first || !second || items.some(({ isCertain }) => !isCertain) || !hasPlainGaps(source, question)) return [];
  const pages = pagesOf(items, size);
  if (items.slice(size - 1).some((option) => isMarkUsed(place, option))) return [];
  // With a second A, an `If A:` further down would be about either question.
  const lettersRunOn = items.slice(0, size - 1).some((option) => letterOf(option) && isMarkUsed(place, option));
  const firstCode = letterOf(first)?.charCodeAt(0) ?? 0;
  const marksNeeded = Array.from({ length: items.length + pages.length - 2 }, (_, index) =>
    String.fromCharCode(firstCode + index),
  );
  if (lettersRunOn && marksNeeded.some((mark) => LAST_MARK.test(mark))) return [];

  const separator = source.slice({ start: first.end, end: second.start });
  const optionsOn = (page: number): string => {
    const [own = [], ...rest] = pages.slice(page);
    const marks = (option: ProseOption, index: number): Edit[] =>
      reletter(items, option, index, lettersRunOn ? page * size : 0);
    const written = own.map((option, index) => sliceWith(source, option, marks(option, index)));
    const more = rest.length > 0 ? [moreOption(source, first, marks(first, own.length), describeRest(rest))] : [];
    return [...written, ...more].join(separator);
  };

  const lastLine = layout.lineOf({ start: set.end - 1, end: set.end }) ?? layout.lines.at(-1);
  if (!lastLine) return [];
  const fence = fenceOf(lastLine);
  // The follow-up would land inside the code.
  if (lastLine.leaf.kind === "indented" || (fence && fence.content.end === fence.end)) return [];
  const followUps = pages.slice(1).map((_, index) => followUp(place, layout, index + 1, optionsOn(index + 1)));
  return [replace(question.options, optionsOn(0)), insert(source.lineEnd((fence ?? lastLine).end), followUps.join(""))];
}

/** `MORE_OPTIONS` with the marks of another option, and with a description if that one has one. */
function moreOption(source: Source, model: ProseOption, marks: readonly Edit[], rest: string): string {
  const { label = model, description } = model;
  const opening = sliceWith(source, { start: model.start, end: label.start }, marks).replace(/\[$/, "");
  const joiner = description
    ? source.slice({ start: label.end, end: description.start }).replace(/\s*\([^()]*\)/, "")
    : "";
  const isPlain = joiner !== "" && /^[^\p{L}\]]*$/u.test(joiner.replace(/description/i, ""));
  const text = opening + MORE_OPTIONS + (isPlain ? joiner + rest.replace(/["“”`*]/g, "") : "");
  return text + closingMarks(text);
}

function followUp(
  { document, set, question }: QuestionPlace<ProseSet>,
  { lines, lead, lineOf }: Layout,
  page: number,
  options: string,
): string {
  const { source, mentions } = document;
  const [first] = (question.options?.items ?? []) as [ProseOption];
  const firstLine = question.shape === "list" ? lineOf(first) : undefined;
  const fence = fenceOf(firstLine ?? (lead as Line));
  const { multiSelect } = question.values;
  const prefixOf = ({ start }: Line): string => source.slice({ start: source.lineStart(start), end: start });

  const above = lines.filter(({ start }) => start < first.start);
  const isRepeatable = (line: Line): boolean =>
    line.kind === "text" && fenceOf(line) === fence && within(mentions, line).length === 0;
  const repeated = above.slice(above.findLastIndex((line) => !isRepeatable(line)) + 1);
  const eol = source.eolAt(first.start);
  const own = firstLine ? prefixOf(firstLine) : source.indentAt(lead?.start ?? first.start);
  const top = repeated[0] ? prefixOf(repeated[0]) : own;
  const indent = fence ? source.indentAt(fence.start) : top.length < own.length ? top : own;
  const gap = eol + indent.trimEnd() + eol;

  const head = repeated[0]
    ? top + source.slice({ start: repeated[0].start, end: first.start })
    : `${own}Options:${firstLine ? eol + own : " "}`;
  const closing = firstLine ? "" : closingMarks(head.slice(head.lastIndexOf("\n") + 1));
  const isRepeated = (line: Line | undefined): boolean => !!line && repeated.includes(line);
  const flag = flagOf(multiSelect) && !isRepeated(lineOf(multiSelect)) ? " (multiSelect: true)" : "";
  const text = question.text && !isRepeated(lineOf(question.text)) ? ` "${question.text.value}"` : "";
  const sentence = `${indent}${followUpSentence(set, page)}${flag}:${text}`;
  if (!fence) return gap + sentence + gap + head + options + closing;
  const opener = indent + source.slice({ start: fence.start, end: source.lineEnd(fence.start) });
  return gap + sentence + gap + [opener, head + options + closing, opener.replace(/[^`~]*$/, "")].join(eol);
}

const CLOSERS: Partial<Record<string, string>> = {
  "**": "**",
  "*": "*",
  "{ ": " }",
  "`": "`",
  '"': '"',
  "“": "”",
  "«": "»",
  "「": "」",
  "(": ")",
  "（": "）",
  "[": "]",
};

/** What closes the quotes, brackets, backticks and bold that are still open at the end of a text. */
function closingMarks(text: string): string {
  const awaited: string[] = [];
  for (const [mark] of text.matchAll(/\*\*|\*(?=\S)|(?<=\S)\*|\{ | \}|[`"“”«»「」()（）[\]]/g)) {
    const closer = CLOSERS[mark];
    if (mark === awaited.at(-1)) awaited.pop();
    else if (closer) awaited.push(closer);
  }
  const single = /^[^\p{L}]*'(?!.*'(?!\p{L}))/u.test(text) ? "'" : "";
  return awaited.reverse().join("") + single;
}
