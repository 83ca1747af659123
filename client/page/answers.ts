import type { Card } from "../../server/protocol/form";
import type { SavedAnswer } from "../messages";

/** How many answers are kept for questions that are gone for now, such as behind a half-typed comment. */
const MOST_SET_ASIDE = 1000;

/** A question's answer. It outlives edits to the question, and so is also the card's identity. */
export type Slot = SavedAnswer;

type Match = (item: Pick<Slot, "key" | "question">) => string;

const MATCHES: Match[] = [({ key, question }) => `${key}\n${question}`, ({ question }) => question, ({ key }) => key];

/** The answers given in one file. */
export class Answers {
  private shown: Slot[] = [];

  constructor(private setAside: Slot[] = []) {}

  /** Finds each card's slot again after an edit: by key and text, by either, or else by position. */
  align(cards: readonly Card[]): Slot[] {
    const free = new Set([...this.shown, ...this.setAside]);
    const found: (Slot | undefined)[] = [];
    for (const match of MATCHES) {
      const byName = new Map<string, Slot[]>();
      for (const slot of [...free].reverse()) if (!byName.get(match(slot))?.push(slot)) byName.set(match(slot), [slot]);
      cards.forEach((card, index) => {
        const slot = found[index] || !match(card).trim() ? undefined : byName.get(match(card))?.pop();
        if (slot && free.delete(slot)) found[index] = slot;
      });
    }
    this.shown = cards.map(({ key, question, options }, index) => {
      const atPosition = this.shown[index];
      // Another question that happens to stand here must not walk off with the answer.
      const fits = atPosition?.labels.every((chosen) => options.some(({ label }) => label === chosen));
      const slot =
        found[index] ?? (atPosition && fits && free.delete(atPosition) ? atPosition : { key, question, labels: [] });
      return Object.assign(slot, { key, question });
    });
    this.setAside = [...free].filter(isGiven).slice(0, MOST_SET_ASIDE);
    return this.shown;
  }

  toSaved(): SavedAnswer[] {
    return [...this.shown, ...this.setAside].filter(isGiven);
  }
}

function isGiven({ labels, text }: Slot): boolean {
  return labels.length > 0 || text !== undefined;
}

/** What a slot answers for the card as it is now. A label that is no longer offered waits, in case it comes back. */
export function selectionOf({ control, options, hasOther }: Card, { labels, text }: Slot): string[] {
  const offered = options.map(({ label }) => label);
  const chosen = labels.filter((label) => offered.includes(label));
  if (control === "ranking") return [...chosen, ...offered.filter((label) => !chosen.includes(label))];
  const typed = text?.trim() && (hasOther || control === "text") ? [text] : [];
  return control === "multiple" ? [...chosen, ...typed] : [...chosen, ...typed].slice(0, 1);
}
