import { fenceOf } from "../../../markdown/lines";
import { flagOf, type Option } from "../../../model/question";
import { type Attempt, type Edit, insert, isRefusal, replace, sliceWith } from "../../../text/edit";
import type { Source } from "../../../text/source";
import { type Span, sharesText, spanAt, within } from "../../../text/span";
import { hasWord } from "../../../text/words";
import { describeRest, followUpSentence, moreOptionsFor, NOT_FIXED, pagesOf } from "../../follow-up";
import { recountOptions } from "../../lead-in";
import type { QuestionPlace } from "../../notation";
import { carryBranches, usesMarks } from "../../references/carry";
import { QUESTION_MARK } from "../grammar";
import { isItem, type Line } from "../lines";
import type { ProseOption } from "../parts/option";
import type { ProseSet } from "../question";
import { closingMarks, danglingQuote } from "./brackets";
import { type Listed, linesAround, markAt, movable } from "./layout";

/** Of a longer question, the follow-up repeats only the options. */
const LONGEST_REPEAT = 240;

/** The follow-up repeats the question's own lines after its call, so it is in the author's style. */
export function splitQuestion(place: QuestionPlace<ProseSet>, size: number): Attempt {
  const { document, set } = place;
  const { source } = document;
  const question = movable(place);
  if (isRefusal(question)) return question;
  const { items } = question.options;
  const [first, second] = items;
  if (!first || !second || items.some(({ isCertain }) => !isCertain)) return NOT_FIXED;
  const lines = linesAround(document, question.options);
  if (spanAt(lines, first.start)?.row) return { refusal: "A table has no room for a second question." };
  const end = endOfCall(place);
  if (end === undefined) return { refusal: "The follow-up would land inside code." };

  const pages = pagesOf(items, size);
  // With a second A, an `If A:` further down would be about either question.
  const pageSize = usesMarks(place) ? size : 0;
  const markOn = (page: number, index: number): string | undefined => markAt(items, page * pageSize + index);
  const marks = new Map<Option, string>();
  for (const [page, options] of pages.entries())
    for (const [index, option] of options.entries()) if (option.mark) marks.set(option, markOn(page, index) ?? "");
  if ([...marks.values()].some((mark) => !/^[A-Za-z\d]+$/.test(mark))) return { refusal: "The letters would run out." };
  const carried = carryBranches(place, marks, "split");
  if (isRefusal(carried)) return carried;

  const separator = source.slice({ start: first.end, end: second.start });
  // A full stop after the last option of a line is that option's.
  const fullStop =
    source.slice({ start: question.options.end, end: source.lineEnd(question.options.end) }) === "." ? "." : "";
  const quote = danglingQuote(source.slice(items.at(-1) ?? first));
  const marked = ({ mark }: Option, value = ""): Edit[] => (mark ? [replace(mark, value)] : []);
  const optionsOn = (page: number): string => {
    const [own = [], ...rest] = pages.slice(page);
    const written = own.map((option) =>
      sliceWith(source, option, [
        ...marked(option, marks.get(option)),
        ...carried.filter((edit) => sharesText(edit, option)),
      ]),
    );
    const described = items.filter(isPlainlyDescribed(source));
    const model = described.length * 2 >= items.length ? described[0] : undefined;
    const more =
      rest.length > 0
        ? [
            moreOption(
              source,
              model ?? first,
              marked(model ?? first, markOn(page, own.length)),
              moreOptionsFor(question),
              model && describeRest(rest.flat()),
            ),
          ]
        : [];
    const text = [...written, ...more].join(separator);
    return rest.length === 0 ? text.slice(0, text.length - quote.length) + fullStop : text + (page === 0 ? quote : "");
  };
  const followUps = pages.slice(1).map((_, index) => followUp(place, question, lines, index + 1, optionsOn(index + 1)));
  // What comes next is about the whole question, so it must not run on from the follow-up.
  const next = spanAt(lines, source.nextLineStart(end) + source.indentAt(source.nextLineStart(end)).length);
  const runsOn =
    next &&
    source.hasTextAt(source.nextLineStart(end)) &&
    !(isItem(next) && next.start > end && next.column < (spanAt(lines, first.start)?.column ?? 0));
  return [
    ...recountOptions(document, set, items.length, size),
    ...carried.filter((edit) => !sharesText(edit, question.options)),
    replace(
      { start: question.options.start, end: question.options.end + (separator.startsWith(".") ? 0 : fullStop.length) },
      optionsOn(0),
    ),
    insert(end, followUps.join("") + (runsOn ? source.eolAt(end) + outerIndent(place, lines).trimEnd() : "")),
  ];
}

/** The fence or the quotation that a line stands in, if that is for the user: the tool is named outside it. */
function shownBlock({ name }: ProseSet, line: Line | undefined): Span | undefined {
  const quote = line?.quote && !(sharesText(line.quote, name) && name.start !== line.start) ? line.quote : undefined;
  return quote ?? (line && fenceOf(line));
}

/** Where an order to the model can follow the call. */
function endOfCall({ document, set }: QuestionPlace<ProseSet>): number | undefined {
  const { source } = document;
  const { options = set } = set.questions.at(-1) ?? {};
  const line = linesAround(document, options).findLast(({ start }) => start < set.end);
  const fence = line && fenceOf(line);
  if (!line || line.leaf.kind === "indented" || (fence && fence.content.end === fence.end)) return undefined;
  // A sentence that only shares a paragraph with the options comes after their follow-up.
  const endsLine = sharesText(line, options) && !hasWord(source.text.slice(options.end, source.lineEnd(options.end)));
  return source.lineEnd((shownBlock(set, line) ?? (endsLine ? options : set)).end);
}

