import type { Document } from "../model/document";
import type { Confidence, NotationId } from "../model/question";

/** A question as `check --format json` lists it. Lines count from 1. */
export interface AskEntry {
  line: number;
  endLine: number;
  tool: string;
  notation: NotationId;
  confidence: Confidence;
  /** Null where it is not written, or is computed. So is a label. */
  text: string | null;
  options: { label: string | null; line: number }[];
}

export function asksOf({ sets, source }: Document): AskEntry[] {
  const lineOf = (offset: number): number => source.positionAt(offset).line + 1;
  return sets.flatMap(({ host, notation, confidence, questions }) =>
    questions.map(({ start, end, text, options }) => ({
      line: lineOf(start),
      endLine: lineOf(end),
      tool: host.tool,
      notation,
      confidence,
      text: text?.value ?? null,
      options: (options?.items ?? []).map(({ label, start }) => ({ label: label?.value ?? null, line: lineOf(start) })),
    })),
  );
}

/** A place that tells the model to ask, where no question was read. */
export interface Unread {
  line: number;
  tool: string;
}

export function unreadOf({ unread, source }: Document): Unread[] {
  return unread.map(({ start, host }) => ({ line: source.positionAt(start).line + 1, tool: host.tool }));
}
