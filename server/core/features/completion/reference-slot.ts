import { PAYLOAD_MARKER } from "../../hosts/widget";
import type { KeyedReference } from "../../model/reference";
import { payloadLineAfter } from "../../notations/widget/payload-line";
import { keyBefore } from "../../notations/widget/plain-words";
import { decodeEscapes } from "../../syntax/quotes";
import type { Source } from "../../text/source";
/** The place of a key or a label in a reference, which the cursor is in. */
export interface Slot {
  form: KeyedReference["form"];
  /** The question whose label is wanted. Absent where a key is. */
  key: string | undefined;
  typed: string;
  /** The quote that is already open, if one is. */
  quote: string | undefined;
}

const KEY = String.raw`(?<keyQuote>["'])(?<key>(?:\\.|(?!\k<keyQuote>)[^\\\n])*)\k<keyQuote>`;
const TYPED = String.raw`(?:(?<quote>["'])(?<typed>(?:\\.|(?!\k<quote>)[^\\\n])*))?$`;
const IN_INDEX = new RegExp(String.raw`\banswers\[[ \t]*${TYPED}`);
const IN_COMPARISON = new RegExp(String.raw`\banswers\[[ \t]*${KEY}[ \t]*\]\x60?[ \t]*[!=]==?[ \t]*${TYPED}`);
const MAP_START = /\banswers[ \t]*=[ \t]*\{/g;
/** Whole entries, as they stand between a map's `{` and the one being typed. */
const ENTRIES = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\{[^{}\n]*\}/g;
const IN_ENTRY = new RegExp(String.raw`(?:^|[{,])[ \t]*(?:${KEY}[ \t]*:[ \t]*)?${TYPED}`);
const IN_WORDS = /^(?<lead>.*[ =])(?<! or |, )(?:"[^"]*"(?:,|,? or) )*(?:(?<quote>")(?<typed>[^"]*))?$/;
const LOOK_BEHIND = 600;
const LONGEST_MAP = 20_000;

export function slotAt(source: Source, offset: number): Slot | undefined {
  const line = source.text.slice(Math.max(source.lineStart(offset), offset - LOOK_BEHIND), offset);
  return (
    slotOf("index", IN_COMPARISON.exec(line) ?? IN_INDEX.exec(line)) ??
    slotOf("map", isInMap(source, offset) ? IN_ENTRY.exec(line) : null) ??
    slotInPayload(source, offset) ??
    slotInWords(line)
  );
}

/** The key after `If `, or the label in `If Sun is "`. */
function slotInWords(line: string): Slot | undefined {
  const { quote, typed = "", lead = "" } = IN_WORDS.exec(line)?.groups ?? {};
  const key = keyBefore(lead);
  if (key !== undefined) return { form: "words", key, typed, quote };
  const begun = /\b(?:If|When|Unless) ([\p{L}\p{N} ]{0,30})$/u.exec(line)?.[1];
  return begun === undefined ? undefined : { form: "words", key: undefined, typed: begun, quote: undefined };
}

function slotOf(form: Slot["form"], match: RegExpExecArray | null): Slot | undefined {
  if (!match?.groups) return undefined;
  const { key, typed = "", quote } = match.groups;
  return { form, key: key === undefined ? undefined : decodeEscapes(key), typed, quote };
}

function isInMap({ text }: Source, offset: number): boolean {
  const before = text.slice(Math.max(0, offset - LONGEST_MAP), offset);
  const map = [...before.matchAll(MAP_START)].at(-1);
  return !!map && !/[}`]|\n[ \t\r]*\n[ \t]*\w/.test(before.slice(map.index + map[0].length).replace(ENTRIES, ""));
}

function slotInPayload(source: Source, offset: number): Slot | undefined {
  const { text } = source;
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
  const [key, typed] = colon < 0 ? [undefined, pair] : [pair.slice(0, colon), pair.slice(colon + 2)];
  return { form: "payload", key, typed, quote: undefined };
}
