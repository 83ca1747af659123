// What was written and not asked with the tool, and what was asked besides. Neither is blamed on less than proof.
import type { Asked, Line } from "../../../protocol/rehearsal";
import { plural } from "../../../protocol/wording";
import { listed } from "../../text/words";
import { sideOf } from "./differences";
import { type Asking, asks, type Observed, shownIn, type Traced } from "./observed";
import { plainly } from "./wording";
import { goTogether, placeIn, type Written } from "./written";

/** Fewer letters than this stand in many a skill by chance. */
const SHORTEST_QUOTE = 12;

/** Where a file that the model has read holds these very words. */
export function findWords({ seen }: Observed, words: string): Line["place"] {
  if (plainly(words).length < SHORTEST_QUOTE) return undefined;
  for (const script of seen) {
    const start = script.document.source.text.indexOf(words);
    if (start >= 0) return placeIn(script, { start, end: start + words.length });
  }
  return undefined;
}

/** The line for a question that the tool asked, and that could not be traced to one that is written. */
export function untraced(observed: Observed, asked: Asked): Line {
  const place = findWords(observed, asked.question);
  const title = place ? "Asked in the skill's words" : "Asked, but not found in the skill";
  const note = place
    ? "No options could be read there, so none are compared."
    : "It matches no written question. The skill may still call for it.";
  return { verdict: "fact", title, notes: [note], asked: sideOf(asked.question, asked.options), place };
}

export function askedInText(observed: Observed, { entry }: Asking, { asked, written }: Traced): Line {
  const line = { title: "Asked in plain text", asked: sideOf(asked.question, asked.options) };
  const wentOn = entry.kind === "model" && entry.endsTurn ? [] : ["The model went on without waiting."];
  if (!written) {
    const place = findWords(observed, asked.question);
    return {
      ...line,
      verdict: "fact",
      notes: [...(place ? ["These are the skill's own words."] : []), ...wentOn],
      place,
    };
  }
  const notes = ["The skill says to ask it with a tool.", ...wentOn];
  return { ...line, verdict: "differs", notes, written: sideOf(written.text, written.options), place: written.place };
}

/** The lines for the written questions that the user never saw. Those in files that were not read share one. */
export function unasked(observed: Observed, counted: readonly Written[]): Line[] {
  const { askings, seen } = observed;
  const unseen = counted.filter(
    (each) => !askings.some((asking) => asking.entry.kind !== "rejected" && asks(asking, each)),
  );
  const unread = unseen.filter(({ script }) => !seen.includes(script));
  const lines = unseen
    .filter((written) => !unread.includes(written))
    .map((written) => ({
      ...whyUnasked(observed, written),
      written: sideOf(written.text, written.options),
      place: written.place,
    }));
  if (unread.length === 0) return lines;
  const paths = [...new Set(unread.map(({ script }) => script.path))];
  const note = `The model did not read ${listed(paths, "or")}, with ${plural(unread.length, "question")}.`;
  return [...lines, { verdict: "unknown", title: "Not read", notes: [note], place: unread[0]?.place }];
}

function whyUnasked(observed: Observed, written: Written): Pick<Line, "verdict" | "title" | "notes"> {
  const { host, askings, isSettled } = observed;
  const notAsked = (verdict: Line["verdict"], note: string): Pick<Line, "verdict" | "title" | "notes"> => ({
    verdict,
    title: "Not asked with the tool",
    notes: [note],
  });
  const shown = shownIn(observed);
  const mayBeIt = (question: Traced): boolean => !question.written && question.seen.includes(written.script);
  if (shown.some(mayBeIt)) {
    const notes = ["The model may have asked it in other words, skipped it or not reached it."];
    return { verdict: "unknown", title: "May not have been asked", notes };
  }
  if (!isSettled) return notAsked("unknown", "The model had not finished its turn.");
  if (askings.some((asking) => asks(asking, written))) return notAsked("differs", "It was only in a rejected call.");
  if (written.set.host.via?.tool === host.tool) return notAsked("differs", "The widget asks every question.");
  if (shown.some((question) => question.written && goTogether(question.written, written)))
    return notAsked("differs", "The model asked the other questions of the same call.");
  if (askings.some(({ entry, questions }) => entry.kind === "model" && questions.some(mayBeIt)))
    return notAsked("unknown", "The model may have asked it in plain text, skipped it or not reached it.");
  return notAsked("unknown", "The model may have skipped it, asked it in a message or not reached it.");
}
