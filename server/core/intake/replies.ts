import type { Host } from "../hosts/host";
import { type Pair, readPayload, writePayload } from "../hosts/payload";

/** With no label and no text, the question was skipped. */
export interface Answer {
  key: string;
  labels: string[];
  /** The user's own words. */
  freeText: string | undefined;
}

interface ReplyShape {
  write(answers: readonly Answer[]): string;
  /** `keys` are those that were asked, in order: a model finds the answers in a sentence by knowing its questions. */
  read(reply: string, keys: readonly string[]): Pair[];
}

/** How Codex's terminal UI marks the user's own words. */
const NOTE = "user_note: ";

function valuesOf({ labels, freeText }: Pick<Answer, "labels" | "freeText">): string[] {
  return freeText === undefined ? labels : [...labels, freeText];
}

export function pairOf(answer: Answer): Pair {
  return [answer.key, valuesOf(answer).join(", ")];
}

function given(answers: readonly Answer[]): Answer[] {
  return answers.filter((answer) => valuesOf(answer).length > 0);
}

/** `{"answers":{KEY:VALUE}}` */
function jsonShape<Value>(write: (answer: Answer) => Value | undefined, read: (value: Value) => string[]): ReplyShape {
  return {
    write: (answers) =>
      JSON.stringify({ answers: Object.fromEntries(answers.map((answer) => [answer.key, write(answer)])) }),
    read: (reply) =>
      Object.entries((JSON.parse(reply) as { answers: Record<string, Value> }).answers).map(([key, value]) => [
        key,
        read(value).join(", "),
      ]),
  };
}

/** How the pairs of a reply in plain text are set. Hosts escape nothing in them. */
interface Layout {
  open(key: string): string;
  close: string;
  between: string;
}

const QUOTED_PAIRS: Layout = { open: (key) => `"${key}"="`, close: '"', between: ", " };
const Q_AND_A: Layout = { open: (key) => `Q: ${key}\nA: `, close: "", between: "\n\n" };
const BOLD_HEADERS: Layout = { open: (key) => `**${key}**: `, close: "", between: "\n" };

function writePairs({ open, close, between }: Layout, pairs: readonly Pair[]): string {
  return pairs.map(([key, value]) => open(key) + value + close).join(between);
}

function readerOf({ open, close, between }: Layout): ReplyShape["read"] {
  return (reply, keys) => {
    let from = 0;
    return keys.map((key, index) => {
      const start = reply.indexOf(open(key), from) + open(key).length;
      const next = keys[index + 1];
      from = next === undefined ? reply.lastIndexOf(close) : reply.indexOf(close + between + open(next), start);
      return [key, reply.slice(start, from)];
    });
  };
}

/** Claude Code's terminal UI quotes a label that has a comma, among several. */
function quotingCommas(answer: Answer): Pair {
  const values = valuesOf(answer);
  const labels = values.map((value) => (values.length > 1 && value.includes(",") ? `"${value}"` : value));
  return [answer.key, labels.join(", ")];
}

function writeSentence(answers: readonly Answer[]): string {
  const pairs = writePairs(QUOTED_PAIRS, given(answers).map(quotingCommas));
  if (!pairs) return "The user did not answer the questions.";
  return answers.some(({ freeText }) => freeText !== undefined)
    ? `The user answered: ${pairs}. Read the answers carefully — they may request clarification, changes, or that you not proceed — and follow what they actually say.`
    : `Your questions have been answered: ${pairs}. You can now continue with these answers in mind.`;
}

function writePlainSentence(answers: readonly Answer[]): string {
  const pairs = answers.map(pairOf).map(([key, value]): Pair => [key, value || "Unanswered"]);
  return `User has answered your questions: ${writePairs(QUOTED_PAIRS, pairs)}. You can now continue with the user's answers in mind.`;
}

/** What the model receives from each kind of host, and how that reads back. */
export const REPLY_SHAPES: Record<Host["reply"]["shape"], ReplyShape> = {
  payload: { write: (answers) => writePayload(given(answers).map(pairOf)), read: readPayload },
  sentence: { write: writeSentence, read: readerOf(QUOTED_PAIRS) },
  "plain-sentence": { write: writePlainSentence, read: readerOf(QUOTED_PAIRS) },
  lines: { write: (answers) => writePairs(Q_AND_A, given(answers).map(pairOf)), read: readerOf(Q_AND_A) },
  headers: {
    write: (answers) =>
      `User has provided the following answers:\n\n${writePairs(BOLD_HEADERS, given(answers).map(pairOf))}`,
    read: readerOf(BOLD_HEADERS),
  },
  labels: jsonShape(
    (answer) => pairOf(answer)[1] || undefined,
    (value) => [value],
  ),
  lists: jsonShape(
    ({ labels, freeText }) => ({ answers: valuesOf({ labels, freeText: freeText && NOTE + freeText }) }),
    ({ answers }) => answers.map((value) => (value.startsWith(NOTE) ? value.slice(NOTE.length) : value)),
  ),
  selections: jsonShape(
    (answer) => ({ selected: answer.labels, freeText: answer.freeText ?? null, skipped: !pairOf(answer)[1] }),
    ({ selected, freeText }) => valuesOf({ labels: selected, freeText: freeText ?? undefined }),
  ),
  single: {
    write: ([answer]) =>
      JSON.stringify({ answer: answer ? pairOf(answer)[1] : "", wasFreeform: answer?.freeText !== undefined }),
    read: (reply, keys) => keys.map((key) => [key, (JSON.parse(reply) as { answer: string }).answer]),
  },
};
