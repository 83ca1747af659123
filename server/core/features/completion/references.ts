import { PAYLOAD_MARKER } from "../../hosts/widget";
import type { Document } from "../../model/document";
import type { Question } from "../../model/question";
import type { Symbols } from "../../model/symbols";
import { asSnippetText, type Completion } from "../../notations/completion";
import { payloadLineAfter } from "../../notations/references/payload-line";
import { decodeEscapes, escapeFor, isQuote } from "../../syntax/quotes";
import { insert } from "../../text/edit";
import { describeQuestion } from "../describe-question";

/** What the cursor is in the middle of. */
interface Slot {
  /** The question whose label is wanted. Absent where a key is. */
  key: string | undefined;
  typed: string;
  /** The quote that is already open. Empty if quotes must be added; absent in the payload, which has none. */
  quote: string | undefined;
  /** What follows a key if the line does not go on by itself. */
  closer?: string;
}

const KEY = String.raw`(?<keyQuote>["'])(?<key>(?:\\.|(?!\k<keyQuote>)[^\\\n])*)\k<keyQuote>`;
const TYPED = String.raw`(?:(?<quote>["'])(?<typed>(?:\\.|(?!\k<quote>)[^\\\n])*))?$`;
const IN_INDEX = new RegExp(String.raw`\banswers\[[ \t]*${TYPED}`);
const IN_COMPARISON = new RegExp(String.raw`\banswers\[[ \t]*${KEY}[ \t]*\]\x60?[ \t]*[!=]==?[ \t]*${TYPED}`);
const MAP_START = /\banswers[ \t]*=[ \t]*\{/g;
/** Whole entries, as they stand between a map's `{` and the one being typed. */
const ENTRIES = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\{[^{}\n]*\}/g;
const IN_ENTRY = new RegExp(String.raw`(?:^|[{,])[ \t]*(?:${KEY}[ \t]*:[ \t]*)?${TYPED}`);
const LOOK_BEHIND = 600;
const LONGEST_MAP = 20_000;

export function completeReference({ document, questions }: Symbols, offset: number): Completion[] {
  const slot = questions.length > 0 ? slotAt(document, offset) : undefined;
  if (!slot) return [];
  const { source } = document;
  const { key, typed, quote, closer = "" } = slot;
  const rest = source.text.slice(offset, source.lineEnd(offset));
  const tail =
    quote === undefined
      ? rest.search(key === undefined ? /:|\s*(?:\||$)/ : /\s*(?:\||`|$)/)
      : closingQuoteIn(rest, quote);
  const span = { start: offset - typed.length, end: offset + Math.max(0, tail) };
  const isOpen = quote === undefined ? !rest.startsWith(":", tail) : tail < 0;
  const previousEnd = source.text.slice(0, span.start - (quote?.length ?? 0)).trimEnd().length;
  const lacksComma = quote !== undefined && closer === ": " && isQuote(source.text[previousEnd - 1]);
  const extraEdits = lacksComma ? [insert(previousEnd, ",")] : [];

  function item(value: string, question: Question): Completion {
    const mark = quote || '"';
    const isCramped = quote === undefined && /[|:]/.test(source.text.charAt(span.start - 1));
    const opening = quote === "" ? mark : isCramped ? " " : "";
    const closing = isOpen
      ? (quote === undefined ? "" : mark) + (rest.trimStart().startsWith(closer.trim()) ? "" : closer)
      : "";
    const text = opening + (quote === undefined ? value : escapeFor(mark, value)) + closing;
    const kind = key === undefined ? "key" : "label";
    return {
      label: value,
      kind,
      span,
      snippet: asSnippetText(text),
      extraEdits,
      detail: question.text?.value,
      documentation: describeQuestion(question),
    };
  }

  if (key === undefined)
    return questions.flatMap((question) => (question.key?.value ? item(question.key.value, question) : []));
  const question = questions.find((each) => each.key?.value.normalize() === key.normalize());
  return question?.labels.map(({ value }) => item(value, question)) ?? [];
}

/** The offset of the quote that closes the string, or -1 if the next quote belongs to something else. */
function closingQuoteIn(rest: string, quote: string): number {
  const index = quote ? rest.search(new RegExp(String.raw`(?<!\\)${quote}`)) : -1;
  return index > 0 && /[\s[=:]/.test(rest.charAt(index - 1)) ? -1 : index;
}

function slotAt({ source }: Document, offset: number): Slot | undefined {
  const { text } = source;
  const line = text.slice(Math.max(source.lineStart(offset), offset - LOOK_BEHIND), offset);
  const from = Math.max(0, offset - LONGEST_MAP);
  const before = text.slice(from, offset);
  const slotOf = (groups: Record<string, string | undefined> | undefined, closer: string): Slot | undefined => {
    if (!groups) return undefined;
    const key = groups.key === undefined ? undefined : decodeEscapes(groups.key);
    return { key, typed: groups.typed ?? "", quote: groups.quote ?? "", closer: key === undefined ? closer : "" };
  };
  const map = [...before.matchAll(MAP_START)].at(-1);
  const isInMap = map && !/[}`]|\n\s*\n\s*\w/.test(before.slice(map.index + map[0].length).replace(ENTRIES, ""));
  const slot =
    slotOf((IN_COMPARISON.exec(line) ?? IN_INDEX.exec(line))?.groups, "]") ??
    slotOf(isInMap ? IN_ENTRY.exec(line)?.groups : undefined, ": ");
  if (slot) return slot;

  const marker = text.lastIndexOf(PAYLOAD_MARKER, offset);
  const isNextLine =
    marker >= 0 && source.nextLineStart(marker) === source.lineStart(offset) && source.lineStart(offset) > marker;
  const payload = marker < 0 ? undefined : payloadLineAfter(source, marker);
  if (!payload || (!isNextLine && (offset < payload.start || offset > payload.end))) return undefined;
  const pair =
    text
      .slice(Math.min(payload.start, offset), offset)
      .split(/\s\|/)
      .at(-1)
      ?.replace(/^[\s`*]+/, "") ?? "";
  const colon = pair.search(/:(?: |$)/);
  if (colon < 0) return { key: undefined, typed: pair, quote: undefined, closer: ": " };
  return { key: pair.slice(0, colon), typed: pair.slice(colon + 2), quote: undefined };
}
