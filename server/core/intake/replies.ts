import type { Host } from "../hosts/host";
import { type Pair, readPayload, writePayload } from "../hosts/payload";

export interface Answer {
  key: string;
  labels: string[];
  /** The user's own words. */
  freeText: string | undefined;
}

interface ReplyShape {
  write(answers: readonly Answer[]): string;
  read(reply: string): Pair[];
}

function valuesOf({ labels, freeText }: Pick<Answer, "labels" | "freeText">): string[] {
  return freeText === undefined ? labels : [...labels, freeText];
}

export function pairOf(answer: Answer): Pair {
  return [answer.key, valuesOf(answer).join(", ")];
}

/** `{ "answers": { KEY: VALUE } }` */
function jsonShape<Value>(write: (answer: Answer) => Value, read: (value: Value) => string[]): ReplyShape {
  return {
    write: (answers) =>
      JSON.stringify({ answers: Object.fromEntries(answers.map((answer) => [answer.key, write(answer)])) }, null, 2),
    read: (reply) =>
      Object.entries((JSON.parse(reply) as { answers: Record<string, Value> }).answers).map(([key, value]) => [
        key,
        read(value).join(", "),
      ]),
  };
}

/** How each kind of host words its answer, and how that reads back. */
export const REPLY_SHAPES: Record<Host["reply"]["shape"], ReplyShape> = {
  payload: { write: (answers) => writePayload(answers.map(pairOf)), read: readPayload },
  lines: {
    write: (answers) =>
      answers
        .map(pairOf)
        .map(([question, value]) => `Q: ${question}\nA: ${value}`)
        .join("\n\n"),
    read: (reply) =>
      [...reply.matchAll(/Q: (.*?)\nA: (.*?)(?=\n\nQ: |$)/gs)].map(([, key = "", value = ""]) => [key, value]),
  },
  labels: jsonShape(
    (answer) => pairOf(answer)[1],
    (value) => [value],
  ),
  lists: jsonShape(
    (answer) => ({ answers: valuesOf(answer) }),
    ({ answers }) => answers,
  ),
  selections: jsonShape(
    ({ labels, freeText }) => ({ selected: labels, freeText: freeText ?? null, skipped: false }),
    ({ selected, freeText }) => valuesOf({ labels: selected, freeText: freeText ?? undefined }),
  ),
};
