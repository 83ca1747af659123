import type { Selections } from "../../server/protocol/form";
import type { Asked, Entry, EntryOf, Move } from "../../server/protocol/rehearsal";

interface Answered {
  card: Asked;
  /** Empty if the user gave none. */
  selection: string[];
  silence: EntryOf<"questions">["silence"];
}

interface Replied {
  /** What the model had said. */
  to: string;
  text: string;
}

const labelsOf = ({ options }: Asked): string[] => options.map(({ label }) => label);

/**
 * What the author answered in earlier runs. An answer goes only to the question that it was given to, and only once,
 * so a model that asks in a loop is seen to.
 */
export class EarlierAnswers {
  private constructor(
    private readonly answered: Answered[],
    private readonly replied: Replied[],
    private readonly ran: EntryOf<"action">[],
  ) {}

  static none(): EarlierAnswers {
    return new EarlierAnswers([], [], []);
  }

  /** The answers for the next run: those of this transcript, and those that it ended too early to use. */
  after(entries: readonly Entry[]): EarlierAnswers {
    const answered = entries.flatMap((entry) =>
      entry.kind === "questions" && (entry.selections || entry.silence)
        ? entry.cards.map((card, at) => ({ card, selection: entry.selections?.[at] ?? [], silence: entry.silence }))
        : [],
    );
    const replied = entries.flatMap((entry, at) => {
      const before = entries[at - 1];
      return entry.kind === "user" && before?.kind === "model" ? { to: before.text, text: entry.text } : [];
    });
    const ran = entries.flatMap((entry) => (entry.kind === "action" && entry.output !== undefined ? entry : []));
    return new EarlierAnswers([...answered, ...this.answered], [...replied, ...this.replied], [...ran, ...this.ran]);
  }

  /** The earlier answers to cards in the same words, and the `move` if nothing that the user would weigh has changed. */
  takeSelections(cards: readonly Asked[]): { preset: Selections; move?: Move } {
    const found = cards.map((card) => {
      const earlier = take(this.answered, (each) => each.card.question.trim() === card.question.trim());
      return earlier && (earlier.silence || stillFits(earlier, card)) ? earlier : undefined;
    });
    const preset = found.map((earlier) => earlier?.selection ?? []);
    const silence = found[0]?.silence;
    const isSame = cards.every((card, at) => {
      const earlier = found[at];
      return earlier && earlier.silence === silence && meaningOf(earlier.card, earlier) === meaningOf(card, earlier);
    });
    if (!isSame) return { preset };
    return {
      preset,
      move: silence ? { kind: "silence", silence } : { kind: "answers", selections: preset, isRepeated: true },
    };
  }

  /** The next reply in words. It `fits` only if the model has said the same again. */
  takeReply(said: string): { text: string; fits: boolean } | undefined {
    const fitting = take(this.replied, ({ to }) => to.trim() === said.trim());
    const reply = fitting ?? this.replied.shift();
    return reply && { text: reply.text, fits: reply === fitting };
  }

  takeOutput(command: string): string | undefined {
    return take(this.ran, ({ subject }) => subject === command)?.output;
  }
}

function take<T>(items: T[], isWanted: (item: T) => boolean): T | undefined {
  const index = items.findIndex(isWanted);
  return index < 0 ? undefined : items.splice(index, 1)[0];
}

/** "Proceed?" under another header, or a "Yes" with another description, is another question. */
function meaningOf({ header, options }: Asked, { selection }: Answered): string {
  return JSON.stringify([
    header,
    ...selection.map((value) => options.find(({ label }) => label === value)?.description),
  ]);
}

/** A label that has gone must not come back as the user's own words. */
function stillFits({ card: before, selection }: Answered, card: Asked): boolean {
  const takesWords = card.hasOther || card.control === "text";
  const isAllowed = (value: string): boolean =>
    labelsOf(card).includes(value) || (takesWords && !labelsOf(before).includes(value));
  const counts = { single: 1, text: 1, multiple: selection.length, ranking: card.options.length };
  return selection.length === counts[card.control] && selection.every(isAllowed);
}
