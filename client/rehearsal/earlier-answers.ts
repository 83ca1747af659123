import type { Selections } from "../../server/protocol/form";
import type { Asked, Entry } from "../../server/protocol/rehearsal";

interface Answered {
  card: Asked;
  selection: string[];
}

interface Replied {
  /** What the model had said. */
  to: string;
  text: string;
}

const labelsOf = ({ options }: Asked): string[] => options.map(({ label }) => label);

/** From the surest way to know a question again after an edit to the least sure. */
const IDENTITIES: ((card: Asked) => string)[] = [
  (card) => card.question,
  (card) => card.header,
  (card) => labelsOf(card).sort().join("\n"),
];

/** What the author answered in earlier runs. Each answer is given once, so a model that asks in a loop is seen to. */
export class EarlierAnswers {
  private constructor(
    private readonly answered: Answered[],
    private readonly replied: Replied[],
  ) {}

  static none(): EarlierAnswers {
    return new EarlierAnswers([], []);
  }

  /** The answers for the next run: those of this transcript, and those that it ended too early to use. */
  after(entries: readonly Entry[]): EarlierAnswers {
    const answered = entries.flatMap((entry) =>
      entry.kind === "questions"
        ? entry.cards.flatMap((card, at) => (entry.selections?.[at] ? { card, selection: entry.selections[at] } : []))
        : [],
    );
    const replied = entries.flatMap((entry, at) => {
      const before = entries[at - 1];
      return entry.kind === "user" && before
        ? { to: before.kind === "model" ? before.text : "", text: entry.text }
        : [];
    });
    return new EarlierAnswers([...answered, ...this.answered], [...replied, ...this.replied]);
  }

  /** For each card, the earlier answer if it can still be given, or else nothing. */
  takeSelections(cards: readonly Asked[]): Selections {
    const found = new Map<Asked, Answered>();
    for (const identity of IDENTITIES) {
      for (const card of cards) {
        const wanted = !found.has(card) && identity(card);
        const index = wanted ? this.answered.findIndex((earlier) => identity(earlier.card) === wanted) : -1;
        for (const earlier of index < 0 ? [] : this.answered.splice(index, 1)) found.set(card, earlier);
      }
    }
    return cards.map((card) => {
      const earlier = found.get(card);
      return earlier && stillFits(earlier, card) ? earlier.selection : [];
    });
  }

  /** The next reply in words. It `fits` only if the model has said the same again. */
  takeReply(said: string): { text: string; fits: boolean } | undefined {
    const index = this.replied.findIndex(({ to }) => to.trim() === said.trim());
    const [reply] = this.replied.splice(Math.max(index, 0), 1);
    return reply && { text: reply.text, fits: index >= 0 };
  }
}

/** A label that has gone must not come back as the user's own words. */
function stillFits({ card: before, selection }: Answered, card: Asked): boolean {
  const takesWords = card.hasOther || card.control === "text";
  const isAllowed = (value: string): boolean =>
    labelsOf(card).includes(value) || (takesWords && !labelsOf(before).includes(value));
  const counts = { single: 1, text: 1, multiple: selection.length, ranking: card.options.length };
  return selection.length === counts[card.control] && selection.every(isAllowed);
}
