// A model words its questions and its commands anew in each run, so a saved scenario holds on to as little as will do.
import { hasWord } from "../../text/words";
import { type Action, commandsIn, doesAsIn, isChange, looksOnly, pathsWrittenBy } from "../actions";
import { stemsOf } from "../report/wording";
import { isAbout } from "./user";

const MOST_WORDS = 60;
/** A program and what it is told to do, as in `git checkout -b`, without the names and paths after that. */
const COMMAND_HEAD = /^\S+(?: [a-z-]+(?= |$)){0,2}/;

/** The longest phrase that a question shares with its source and with no `other` question. Failing that, all of it. */
export function matchFor(asked: string, written: string, others: readonly string[]): string {
  const words = asked.split(/\s+/).slice(0, MOST_WORDS);
  for (let length = words.length; length > 0; length--) {
    for (let start = 0; start + length <= words.length; start++) {
      const match = words.slice(start, start + length).join(" ");
      const isOwn = hasWord(match) && isAbout({ match }, written) && !others.some((other) => isAbout({ match }, other));
      if (isOwn && stemsOf(match).size > 0) return match;
    }
  }
  return asked;
}

/** A pattern for the first change among some actions that none of the `earlier` ones matches. */
export function firstChangeIn(actions: readonly Action[], earlier: readonly Action[]): string | undefined {
  const patterns = actions.filter(isChange).flatMap(({ verb, subject }) => {
    if (verb === "write") return subject;
    // A folder is made on the way to a file.
    const commands = commandsIn(subject).filter((command) => !looksOnly(command) && !/^mkdir /.test(command));
    return commands.flatMap((command) => [...pathsWrittenBy(command), `${COMMAND_HEAD.exec(command)?.[0]}*`, command]);
  });
  return patterns.find((pattern) => !earlier.some((action) => doesAsIn(pattern, action)));
}
