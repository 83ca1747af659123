import type { Asked, Entry, EntryOf } from "../../protocol/rehearsal";
import type { Host } from "../hosts/host";
import { Pairing } from "./pairing";
import { questionsInText } from "./plain-text";
import { isQuestion } from "./wording";
import { type Script, type Written, writtenIn } from "./written";

/** One time that the model asked, or tried to. */
export interface Asking {
  entry: EntryOf<"questions" | "rejected" | "model">;
  /** `written` is absent for a question like none in the skill. `isAgain`: the tool has asked it before. */
  questions: { asked: Asked; written: Written | undefined; isAgain: boolean }[];
}

/** A transcript, with each question in it traced to the skill. */
export interface Observed {
  host: Host;
  main: Script;
  scripts: readonly Script[];
  written: readonly Written[];
  entries: readonly Entry[];
  askings: Asking[];
  /** The model has finished its turn, so what it has not done is not merely still to come. */
  isSettled: boolean;
}

export function observe(host: Host, main: Script, sides: readonly Script[], entries: readonly Entry[]): Observed {
  const scripts = [main, ...sides];
  const written = scripts.flatMap(writtenIn);
  const pairing = new Pairing(written, host);
  const shown = new Set<Written>();
  const askings: Asking[] = [];
  let hasShownCards = false;

  const trace = (questions: readonly Asked[], pairs: Map<Asked, Written>): Asking["questions"] =>
    questions.map((asked) => {
      const match = pairs.get(asked);
      return { asked, written: match, isAgain: !!match && shown.has(match) };
    });

  for (const entry of entries) {
    if (entry.kind === "questions" || entry.kind === "rejected") {
      const pairs = pairing.pair(entry.cards, shown);
      askings.push({ entry, questions: trace(entry.cards, pairs) });
      if (entry.kind === "rejected") continue;
      hasShownCards = true;
      for (const each of pairs.values()) shown.add(each);
    } else if (entry.kind === "model" && entry.endsTurn) {
      // Only a message that ends the turn waits for an answer. One before a call introduces it.
      const plain = questionsInText(entry.text);
      // After the cards, a question that they asked is a recap, and one with no options is a closing courtesy.
      const questions = trace(plain, pairing.pair(plain, shown)).filter(({ asked, written: match, isAgain }) =>
        match ? !isAgain : isQuestion(asked.question) && (!hasShownCards || asked.options.length > 1),
      );
      if (questions.length > 0) askings.push({ entry, questions });
    }
  }
  const last = entries.findLast(({ kind }) => kind !== "interruption");
  return { host, main, scripts, written, entries, askings, isSettled: last?.kind === "model" && !!last.endsTurn };
}
