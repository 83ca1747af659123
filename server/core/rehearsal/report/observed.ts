import type { Asked, Entry, EntryOf, RehearsalPlan } from "../../../protocol/rehearsal";
import type { Host } from "../../hosts/host";
import { toolOf } from "../targets";
import { Pairing } from "./pairing";
import { questionsInText } from "./plain-text";
import { readScripts, type Script, type Written, writtenIn } from "./written";

/** A question as it was asked, and its source in the skill if that could be found. */
export interface Traced {
  asked: Asked;
  written: Written | undefined;
  /** The tool has asked it before. */
  isAgain: boolean;
  /** The files that the model had read by then. */
  seen: readonly Script[];
}

/** One time that the model asked, or tried to. */
export interface Asking {
  entry: EntryOf<"questions" | "rejected" | "model">;
  questions: Traced[];
}

/** A transcript, with each question in it traced to the skill. */
export interface Observed {
  host: Host;
  main: Script;
  scripts: readonly Script[];
  /** Those that the model was given, or has read. */
  seen: readonly Script[];
  written: readonly Written[];
  entries: readonly Entry[];
  askings: Asking[];
  /** The model has finished its turn, so what it has not done is not merely still to come. */
  isSettled: boolean;
}

export function observe({ disclosure, files }: RehearsalPlan, entries: readonly Entry[]): Observed {
  const host = toolOf(disclosure.target.id);
  const scripts = readScripts(files);
  const [main] = scripts;
  if (!main) throw new Error("A rehearsal needs the skill's main file.");
  const seen = [main];
  const pairing = new Pairing(host);
  const written = scripts.flatMap(writtenIn);
  const shown = new Set<Written>();
  const askings: Asking[] = [];

  function trace(questions: readonly Asked[]): Traced[] {
    // A model cannot ask what it has not read, however alike the two are.
    const known = written.filter(({ script }) => seen.includes(script));
    const pairs = pairing.pair(questions, known, shown);
    return questions.map((asked) => {
      const match = pairs.get(asked);
      return { asked, written: match, isAgain: !!match && shown.has(match), seen: [...seen] };
    });
  }

  for (const entry of entries) {
    if (entry.kind === "read") {
      seen.push(...scripts.filter((script) => script.uri === entry.uri && !seen.includes(script)));
    } else if (entry.kind === "questions" || entry.kind === "rejected") {
      const questions = trace(entry.cards);
      askings.push({ entry, questions });
      if (entry.kind === "questions") for (const { written: each } of questions) if (each) shown.add(each);
    } else if (entry.kind === "model") {
      const inText = questionsInText(entry.text);
      // A question that the model talks past is a recap or a figure of speech, unless it is one that is still due.
      const questions = trace(inText).filter(
        ({ written: match, isAgain }, index) =>
          inText[index]?.isLeftOpen || (match ? !isAgain : inText[index]?.isDirect),
      );
      askings.push({ entry, questions });
    }
  }
  const last = entries.findLast(({ kind }) => kind !== "interruption");
  const isSettled = last?.kind === "model" && !!last.endsTurn;
  return { host, main, scripts, seen, written, entries, askings: withoutIntroductions(askings, entries), isSettled };
}

/** Text in the middle of a turn only introduces a question that a call then asks. */
function withoutIntroductions(askings: readonly Asking[], entries: readonly Entry[]): Asking[] {
  return askings.flatMap(({ entry, questions }, index) => {
    if (entry.kind !== "model") return { entry, questions };
    const called = entry.endsTurn ? [] : askings.slice(index).filter((later) => later.entry.kind !== "model");
    const isBeforeCall = !entry.endsTurn && called[0]?.entry === entries[entries.indexOf(entry) + 1];
    const own = questions.filter(({ written }) =>
      written ? !called.some((call) => asks(call, written)) : !isBeforeCall,
    );
    return own.length > 0 ? { entry, questions: own } : [];
  });
}

export function asks({ questions }: Asking, written: Written): boolean {
  return questions.some((each) => each.written === written);
}

/** The questions that the tool put to the user. */
export function shownIn({ askings }: Observed): Traced[] {
  return askings.flatMap(({ entry, questions }) => (entry.kind === "questions" ? questions : []));
}
