import { fenceOf } from "../../../markdown/lines";
import type { Document } from "../../../model/document";
import { type Edit, remove, replace, sliceWith } from "../../../text/edit";
import type { Source } from "../../../text/source";
import { type Span, spanAt } from "../../../text/span";
import { BRANCH } from "../grammar";
import type { Line } from "../lines";
import type { ProseOption } from "../parts/option";
import type { ProseSet } from "../question";
import { isListed, type Listed, layoutOf } from "./layout";

/** What takes the place of a set's questions. */
export interface Replacement {
  /** Markdown, with `\n` between its lines. */
  text: string;
  /** What a sentence that held the options says instead. */
  pointer: string;
  /** False where the new form has no place for them. */
  holdsDescriptions: boolean;
  /** True where the tool no longer asks, so a line that only says to use it goes too. */
  dropsTool: boolean;
}

/** The words that only label the parts of a question. */
const LABEL_WORDS = "prompt question ask header tab options choices label description multiselect true false option";
/** With these, a line says no more than to use the tool. */
const LEAD_IN_WORDS = "use using call then the tool with via these following user to";

/** The words of a text that say something, in lower case. */
export function contentWords(text: string, alsoIgnored = ""): string[] {
  const ignored = new Set(`${LABEL_WORDS} ${alsoIgnored} and or`.toLowerCase().split(" "));
  return (text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? []).filter(
    (word) => !ignored.has(word) && !/^(?:q?\d+|[a-z_])$/.test(word),
  );
}

/**
 * Options in a branch share their question with the other branches, a fence under an option makes no note, and
 * pseudo-code would be left as an empty call.
 */
export function isRewritable(document: Document, { name, questions }: ProseSet): boolean {
  const { source, markdown } = document;
  if (spanAt(markdown.fences, name.start) && source.text[name.end] === "(") return false;
  return questions.every((question) => {
    if (!isListed(question)) return false;
    const { options } = question;
    const { lead, lines } = layoutOf(document, question);
    const isInBranch = !!lead && lines.indexOf(lead) > 0 && BRANCH.test(lead.body.value);
    const optionLines = lines.filter(({ start }) => start >= options.start);
    return !isInBranch && !lines.some(({ row }) => row) && new Set(optionLines.map(fenceOf)).size < 2;
  });
}

export function leadInWords({ host }: ProseSet): string {
  return `${LEAD_IN_WORDS} ${host.tool}`;
}

/**
 * Takes out the lines that only spell the questions, and writes the replacement after what is left. Every other line
 * stays, and what an option tells the model follows as a list.
 */
export function rewrite(document: Document, set: ProseSet, replacement: Replacement): Edit {
  const { source, markdown } = document;
  const questions = set.questions.filter(isListed);
  const lines = questions.flatMap((question) => layoutOf(document, question).lines);
  const [first, last] = [lines[0], lines.at(-1)] as [Line, Line];
  const nameLine = { start: source.lineStart(set.name.start), end: source.lineEnd(set.name.end) };
  const dropsLeadIn =
    replacement.dropsTool &&
    nameLine.end < first.start &&
    spanAt(markdown.leaves, set.name.start)?.kind === "paragraph" &&
    contentWords(source.slice(nameLine), leadInWords(set)).length === 0;
  const region = {
    start: dropsLeadIn ? nameLine.start : source.lineStart((fenceOf(first) ?? first).start),
    end: source.lineEnd((fenceOf(last) ?? last).end),
  };
  const removals = questions.flatMap((question) => removalsIn(document, question, replacement.pointer));
  const kept = tidied(sliceWith(source, region, dropsLeadIn ? [remove(nameLine), ...removals] : removals));

  const indent = indentFor(source, lines, set);
  const notes = questions.flatMap(({ options }) => options.items.flatMap((item) => noteOn(source, item, replacement)));
  const blank = indent.trimEnd();
  const added = [replacement.text, ...(notes.length > 0 ? [notes.join("\n")] : [])].join("\n\n").split("\n");
  const hasKept = /[^\s>]/.test(kept);
  const written = [
    ...(hasKept ? [kept] : []),
    ...(hasKept || source.hasTextAt(region.start - 1) ? [blank] : []),
    ...added.map((line) => (line ? indent + line : blank)),
    ...(region.end < source.text.length && source.hasTextAt(source.nextLineStart(region.end)) ? [blank] : []),
  ];
  return replace(region, written.join("\n").replaceAll("\n", source.eolAt(region.start)));
}

