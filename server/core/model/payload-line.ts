import { PAYLOAD_MARKER } from "../hosts/widget";
import type { Text } from "../syntax/tree";
import type { Source } from "../text/source";
import { isPlaceholder } from "./placeholders";
import type { QuestionSet } from "./question";

const LINE = /([`*_"”]*)(?:<br ?\/?>)?[ \t\\]*\r?\n[ \t]*((?:[^\r\n]*\|[ \t]*\r?\n){0,50}[^\r\n]*)/y;
/** A bar inside a placeholder, as in `<Peas | Kale>`, separates nothing. */
const BETWEEN_PAIRS = /(?<=\s)\|(?=\s|$)(?<![<{[][^<>{}[\]:]{0,200})/;
/** Code, bold, italic or quote marks around the whole of a text. */
const WRAPPED = /^(`|\*\*|\*|__|_|")((?:(?!\1).)+)\1$|^(“)([^”]+)”$/s;
/** Each is searched for in every payload line, and a skill that works has none. */
const MOST_UNSPLIT = 20;

/** The example payload under a marker that stands alone. A marker inside a sentence is only talked about. */
export function payloadLineAfter(source: Source, marker: number): Text | undefined {
  LINE.lastIndex = marker + PAYLOAD_MARKER.length;
  const [, closer, line] = LINE.exec(source.text) ?? [];
  if (line === undefined || /[\p{L}#]/u.test(source.text.slice(source.lineStart(marker), marker))) return undefined;
  const start = LINE.lastIndex - line.length;
  const aside = line.search(/<!--|<br ?\/?>/);
  const value = aside < 0 ? line : line.slice(0, aside);
  // A mark that opens before the marker may close only after the payload.
  const isOpen = !closer && /[`*_"“]/.test(source.text.charAt(marker - 1));
  const inner = unwrapped(isOpen ? value.trimEnd().replace(/[`*_"”]{1,3}$/, "") : value, start);
  return inner.value === line.trim() ? { start, end: start + line.length, value: line } : inner;
}

/** The declared keys and labels that hold a separator. Where an example spells one out, it is still one text. */
export function textsWithSeparators(blocks: readonly QuestionSet[]): string[] {
  const texts = blocks.flatMap(({ questions }) =>
    questions.flatMap(({ key, labels }) => [
      ...(key && /[:|]/.test(key.value) ? [key] : []),
      ...labels.filter(({ value }) => value.includes("|")),
    ]),
  );
  return texts.slice(0, MOST_UNSPLIT).map(({ value }) => value);
}

export function pairsAfter(
  source: Source,
  marker: number,
  unsplit: readonly string[],
): { key: Text; value: Text | undefined }[] {
  const line = payloadLineAfter(source, marker);
  if (!line) return [];
  const masked = unsplit.reduce((text, each) => text.replaceAll(each, () => each.replace(/[:|]/g, "\0")), line.value);
  const part = (from: number, to: number): Text => unwrapped(source.text.slice(from, to), from);
  let next = line.start;
  return masked.split(BETWEEN_PAIRS).flatMap((pair) => {
    const start = next;
    next += pair.length + 1;
    const colon = pair.search(/:(?:\s|$)/);
    // `Key: Value` shows the format itself.
    if (colon <= 0 || /^\s*key ?\w?: value ?\w?\s*$/i.test(pair) || isPlaceholder(pair.trim())) return [];
    const value = part(start + colon + 1, start + pair.length);
    return { key: part(start, start + colon), value: value.value ? value : undefined };
  });
}

function unwrapped(text: string, offset: number): Text {
  const trimmed = text.trim();
  const [, mark, inner, curly, quoted] = WRAPPED.exec(trimmed) ?? [];
  const value = inner ?? quoted ?? trimmed;
  const start = offset + text.indexOf(trimmed) + (mark ?? curly ?? "").length;
  return { start, end: start + value.length, value };
}
