import { PAYLOAD_MARKER } from "../hosts/widget";
import type { Markdown } from "../markdown/document";
import { parseSketch } from "../syntax/parser";
import { contentOf, decodeEscapes } from "../syntax/quotes";
import { asString, type Text } from "../syntax/tree";
import type { Source } from "../text/source";
import type { Span } from "../text/span";
import { isPlaceholder } from "./placeholders";

/** A use of an answer. The spans of `key` and `value` leave out any quotes. */
export interface Reference {
  form: "index" | "map" | "payload";
  key: Text;
  value: Text | undefined;
  /** `reply.answers["…"]` may be another tool's answers, and `<key>` a placeholder: each counts only if the key is ours. */
  isTentative?: boolean;
}

const STRING = String.raw`(?:"(?:[^"\\\n]|\\.){0,500}"|'(?:[^'\\\n]|\\.){0,500}'|[“”][^“”\n]{0,500}[“”]|‘[^\n\]]{0,500}?’(?!\w))`;
const START = /\banswers(?:\[|[ \t]*=[ \t]*\{)|\[Elicitation complete\]/g;
const INDEX = new RegExp(String.raw`[ \t]*(${STRING})[ \t]*\](?:\x60?[ \t]*[!=]==?[ \t]*\x60?(${STRING}))?`, "y");
/** A bar inside a placeholder, as in `<Peas | Kale>`, separates nothing. */
const BETWEEN_PAIRS = /(?<=\s)\|(?=\s|$)(?<![<{[][^<>{}[\]:]{0,200})/;
const PAYLOAD_LINE = /[`*]*[ \t\\]*\r?\n[ \t]*(`?)((?:[^\r\n]*\|[ \t]*\r?\n){0,50}[^\r\n]*)/y;

export function readReferences(markdown: Markdown, sets: readonly Span[]): Reference[] {
  const { source } = markdown;
  const groups: Reference[][] = [];
  let readUpTo = 0;
  for (const match of markdown.matches(START, sets)) {
    const end = match.index + match[0].length;
    if (match.index < readUpTo) continue;
    if (match[0] === PAYLOAD_MARKER) groups.push(inPayload(source, match.index));
    else if (match[0].endsWith("[")) groups.push(inIndex(source, end, source.text[match.index - 1] === "."));
    else {
      const { root } = parseSketch(source, { ...markdown.reachFrom(match.index), start: end - 1 });
      readUpTo = root.end;
      for (const { name, value } of root.kind === "object" ? root.fields : []) {
        const label = asString(value);
        if (value) groups.push([{ form: "map", key: unquoted(source, name), value: label && unquoted(source, label) }]);
      }
    }
  }
  return groups.flat().map((use) => (isPlaceholder(use.key.value) ? { ...use, isTentative: true } : use));
}

function unquoted(source: Source, text: Text): Text {
  return { ...contentOf(source, text), value: text.value };
}

function inIndex({ text }: Source, from: number, isTentative: boolean): Reference[] {
  INDEX.lastIndex = from;
  const [whole, key, value] = INDEX.exec(text) ?? [];
  if (!whole || !key) return [];
  const inside = (literal: string, start: number): Text => ({
    start: start + 1,
    end: start + literal.length - 1,
    value: decodeEscapes(literal.slice(1, -1)),
  });
  const compared = value ? inside(value, from + whole.length - value.length) : undefined;
  return [{ form: "index", key: inside(key, from + whole.indexOf(key)), value: compared, isTentative }];
}

/** The line under a marker that stands alone. A marker inside a sentence is only talked about. */
export function payloadLineAfter(source: Source, marker: number): Text | undefined {
  PAYLOAD_LINE.lastIndex = marker + PAYLOAD_MARKER.length;
  const [, tick, line] = PAYLOAD_LINE.exec(source.text) ?? [];
  if (line === undefined || /[\p{L}#]/u.test(source.text.slice(source.lineStart(marker), marker))) return undefined;
  const start = PAYLOAD_LINE.lastIndex - line.length;
  const value = tick ? line.replace(/`\s*$/, "") : line;
  return { start, end: start + value.length, value };
}

function inPayload(source: Source, marker: number): Reference[] {
  const line = payloadLineAfter(source, marker);
  const references: Reference[] = [];
  let offset = line?.start ?? 0;
  for (const pair of line?.value.split(BETWEEN_PAIRS) ?? []) {
    const colon = pair.search(/:(?:\s|$)/);
    // `Key: Value` shows the format itself.
    if (colon > 0 && !/^\s*key ?\w?: value ?\w?\s*$/i.test(pair) && !isPlaceholder(pair.trim())) {
      const value = trimmed(pair.slice(colon + 1), offset + colon + 1);
      references.push({
        form: "payload",
        key: trimmed(pair.slice(0, colon), offset),
        value: value.value ? value : undefined,
      });
    }
    offset += pair.length + 1;
  }
  return references;
}

/** Without the spaces, and the bold marks, around it. */
function trimmed(text: string, offset: number): Text {
  const inner = text.trim();
  const value = /^\*\*(.+)\*\*$/.exec(inner)?.[1] ?? inner;
  const start = offset + text.indexOf(value);
  return { start, end: start + value.length, value };
}
