import { fenceOf } from "../../../markdown/lines";
import type { Document } from "../../../model/document";
import { markOf } from "../../../model/option-names";
import { type Option, showsPattern } from "../../../model/question";
import type { Refusal } from "../../../text/edit";
import { type Span, spanAt, within } from "../../../text/span";
import { hasWord } from "../../../text/words";
import { leadsOn, NOT_FIXED } from "../../follow-up";
import type { QuestionPlace } from "../../notation";
import { markAfter } from "../../references/phrases";
import { OPTIONS_LABEL } from "../grammar";
import { type Line, readLines } from "../lines";
import type { ProseQuestion, ProseSet } from "../question";

/** A question that has its options written out. */
export type Listed = ProseQuestion & { options: NonNullable<ProseQuestion["options"]> };

const IN_DOUBT: Refusal = { refusal: "This may not be a question. If it is, mark it as one first." };

export function isListed(question: ProseQuestion): question is Listed {
  return question.options !== undefined;
}

/** The lines of the section that holds `part`. Reading keeps only ranges, so an edit looks at the lines again. */
export function linesAround({ markdown, sections }: Document, part: Span): Line[] {
  const section = spanAt(sections, part.start);
  return section ? readLines(markdown, section, []) : [];
}

/**
 * A wrong finding costs its author a glance, and a wrong edit damages the file. So an edit wants more than reading does:
 * letters, an options label, or the tool's name right above.
 */
export function doubtAbout(place: QuestionPlace<ProseSet>): Refusal | undefined {
  const { document, set, question } = place;
  const { options } = question;
  if (set.confidence === "likely") return IN_DOUBT;
  if (showsPattern(set, question)) return NOT_FIXED;
  if (set.confidence === "declared" || !options) return undefined;
  if (mayHandleAnswers(place)) return IN_DOUBT;
  const lines = linesAround(document, options);
  const index = spanAt(lines, options.start)?.index ?? 0;
  const next = lines[(spanAt(lines, options.end - 1)?.last.index ?? 0) + 1];
  const isChecklistOrDiagram = /^\[[ x-]\]|^[│┃║├└]/.test(lines[index]?.body.value ?? "");
  if (isChecklistOrDiagram || (next && !next.followsBlank && OPTIONS_LABEL.test(next.body.value))) return IN_DOUBT;
  const top = spanAt(lines, question.start)?.index ?? index;
  const near = [...lines.slice(Math.max(0, top - 1), top + 1), ...lines.slice(Math.max(0, index - 1), index + 1)];
  const signs = [
    options.items.every(({ mark }) => mark && !/\d/.test(mark.value[0] ?? "")),
    near.some(({ body }) => OPTIONS_LABEL.test(body.value)),
    near.some((line) => within(document.mentions, line).length > 0),
  ];
  return signs.includes(true) ? undefined : IN_DOUBT;
}

/** A list that goes through the letters of the question above, and asks nothing, may say what to do with each answer. */
function mayHandleAnswers({ document, question }: QuestionPlace<ProseSet>): boolean {
  const { sets, sections, mentions } = document;
  const { text, options } = question;
  const earlier = sets.flatMap(({ questions }) => questions).findLast(({ end }) => end <= question.start)?.options;
  if (text || !options || !earlier || leadsOn(earlier.items)) return false;
  const isAskedAnew =
    spanAt(sections, earlier.start) !== spanAt(sections, options.start) ||
    within(mentions, { start: earlier.end, end: options.start }).length > 0;
  const marks = earlier.items.map((option) => markOf(option)?.value);
  return !isAskedAnew && options.items.every(({ mark }) => mark && marks.includes(mark.value));
}

/** The question, if its options can be moved one by one. */
export function movable(place: QuestionPlace<ProseSet>): Listed | Refusal {
  const { document, question } = place;
  const doubt = doubtAbout(place);
  if (doubt) return doubt;
  if (!isListed(question)) return { refusal: "Its options are not written out." };
  const { items } = question.options;
  const gaps = items.slice(1).map(({ start }, index) => document.source.text.slice(items[index]?.end, start));
  if (gaps.some((gap) => hasWord(gap.replace(/\b(?:or|and)\b/, ""))))
    return { refusal: "Other text stands between its options." };
  const lines = linesAround(document, question.options);
  const last = spanAt(lines, question.options.end - 1)?.last;
  const next = last && lines[last.index + 1];
  if (
    next &&
    (next.letter
      ? !next.followsBlank
      : fenceOf(next) && next.leaf === last.leaf && /^\W*(?:\.\.\.|…)/.test(next.body.value))
  )
    return { refusal: `Line ${document.source.lineNumberAt(next.start)} may be another option.` };
  const marks = items.flatMap(({ mark }) => mark?.value ?? []);
  return marks.every((mark, index) => mark === markAt(items, index))
    ? question
    : { refusal: "Its letters or numbers are not in order." };
}

/** The letter or number at `index` of a list like this one. A list that repeats `1.` goes on doing so. */
export function markAt([first, second]: readonly Option[], index: number): string | undefined {
  return first?.mark && markAfter(first.mark.value, first.mark.value === second?.mark?.value ? 0 : index);
}