const EMPTY_FENCE = /^[ \t>]*(`{3,}|~{3,}).*\n[\s>]*\1[ \t]*$/gm;
const BLANK_LINE_TOO_MANY = /\n[ \t>]*(?=\n[ \t>]*\n)/g;
const BLANK_LINE_ENDING_FENCE = /\n[ \t>]*(?=\n[ \t>]*(?:`{3,}|~{3,})[ \t]*$)/;
const OUTER_BLANK_LINES = /^[\s>]*\n|\n[\s>]*$/g;

/** Closes the gaps that removed lines leave. */
function tidied(text: string): string {
  const gaps = [EMPTY_FENCE, BLANK_LINE_TOO_MANY, OUTER_BLANK_LINES, BLANK_LINE_ENDING_FENCE];
  return gaps.reduce((rest, gap) => rest.replace(gap, ""), text.replace(/\r\n?/g, "\n"));
}

function removalsIn(document: Document, question: Listed, pointer: string): Edit[] {
  const { source } = document;
  const { text, values, options, shape } = question;
  const { lines } = layoutOf(document, question);
  const wholeLine = ({ start, end }: Span): Edit =>
    remove({ start: source.lineStart(start), end: source.lineEnd(end) });
  const isInline = shape === "run";
  const carried = [options, ...[text, values.header, values.multiSelect].filter((part) => part !== undefined)];
  return lines.flatMap((line) => {
    const isOption = !isInline && options.start <= line.start && line.end <= options.end;
    const inside = carried.filter(({ start, end }) => line.start <= start && end <= line.end);
    const isLabel = inside.length > 0 || (options.name.start >= line.start && options.name.end <= line.end);
    const isSpent =
      isLabel && line.kind === "text" && contentWords(sliceWith(source, line, inside.map(remove))).length === 0;
    // A question's text may take several lines of a quote.
    const isText = !!text && text.start <= line.body.start && line.body.end <= text.end;
    if (isOption || isSpent || (isText && line.kind === "text"))
      return [withLineBreak(source, wholeLine(line), line === lines.at(-1) && !fenceOf(line))];
    return inside.includes(options) ? [replace(options, pointer)] : [];
  });
}

/** The last line's break may lie outside what is rewritten. */
function withLineBreak(source: Source, edit: Edit, isLast: boolean): Edit {
  return isLast ? edit : { ...edit, end: source.nextLineStart(edit.end) };
}

/** That of the outermost line. In an item that names the tool, it is that of the item's text. */
function indentFor(source: Source, lines: readonly Line[], { name }: ProseSet): string {
  const indents = lines.map((line) => {
    const fence = fenceOf(line);
    if (fence || (line.start <= name.start && name.end < line.end)) return source.indentAt((fence ?? line).start);
    return source.slice({ start: source.lineStart(line.start), end: line.start });
  });
  return indents.reduce((least, indent) => (indent.length < least.length ? indent : least));
}

function noteOn(
  source: Source,
  { label, description, notes }: ProseOption,
  { holdsDescriptions }: Replacement,
): string[] {
  const texts = [
    ...(description && !holdsDescriptions ? [description.value] : []),
    ...notes.map(({ start, end }) => source.text.slice(start, end).replace(/\s*\n\s*/g, " ")),
  ];
  // A bare label would make these lines look like a list of options again.
  const lead = label ? `- For "${label.value}":` : "- For the options:";
  return texts.length < 2 ? texts.map((text) => `${lead} ${text}`) : [lead, ...texts.map((text) => `  - ${text}`)];
}
