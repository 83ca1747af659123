import * as z from "zod/mini";
import type { Card, Selections } from "../../server/protocol/form";

export const answerSchema = z.object({
  labels: z.array(z.string()),
  /** The user's own words. Absent unless "Other" is chosen or the question takes only text. */
  text: z.optional(z.string()),
});

export type Answer = z.infer<typeof answerSchema>;

export const NO_ANSWER: Answer = { labels: [] };

export function isGiven({ labels, text }: Answer): boolean {
  return labels.length > 0 || text !== undefined;
}

/** What an answer selects on the card as it stands. A label that is not offered waits, in case it comes back. */
export function selectionOf({ control, options, hasOther }: Card, { labels, text }: Answer): string[] {
  const offered = options.map(({ label }) => label);
  const chosen = labels.filter((label) => offered.includes(label));
  if (control === "ranking") return [...chosen, ...offered.filter((label) => !chosen.includes(label))];
  const typed = text?.trim() && (hasOther || control === "text") ? [text] : [];
  return control === "multiple" ? [...chosen, ...typed] : [...chosen, ...typed].slice(0, 1);
}

export function selectionsOf(cards: readonly Card[], answers: readonly Answer[]): Selections {
  return cards.map((card, index) => selectionOf(card, answers[index] ?? NO_ANSWER));
}

export function isComplete(selections: Selections): boolean {
  return selections.length > 0 && selections.every((selection) => selection.length > 0);
}

/** Where one label of a list has changed and the rest stand as they were, that is a rename, and the answer follows. */
export function followRename(answer: Answer, before: readonly string[], after: readonly string[]): Answer {
  const changed = before.flatMap((from, index) => (from === after[index] ? [] : { from, to: after[index] }));
  const [{ from, to } = { from: "", to: undefined }] = changed;
  if (before.length !== after.length || changed.length > 1 || to === undefined) return answer;
  return { ...answer, labels: answer.labels.map((label) => (label === from ? to : label)) };
}
