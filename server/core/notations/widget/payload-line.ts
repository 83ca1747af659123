import { PAYLOAD_MARKER, TOO_MANY_WORDS } from "../../hosts/widget";
import { hasPlaceholder, isPlaceholder } from "../../model/placeholders";
import type { QuestionSet } from "../../model/question";
import type { Source } from "../../text/source";
import type { Text } from "../../text/span";
import { hasAtLeastWords } from "../../text/words";

const LINE = /[`*_"”]*(?:<br ?\/?>)?[ \t\\]*\r?\n[ \t]*(?:[-*+] +(?=`))?((?:[^\r\n]*\|[ \t]*\r?\n){0,50}[^\r\n]*)/y;
/** A bar inside a placeholder, as in `<Peas | Kale>`, separates nothing. */
const BETWEEN_PAIRS = /(?<=\s)\|(?=\s|$)(?<![<{[][^<>{}[\]:]{0,200})/;
/** Code, bold, italic and quote marks. They may stand around a key, a value, a pair or the whole payload. */
const MARKS = /^[`*_"“]{1,4}\s*|[`*_"”]{1,4}\.?$/g;
/** A comment or an ellipsis after the last value, outside any placeholder. */
const NOTE = /\s(?:(?:--|\/\/|#|<-|←)\s|(?:\.\.\.|…)$)(?<![<{[](?!-)[^<>{}[\]]{0,200})/;
/** Each is searched for in every payload line, and a skill that works has none. */
const MOST_UNSPLIT = 20;

/** The example payload under a marker that stands alone. A marker inside a sentence is only talked about. */
export function payloadLineAfter(source: Source, marker: number): Text | undefined {
  LINE.lastIndex = marker + PAYLOAD_MARKER.length;
  const [, line] = LINE.exec(source.text) ?? [];
  if (line === undefined || /^[-*+] /.test(line)) return undefined;
  if (/[\p{L}#]/u.test(source.text.slice(source.lineStart(marker), marker))) return undefined;
  const start = LINE.lastIndex - line.length;
  const [value = ""] = line.split(/<!--|<br ?\/?>/, 1);
  return { start, end: start + value.length, value };
}

/** Reads example payloads. A declared key or label is read as it is, whatever separators or marks it holds. */
export class PayloadReader {
  private readonly unsplit: string[] = [];
  /** The declared texts that start or end with a mark, by how they read without it. */
  private readonly marked = new Map<string, string[]>();
  private labels: Set<string> | undefined;

  constructor(
    private readonly source: Source,
    private readonly blocks: readonly QuestionSet[],
  ) {
    for (const { key, labels } of blocks.flatMap(({ questions }) => questions)) {
      for (const text of key ? [key, ...labels] : labels) {
        const { value } = text;
        if ((text === key ? /[:|]/ : /\|/).test(value) && this.unsplit.length < MOST_UNSPLIT) this.unsplit.push(value);
        const bare = value.replace(MARKS, "");
        if (bare !== value) this.marked.set(bare, [...new Set(this.marked.get(bare)).add(value)]);
      }
    }
  }

  pairsIn(line: Text): { key: Text; value: Text | undefined; isTentative: boolean }[] {
    const masked = this.unsplit.reduce(
      (text, each) => text.replaceAll(each, () => each.replace(/[:|]/g, "\0")),
      line.value,
    );
    let next = line.start;
    const pairs = masked.split(BETWEEN_PAIRS);
    const last = pairs.findLastIndex((pair) => pair.includes(":"));
    return pairs.flatMap((pair, index) => {
      const start = next;
      next += pair.length + 1;
      const colon = /:[*_]{0,2}(?=\s|$)/.exec(pair);
      if (!colon?.index || isPlaceholder(pair.trim().replace(MARKS, ""))) return [];
      const key = this.textBetween(start, start + colon.index);
      const written = this.textBetween(start + colon.index + colon[0].length, start + pair.length);
      const value = index === last ? this.withoutNote(written) : written;
      // `Key: Value` shows the format itself.
      if (/^key ?\w?$/i.test(key.value) && /^value ?\w?$/i.test(value.value)) return [];
      return { key, value: value.value ? value : undefined, isTentative: pairs.length === 1 && this.isSentence(value) };
    });
  }

  /** `Note: never guess an answer.` has a pair's shape, but is longer than a label, or ends as none does. */
  private isSentence({ value }: Text): boolean {
    if (!hasAtLeastWords(value, /[.!]$/.test(value) ? 2 : TOO_MANY_WORDS)) return false;
    return !this.isLabel(value) && !hasPlaceholder(value) && !value.includes(": ");
  }

  private withoutNote(text: Text): Text {
    const note = NOTE.exec(text.value);
    return note && !this.isLabel(text.value) ? this.textBetween(text.start, text.start + note.index) : text;
  }

  private isLabel(value: string): boolean {
    this.labels ??= new Set(
      this.blocks.flatMap(({ questions }) => questions.flatMap(({ labels }) => labels.map((label) => label.value))),
    );
    return this.labels.has(value);
  }

  private textBetween(from: number, to: number): Text {
    const written = this.source.text.slice(from, to);
    const bare = written.trim().replace(MARKS, "");
    const value = this.marked.get(bare)?.find((text) => written.includes(text)) ?? bare;
    const start = from + written.indexOf(value);
    return { start, end: start + value.length, value };
  }
}
