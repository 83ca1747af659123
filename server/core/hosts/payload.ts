import { stringLiteral } from "../syntax/quotes";
import { PAYLOAD_MARKER } from "./widget";

export type Pair = [key: string, value: string];

const BETWEEN_PAIRS = " | ";
const AFTER_KEY = ": ";
const NOT_IN_KEY = /[:|\r\n]/;
const NOT_IN_LABEL = /[|\r\n]/;

export function payloadLine(pairs: readonly Pair[]): string {
  return pairs.map(([key, value]) => key + AFTER_KEY + value).join(BETWEEN_PAIRS);
}

export function writePayload(pairs: readonly Pair[]): string {
  return `${PAYLOAD_MARKER}\n${payloadLine(pairs)}`;
}

/** Reads a payload as a skill must: without consulting the questions. */
export function readPayload(payload: string): Pair[] {
  const [marker, line] = payload.split(/\r\n?|\n/);
  if (marker !== PAYLOAD_MARKER || !line) return [];
  return line.split(BETWEEN_PAIRS).map((pair) => {
    const split = pair.indexOf(AFTER_KEY);
    return split < 0 ? [pair, ""] : [pair.slice(0, split), pair.slice(split + AFTER_KEY.length)];
  });
}

export function writeAnswersMap(pairs: readonly Pair[]): string {
  const entries = pairs.map(([key, value]) => [`${stringLiteral(key)}:`, stringLiteral(value)] as const);
  const width = entries.reduce((widest, [key]) => Math.max(widest, key.length), 0);
  return `answers = {\n${entries.map(([key, value]) => `  ${key.padEnd(width)} ${value}`).join(",\n")}\n}`;
}

/** What in this key or label the payload would take for a separator. */
export function ambiguityIn(kind: "key" | "label", text: string): string | undefined {
  const pattern = kind === "key" ? NOT_IN_KEY : NOT_IN_LABEL;
  const separator = pattern.test(text) ? pattern.exec(text)?.[0] : undefined;
  return separator && (separator.trim() ? `"${separator}"` : "a line break");
}

export function withoutSeparators(kind: "key" | "label", text: string): string {
  const plain = text.replace(/[\r\n]+/g, " ").replaceAll("|", "/");
  return (kind === "key" ? plain.replace(/(?<=\S):(?=\S)/g, "-").replace(/ ?:/g, "") : plain).trim();
}
