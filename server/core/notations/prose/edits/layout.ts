import type { Document } from "../../../model/document";
import type { Source } from "../../../text/source";
import { type Span, spanAt } from "../../../text/span";
import { hasWord } from "../../../text/words";
import { type Line, readLines } from "../lines";
import type { ProseQuestion } from "../question";

/** A question that has its options written out. */
export type Listed = ProseQuestion & { options: NonNullable<ProseQuestion["options"]> };

/** How a question lies in the file. Reading keeps only its ranges, so an edit looks at the lines again. */
export interface Layout {
  /** From the first that gives a part of it to the last. */
  lines: Line[];
  /** The line that holds its options, or the one right above them. */
  lead: Line | undefined;
  lineOf(part: Span | undefined): Line | undefined;
}

export function layoutOf({ markdown, sections }: Document, question: Listed): Layout {
  const section = spanAt(sections, question.options.start);
  const all = section ? readLines(markdown, section, []) : [];
  const lineOf = (part: Span | undefined): Line | undefined => part && spanAt(all, part.start);
  const first = lineOf(question.options);
  return {
    lines: all.filter(({ start, end }) => question.start < end && start < question.end),
    lead: question.shape === "run" ? first : all[(first?.index ?? 0) - 1],
    lineOf,
  };
}

export function isListed(question: ProseQuestion): question is Listed {
  return question.options !== undefined;
}

/** Whether only spaces and separators stand between the options, so that they can be moved one by one. */
export function hasPlainGaps({ text }: Source, { options: { items } }: Listed): boolean {
  return items
    .slice(1)
    .every(({ start }, index) => !hasWord(text.slice(items[index]?.end, start).replace(/\b(?:or|and)\b/, "")));
}
