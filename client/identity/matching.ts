import * as z from "zod/mini";
import { type Card, type Form, rangeSchema } from "../../server/protocol/form";
import type { Edit } from "./places";

/** What a question is recognised by. */
export const traitsSchema = z.object({
  /** Its text, or else what stands in for that. */
  wording: z.string(),
  /** The key that its author gave it, if any. */
  name: z.string(),
  offered: z.array(z.string()),
  /** Unknown for a question from saved state of version 1. */
  surroundings: z.optional(z.object({ heading: z.string(), leadIn: z.string() })),
  /** Unknown once it was deleted, or the file may have changed unseen. */
  range: z.optional(rangeSchema),
});

export type Traits = z.infer<typeof traitsSchema>;

export function traitsOf(
  { headings = [], leadIn = "" }: Form,
  { key, header, question, options, range }: Card,
): Traits {
  const offered = options.map(({ label }) => label);
  return {
    wording: question.trim() || offered.join("\n") || header,
    // Any other key is the question's text again, or its number in the call.
    name: key === header ? key : "",
    offered,
    surroundings: { heading: headings.map(({ text }) => text).join("\n"), leadIn },
    range,
  };
}

/** One reason to take a question for an earlier one. */
interface Clue {
  /** What the two must share. A question that lacks any of it is passed over. */
  shared(question: Traits): unknown[];
  holds?(before: Traits, after: Traits, edits: readonly Edit[]): boolean;
}

const line = ({ range }: Traits): number | undefined => range?.start.line;
const name = (question: Traits): string | undefined => question.name || undefined;
const wording = (question: Traits): string | undefined => question.wording || undefined;

/** The surest first. Neither a position in a list nor the same options are ever enough. */
const CLUES: Clue[] = [
  { shared: (each) => [line(each), each.wording, each.name] },
  { shared: (each) => [line(each), wording(each)] },
  { shared: (each) => [line(each)], holds: isEditedInPlace },
  { shared: (each) => [each.wording, each.name, each.offered, each.surroundings] },
  { shared: (each) => [wording(each), each.surroundings?.leadIn || undefined] },
  { shared: (each) => [wording(each), each.surroundings?.heading] },
  { shared: (each) => [wording(each), name(each)] },
  { shared: (each) => [wording(each)] },
  { shared: (each) => [name(each)], holds: (before, after) => !before.surroundings || isReworded(before, after) },
];

function isEditedInPlace(before: Traits, after: Traits, edits: readonly Edit[]): boolean {
  const isPasted = (text: string): boolean => edits.some((edit) => edit.text.includes(text));
  const keepsName = after.name !== "" && after.name === before.name && !isPasted(after.name);
  return keepsName || (isReworded(before, after) && !isPasted(after.wording));
}

/** Whether one change leads from one wording to the other: it only adds or removes, or it leaves half in place. */
function isReworded({ wording: before }: Traits, { wording: after }: Traits): boolean {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return shorter > 0 && (head + tail === shorter || 2 * (head + tail) >= Math.max(before.length, after.length));
}

/** For each question, the earlier one that it is. On each clue, the first pool of earlier ones is tried first. */
export function match<Earlier extends Traits>(
  pools: readonly (readonly Earlier[])[],
  questions: readonly Traits[],
  edits: readonly Edit[],
): Map<Traits, Earlier> {
  const found = new Map<Traits, Earlier>();
  const freePools = pools.map((pool) => new Set(pool));
  for (const clue of CLUES) {
    for (const free of freePools) {
      const earlier = groupBy(free, clue);
      const unmatched = questions.filter((question) => !found.has(question));
      for (const [shared, group] of groupBy(unmatched, clue)) {
        for (const [before, after] of pairUp(earlier.get(shared) ?? [], group)) {
          if (clue.holds?.(before, after, edits) === false) continue;
          found.set(after, before);
          free.delete(before);
        }
      }
    }
  }
  return found;
}

/**
 * Twins pair up in order. If one has come or gone, nothing tells which, and no answer is better than another's.
 * Version 1 of the saved state kept only the twins that had an answer, and meant them for the first ones.
 */
function pairUp<Earlier extends Traits>(earlier: readonly Earlier[], later: readonly Traits[]): [Earlier, Traits][] {
  if (earlier.length !== later.length && earlier.some(({ surroundings }) => surroundings)) return [];
  return earlier.flatMap((before, index) => (later[index] ? [[before, later[index]]] : []));
}

function groupBy<Item extends Traits>(items: Iterable<Item>, clue: Clue): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const parts = clue.shared(item);
    if (parts.includes(undefined)) continue;
    const shared = JSON.stringify(parts);
    const group = groups.get(shared) ?? [];
    group.push(item);
    groups.set(shared, group);
  }
  return groups;
}
