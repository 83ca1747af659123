// Takes a question out of its prose. Every line around it must have a clear fate, or the edit is refused: a line goes if
// it only spells the question, loses its end if the question trails it, and otherwise stays where it is.

import { fenceOf } from "../../../markdown/lines";
import type { Document } from "../../../model/document";
import { decodeEscapes } from "../../../syntax/quotes";
import { type Attempt, isRefusal, type Refusal } from "../../../text/edit";
import { wordsIn, wouldLose } from "../../../text/lost-words";
import { byStart, type Span, sharesText, spanAt, within } from "../../../text/span";
import { toolNamesFor } from "../../lead-in";
import type { Replacement } from "../../notation";
import { ASIDE, BRANCH, ENDS_IN_COLON, FIELD, ignoringCase, TOOL } from "../grammar";
import type { Line } from "../lines";
import type { ProseSet } from "../question";
import { closing, words } from "../vocabulary";
import { closingMarks } from "./brackets";
import { orderInBranch, titleOf } from "./expand";
import { faultIn, SHOWS_TEXT, unreadSibling } from "./faults";
import { doubtAbout, isListed, type Listed, linesAround } from "./layout";
import { splice } from "./splice";
import { onlyNamesTool, saysSomething } from "./wording";

/** What opens the part that a line trails with: `— "`, ` (`, `. Options: [`. */
const OPENER = ignoringCase(
  String.raw`(?:(?<=[.:;,—–(]\s?)[*_]{0,2}${words("options", "question", "header")}[*_]{0,2}[:：][*_]{0,2})?[\s"“「'\x60([（—–→,-]{0,200}(?:(?<=\s)[*_]{1,2}["“]?)?$`,
);
/** The label of the options, at the end of a line that says something else. */
const LAST_LABEL = ignoringCase(
  String.raw`(?<=[.!?。][)*_]{0,3})\s+[*_]{0,2}${words("options")}[*_]{0,2}[:：][*_]{0,2}\s*$`,
);
const HANDS_OVER = [
  closing("ask", "options", "handOver"),
  ignoringCase(TOOL, String.raw`${ASIDE}\W{0,3}$`),
  ENDS_IN_COLON,
];

export function replaceSet(document: Document, set: ProseSet, replacement: Replacement): Attempt {
  const { source } = document;
  const doubt = set.questions.map((question) => doubtAbout({ document, set, question })).find(Boolean);
  if (doubt) return doubt;
  const questions = set.questions.filter(isListed);
  const [first, last] = [questions[0], questions.at(-1)];
  if (!first || !last || questions.length < set.questions.length)
    return { refusal: "Its options are not written out." };
  const all = linesAround(document, last.options);
  const refusal = questions.map((question) => faultIn(document, question, all)).find(Boolean);
  if (refusal) return refusal;
  const sibling = unreadSibling(document, set, all);
  if (sibling)
    return {
      refusal: `Line ${source.lineNumberAt(sibling.start)} puts it with other questions, which would be left behind.`,
    };
  if (!spanAt(all, first.options.start)) return { refusal: "Its questions stand under headings of their own." };

  const own = all.filter((line) => sharesText(line, { start: first.start, end: last.end }));
  const blocks = own.flatMap((line) => shownBlocks(document, line));
  const lines = all.filter((line) => own.includes(line) || blocks.some((block) => sharesText(block, line)));
  const parts = questions.flatMap((question) => partsOf(question, lines)).sort(byStart);
  const heads = new Map<Line, string>();
  for (const line of lines) {
    const head = headOf(document, line, parts);
    const fault = head === undefined ? faultInStaying(document, line, questions) : isRefusal(head) ? head : undefined;
    if (fault) return fault;
    if (head && !isRefusal(head)) heads.set(line, head.text);
  }
  const above = all.findLast(({ end }) => end <= first.options.start);
  if (above && !heads.has(above) && LAST_LABEL.test(source.slice(above)))
    heads.set(above, source.text.slice(source.lineStart(above.start), above.end).replace(LAST_LABEL, ""));
  const orphan = all.find((line) => !heads.has(line) && line.parent && heads.get(line.parent) === "");
  if (orphan)
    return { refusal: `Line ${source.lineNumberAt(orphan.start)} stands under the question, but is not part of it.` };

  const movedDown = replacement.dropsTool ? dropLeadIn(document, set, all, heads) : [];
  const edit = splice(source, heads, blocks, last.options, [replacement.markdown, ...movedDown].join("\n\n"));
  const repeated = questions.flatMap(({ options }) => options.items.map((option) => orderInBranch(document, option)));
  const kept = new Set(wordsIn(decodeEscapes([edit.text, replacement.carriedElsewhere, ...repeated].join(" "))));
  const lost = wordsIn(source.slice(edit)).filter(
    (word) => !kept.has(word) && !onlyNamesTool(word) && !wordsIn(last.values.header?.value ?? "").includes(word),
  );
  return lost.length > 0 ? wouldLose(lost) : [edit];
}

