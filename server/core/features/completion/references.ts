import type { Question } from "../../model/question";
import type { Symbols } from "../../model/symbols";
import { asSnippetText, type Completion } from "../../notations/completion";
import { decodeEscapes, escapeFor, isQuote } from "../../syntax/quotes";
import { type Edit, insert } from "../../text/edit";
import { intendedBy } from "../../text/nearest";
import type { Source } from "../../text/source";
import type { Span } from "../../text/span";
import { fold } from "../../text/words";
import { describeQuestion } from "../describe-question";
import { type Slot, slotAt } from "./reference-slot";

/** What follows a key in each form of reference. */
const AFTER_KEY: Record<Slot["form"], string> = { index: "]", map: ": ", payload: ": ", words: " is " };

/** The keys, or the labels of one question, that may stand at the cursor. */
export function completeReference({ document: { source }, questions }: Symbols, offset: number): Completion[] {
  const slot = questions.length > 0 ? slotAt(source, offset) : undefined;
  if (!slot) return [];
  const { form, key, typed } = slot;
  const candidates = candidatesFor(questions, key);
  const names = candidates.map(({ name }) => name);
  const rest = source.text.slice(offset, source.lineEnd(offset));
  const tail = tailOfName(slot, rest, names);
  // The line under the marker may be prose, which is no place for a key.
  if (form === "payload" && tail === undefined) return [];
  const span = { start: offset - typed.length, end: offset + (tail ?? 0) };
  const write = writerFor(source, slot, span, tail !== undefined);
  const extraEdits =
    form === "map" && key === undefined ? missingComma(source, span.start - (slot.quote?.length ?? 0)) : [];
  const isWhole = form !== "payload" && tail !== undefined;
  const written = typed + rest.slice(0, tail ?? 0);
  const isName = isWhole || intendedBy(written, names) !== undefined;
  return candidates
    .filter(({ name }) => isName || mayBecome(typed, name))
    .map(({ name, question }) => ({
      label: name,
      kind: key === undefined ? "key" : "label",
      span,
      replacesValue: true,
      snippet: asSnippetText(write(name)),
      extraEdits,
      detail: question.text?.value,
      documentation: describeQuestion(question),
    }));
}

function candidatesFor(
  questions: readonly Question[],
  key: string | undefined,
): { name: string; question: Question }[] {
  if (key === undefined)
    return questions.flatMap((question) => (question.key?.value ? { name: question.key.value, question } : []));
  const question = questions.find((each) => each.key?.value.normalize() === key.normalize());
  return question?.labels.map(({ value }) => ({ name: value, question })) ?? [];
}

/** Whether what is typed is part of the name, and so no prose that would be lost. */
function mayBecome(typed: string, name: string): boolean {
  return fold(name).includes(fold(decodeEscapes(typed)));
}

/** How much of the `rest` of the line belongs to the name. Undefined where its end is not there, and prose follows. */
function tailOfName({ form, key, typed, quote }: Slot, rest: string, names: readonly string[]): number | undefined {
  const isKnown = (length: number): boolean =>
    length === 0 || intendedBy(typed + rest.slice(0, length), names) !== undefined;
  if (form === "payload") {
    const length = rest.search(key === undefined ? /:|\s*(?:\||$)/ : /\s*(?:\||`|$)/);
    return isKnown(length) ? length : undefined;
  }
  const length = quote ? rest.search(new RegExp(String.raw`(?<!\\)${quote}`)) : -1;
  if (length < 0) return undefined;
  const after = rest.slice(length + 1);
  // That quote may open a later quotation, or be an apostrophe.
  if (/^[\p{L}\p{N}]/u.test(after)) return undefined;
  const endsKey = key === undefined && form === "index" && /^\s*\]/.test(after) && !/[[\]]/.test(rest.slice(0, length));
  const isOneWord = quote === '"' && /^[\p{L}\p{N}_-]*$/u.test(rest.slice(0, length));
  return endsKey || isOneWord || isKnown(length) ? length : undefined;
}

/** Spells a name for its slot, with the quotes and separators that are not there yet. */
function writerFor(source: Source, { form, key, quote }: Slot, span: Span, hasEnd: boolean): (name: string) => string {
  const rest = source.text.slice(span.end, source.lineEnd(span.end));
  const separator = key !== undefined || rest.trimStart().startsWith(AFTER_KEY[form].trim()) ? "" : AFTER_KEY[form];
  if (form === "payload") {
    const space = /[|:]/.test(source.text.charAt(span.start - 1)) ? " " : "";
    return (name) => space + name + separator;
  }
  if (form === "words" && key === undefined) return (name) => name + (rest.trim() ? "" : separator);
  const mark = quote ?? '"';
  return (name) => (quote ? "" : mark) + escapeFor(mark, name) + (hasEnd ? "" : mark + separator);
}

/** The comma after a map's previous entry, where it lacks one. */
function missingComma(source: Source, entryStart: number): Edit[] {
  const previousEnd = source.text.slice(0, entryStart).trimEnd().length;
  return isQuote(source.text[previousEnd - 1]) ? [insert(previousEnd, ",")] : [];
}
