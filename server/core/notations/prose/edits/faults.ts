// Why a question in prose cannot be spelt out as a call.

import type { Document } from "../../../model/document";
import type { Refusal } from "../../../text/edit";
import type { Source } from "../../../text/source";
import { type Span, sharesText, spanAt, within } from "../../../text/span";
import { quoted } from "../../../text/words";
import { NOT_FIXED } from "../../follow-up";
import { QUESTION_MARK, SERIES_LABEL, TAB_LABEL } from "../grammar";
import type { Line } from "../lines";
import type { ProseSet } from "../question";
import type { Listed } from "./layout";
import { isForTheModel, onlyNamesTool } from "./wording";

/** In characters. A longer text is a report or a template, which nobody could keep up as one string. */
const LONGEST_TEXT = 500;
const SEVERAL_QUESTIONS = /\b(?:multiple|several|both|two|three|four|[2-9]) (?:\w+ )?(?:questions|tabs)\b/i;
export const SHOWS_TEXT = /^["“「]|[:：][*_]{0,2}\s["“「]/;

/** A line that shows the call to have more questions than were read: "with two tabs", or a `Tab` or `Q2` outside it. */
export function unreadSibling({ source }: Document, set: ProseSet, all: readonly Line[]): Span | undefined {
  const isLabelled = ({ body, kind }: Line): boolean =>
    kind === "text" && [SERIES_LABEL, TAB_LABEL].some((label) => label.test(body.value));
  const leadIn = spanAt(all, set.name.start);
  if (leadIn && set.questions.length === 1 && SEVERAL_QUESTIONS.test(source.slice(leadIn))) return leadIn;
  const labelled = all.filter(isLabelled);
  return labelled.some((line) => sharesText(line, set)) ? labelled.find((line) => !sharesText(line, set)) : undefined;
}

/** What in a question a call has no place for. */
export function faultIn({ source, mentions }: Document, question: Listed, all: readonly Line[]): Refusal | undefined {
  const { text, options } = question;
  const line = spanAt(all, options.start);
  if (options.isOpenEnded || options.items.length < 2) return NOT_FIXED;
  if (line?.row) return { refusal: "It stands in a table." };
  if (text && text.value.length > LONGEST_TEXT)
    return { refusal: "Its text is too long to be easy to edit as one string." };
  const order = [text, ...question.labels].find((each) => each && isForTheModel(each.value));
  if (order)
    return { refusal: `Line ${source.lineNumberAt(order.start)} mixes words for the user with words for the model.` };
  const noted = options.items.find(({ notes }) =>
    notes.some((note) => source.startsLine(note.start) || all.some(({ body }) => body.start === note.start)),
  );
  if (noted)
    return { refusal: `The lines under ${quoted(noted.label?.value ?? "")} may be for the user or for the model.` };
  const next = all[(spanAt(all, options.end - 1)?.last.index ?? 0) + 1];
  if (next?.letter && !next.followsBlank)
    return { refusal: `Line ${source.lineNumberAt(next.start)} may be another option.` };
  const isFarText = text && within(mentions, { start: source.lineEnd(text.end), end: options.start }).length > 0;
  const isShownBelow =
    !text && next && [next, all[next.index + 1]].some((each) => each?.quote && each.quote !== line?.quote);
  if (isFarText || isShownBelow || (!text && line && endsQuotation(source, line, options)))
    return { refusal: 'It is not clear which words are its text. Put them after "Question:" first.' };
  const above = all.filter(({ start, end }) => start < options.start && end > options.start - LONGEST_TEXT).slice(-3);
  const unread = text
    ? undefined
    : above.find(
        (each) =>
          (each.quote !== line?.quote && each.quote) ||
          QUESTION_MARK.test(before(source, each, options)) ||
          SHOWS_TEXT.test(before(source, each, options)),
      );
  return (
    unread && {
      refusal: `Line ${source.lineNumberAt(unread.start)} may hold its text. Put that after "Question:" first.`,
    }
  );
}

/** Whether the options are the last part of a quotation, whose other words the user is shown too. */
function endsQuotation(source: Source, { quote }: Line, options: Span): boolean {
  if (quote && !onlyNamesTool(source.text.slice(quote.start, options.start))) return true;
  const lines = source.text.slice(source.lineStart(options.start), source.lineEnd(options.end));
  return /["”]\s*$/.test(lines) && (lines.match(/["“”]/g) ?? []).length % 2 === 1;
}

function before({ text }: Source, { body }: Line, part: Span): string {
  return text.slice(body.start, Math.min(body.end, part.start));
}