/** A fence or a quotation shows the user all that it holds, unless it is the author's aside, which names the tool. */
function shownBlocks({ mentions }: Document, line: Line): Span[] {
  const fence = fenceOf(line);
  return [...(line.quote && within(mentions, line.quote).length === 0 ? [line.quote] : []), ...(fence ? [fence] : [])];
}

/** The ranges that the replacement carries. */
function partsOf(question: Listed, lines: readonly Line[]): Span[] {
  const { text, values, options } = question;
  const title = values.header
    ? undefined
    : titleOf(
        question,
        lines.filter((line) => sharesText(line, question)),
      );
  return [options, text, title, values.header, values.multiSelect].filter(
    (part): part is NonNullable<typeof part> => !!part && part.end > part.start,
  );
}

/** What is left of a line once the question is out of it. Undefined if it holds nothing of the question. */
function headOf(document: Document, line: Line, parts: readonly Span[]): { text: string } | Refusal | undefined {
  const { source, mentions } = document;
  const inside = parts.filter((part) => sharesText(part, line));
  const rest = (from: number): string =>
    [...source.text.slice(from, line.end).split("")]
      .filter((_, at) => !inside.some(({ start, end }) => start <= from + at && from + at < end))
      .join("");
  const number = source.lineNumberAt(line.start);
  const isOption = inside.some(({ start, end }) => start <= line.start && line.body.end <= end);
  const isSpent = line.kind === "text" && within(mentions, line).length === 0 && !saysSomething(rest(line.start));
  if (isOption || isSpent)
    return isOption || !/^\d/.test(line.marker?.value ?? "")
      ? { text: "" }
      : { refusal: `Line ${number} is one of several numbered steps.` };
  if (line.kind === "heading" || inside.length === 0) return undefined;
  const trailing = inside.find(({ start }) => start > line.body.start && !saysSomething(rest(start)));
  const head = trailing && withoutOpener(source.slice({ start: source.lineStart(line.start), end: trailing.start }));
  // A setting may stay in the sentence that leads up to the call.
  const isCarriedTwice = (part: Span): boolean =>
    part.start < (trailing?.start ?? line.end) && !/select|multi/i.test(source.slice(part));
  if (!trailing && !inside.some(isCarriedTwice)) return undefined;
  const lead = trailing && source.text.slice(line.body.start, trailing.start).replace(OPENER, "");
  // A bare "- Summary:" would be left with nothing after it.
  const isBareField =
    !!line.marker && FIELD.exec(`${lead} `)?.[0].trim() === lead && within(mentions, line).length === 0;
  const isWhole =
    head &&
    !isBareField &&
    !inside.some(isCarriedTwice) &&
    !closingMarks(head) &&
    HANDS_OVER.some((ending) => ending.test(head));
  if (!isWhole || shownBlocks(document, line).length > 0)
    return { refusal: `Line ${number} says more than the question. Give the question lines of its own first.` };
  return { text: ENDS_IN_COLON.test(head) ? head : `${head.replace(/[.,;。]$/, "")}:` };
}

/** The backtick after a tool's name looks like one that opens an option. */
function withoutOpener(text: string): string {
  const head = text.replace(OPENER, "");
  const closing = closingMarks(head);
  return text.startsWith(head + closing) ? head + closing : head;
}

function faultInStaying(document: Document, line: Line, questions: readonly Listed[]): Refusal | undefined {
  const number = document.source.lineNumberAt(line.start);
  const [first, last] = [questions[0], questions.at(-1)] as [Listed, Listed];
  if (shownBlocks(document, line).length > 0)
    return { refusal: `Line ${number} is shown with the question, and has no place in a call.` };
  if (first.options.end < line.start && line.end < last.options.start)
    return { refusal: `Line ${number} stands between the questions of one call.` };
  const isUnderText = first.text && first.text.end <= line.start && line.end < first.options.start;
  if (isUnderText && SHOWS_TEXT.test(line.body.value))
    return { refusal: `Line ${number} may add to the question's text. Move it below the options first.` };
  const isCondition = line.start > first.start && line.end < last.options.start && BRANCH.test(line.body.value);
  return isCondition ? { refusal: `Line ${number} makes the options depend on a condition.` } : undefined;
}

/** Takes out a line that only says to use the tool. It is returned if the next question still needs it. */
function dropLeadIn(document: Document, set: ProseSet, all: readonly Line[], heads: Map<Line, string>): string[] {
  const { source, sets } = document;
  const line = spanAt(all, set.name.start);
  const text = line && (heads.get(line) ?? source.slice(line));
  if (line?.kind !== "text" || line.marker || !text || !onlyNamesTool(text)) return [];
  heads.set(line, "");
  const next = sets[sets.indexOf(set) + 1];
  return next && spanAt(all, next.start) && toolNamesFor(document, next).length === 0 ? [text.trim()] : [];
}
