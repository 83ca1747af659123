import type { Document } from "../model/document";
import type { NotationId } from "../model/question";

/** A question as `check --format json` lists it. Lines count from 1. */
export interface Ask {
  line: number;
  endLine: number;
  tool: string;
  notation: NotationId;
  /** Null where it is not written, or is computed. So is a label. */
  text: string | null;
  options: { label: string | null; line: number }[];
}

export function asksOf({ sets, source }: Document): Ask[] {
  const lineOf = (offset: number): number => source.positionAt(offset).line + 1;
  return sets.flatMap(({ host, notation, questions }) =>
    questions.map(({ start, end, text, options }) => ({
      line: lineOf(start),
      endLine: lineOf(end),
      tool: host.tool,
      notation,
      text: text?.value ?? null,
      options: (options?.items ?? []).map(({ label, start }) => ({ label: label?.value ?? null, line: lineOf(start) })),
    })),
  );
}