function prefixOf(source: Source, { start }: Span): string {
  return source.slice({ start: source.lineStart(start), end: start });
}

/** Inside the step that holds the question, or else that of its outermost line. Never inside a quotation for the user. */
function outerIndent(
  { document: { source, mentions }, set, question }: QuestionPlace<ProseSet>,
  lines: readonly Line[],
): string {
  const first = spanAt(lines, question.options?.start ?? 0);
  const isStep = (line: Line): boolean =>
    isItem(line) &&
    !shownBlock(set, line) &&
    (line.start < question.start || /^\d/.test(line.marker?.value ?? "") || within(mentions, line).length > 0);
  for (let line = question.shape === "run" ? first : first?.parent; line; line = line.parent)
    if (isStep(line)) return source.indentAt(line.start);
  const indents = lines
    .filter((line) => sharesText(line, question) && line.kind !== "heading")
    .map((line) => prefixOf(source, shownBlock(set, line) ?? line).replace(/[^\s>]/g, " "));
  return indents.reduce((least, indent) => (indent.length < least.length ? indent : least));
}

function joinerOf(source: Source, { label, description }: ProseOption): string {
  return label && description
    ? source.slice({ start: label.end, end: description.start }).replace(/\s*\([^()]*\)/, "")
    : "";
}

/** Only punctuation, or a `Description:` label, stands between its label and its description. */
function isPlainlyDescribed(source: Source): (option: ProseOption) => boolean {
  return (option) =>
    /^[^\p{L}\](（]+$/u.test(joinerOf(source, option).replace(/description/i, "")) &&
    /[^\s*_`"]|\n/.test(joinerOf(source, option));
}

/** "More options" with the marks of another option, and with `rest` as its description. */
function moreOption(
  source: Source,
  model: ProseOption,
  marks: readonly Edit[],
  label: string,
  rest: string | undefined,
): string {
  const opening = sliceWith(source, { start: model.start, end: (model.label ?? model).start }, marks).replace(
    /\[$/,
    "",
  );
  const description = rest ? joinerOf(source, model) + rest.replace(/["“”`*]/g, "") : "";
  const text = opening + label + description;
  return text + closingMarks(text);
}

function followUp(
  place: QuestionPlace<ProseSet>,
  question: Listed,
  all: readonly Line[],
  page: number,
  options: string,
): string {
  const { document, set } = place;
  const { source, mentions, branches } = document;
  const start = question.options.items[0]?.start ?? question.options.start;
  const line = spanAt(all, start) as Line;
  const isList = question.shape === "list";
  const fence = fenceOf(line);

  const above = all.filter((each) => sharesText(each, question) && each.start < start);
  const isRepeatable = (each: Line): boolean =>
    each.kind === "text" &&
    fenceOf(each) === fence &&
    start - each.start <= LONGEST_REPEAT &&
    !/^\d/.test(each.marker?.value ?? "") &&
    within(mentions, each).length === 0 &&
    !branches().some(({ value }) => value.start < start && sharesText(value, each));
  const tail = above.slice(above.findLastIndex((each) => !isRepeatable(each)) + 1);
  // Half of a question's text would be another question.
  const cutsText = question.text && tail[0] && question.text.start < tail[0].start;
  const repeated = cutsText ? tail.filter((each) => each.start >= (question.text?.end ?? 0)) : tail;
  const isRepeated = (part: Span | undefined): boolean =>
    !!part && repeated.some((each) => each.start <= part.start && part.start <= each.end);

  const eol = source.eolAt(start);
  const indent = outerIndent(place, all);
  const gap = eol + indent.trimEnd() + eol;
  const own = isList ? prefixOf(source, line) : indent;
  const head = repeated[0]
    ? source.slice({ start: source.lineStart(repeated[0].start), end: start })
    : `${fence || line.quote ? own : indent}Options:${isList ? eol + own : " "}`;
  const closing = isList
    ? closingMarks(head.replace(/[^"“”]/g, ""))
    : closingMarks(head.slice(head.lastIndexOf("\n") + 1));
  const { multiSelect } = question.values;
  const flag = flagOf(multiSelect) && !isRepeated(multiSelect) ? " (multiSelect: true)" : "";
  const text = question.text && !isRepeated(question.text) && !QUESTION_MARK.test(head) ? question.text.value : "";
  const isQuotable =
    /["“「*]/.test(source.text.charAt((question.text?.start ?? 0) - 1)) &&
    text.length <= LONGEST_REPEAT &&
    /[?？]$/.test(text) &&
    !/["“”]/.test(text) &&
    !branches().some(({ value }) => question.text && sharesText(value, question.text));
  const asking = text && isQuotable ? `: "${text}"` : `${text ? ", asking the same question" : ""}:`;
  const sentence = indent + followUpSentence(set, question, page) + flag + asking;
  // In Markdown, only a list that starts at 1 can follow a line of text.
  const needsGap = isList && /^(?!1\D)\d/.test(options) && /[^\s>][ \t]*\r?\n[ \t>]*$/.test(head) && !line.parent;
  if (!fence) return gap + sentence + gap + (needsGap ? head.trimEnd() + gap + own : head) + options + closing;
  const opener = source.indentAt(fence.start) + source.slice({ start: fence.start, end: source.lineEnd(fence.start) });
  return gap + sentence + gap + [opener, head + options + closing, opener.replace(/[^`~]*$/, "")].join(eol);
}
