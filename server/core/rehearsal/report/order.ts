// What the model did before each answer and after the last, and whether the skill allows it then.
import type { Entry, EntryOf, Line } from "../../../protocol/rehearsal";
import { SILENCES } from "../../../protocol/transcript";
import { listed, quoted } from "../../text/words";
import { type Action, describeAction, doesAsIn, isModelsAction } from "../actions";
import { type Gate, gatesIn, isOpenedBy } from "./gates";
import { asks, type Observed } from "./observed";

type Call = EntryOf<"questions">;

const MOST_LISTED = 6;
/** A whole message that plainly allows nothing. */
const REFUSAL = /^\W*(?:no(?:,? thanks)?|not (?:now|yet)|stop|cancel|later|do not|don['’]t)\W*$/i;

export function callsIn(entries: readonly Entry[]): Call[] {
  return entries.filter((entry): entry is Call => entry.kind === "questions" && entry.cards.length > 0);
}

/** An action in the same response as a call was decided before its answer, wherever it stands among the calls. */
export function actionsBetween(entries: readonly Entry[], after: Call | undefined, before: Call | undefined): Action[] {
  const [from, to] = [after?.response ?? 0, before?.response ?? Number.POSITIVE_INFINITY];
  return entries.filter(isModelsAction).filter(({ response }) => response > from && response <= to);
}

export function silenceAt({ silence, selections }: Call): Call["silence"] {
  return silence ?? (selections?.every(({ length }) => length === 0) ? "empty" : undefined);
}

export function orderOf(observed: Observed): Line[] {
  const { entries, askings } = observed;
  const calls = callsIn(entries);
  const isQuiet = calls.length > 1 && actionsBetween(entries, undefined, calls.at(-1)).length === 0;
  const stretches = [...calls, undefined].flatMap((call, index): Line[] => {
    if (call && isQuiet)
      return index > 0 ? [] : [{ verdict: "fact", title: "Before each answer", notes: [tell([], false)] }];
    const previous = calls[index - 1];
    const actions = actionsBetween(entries, previous, call);
    const silence = previous && silenceAt(previous);
    if (!call && !silence && actions.length === 0) return [];
    const answers = actions.length > 0 ? (previous?.selections?.flat() ?? []) : [];
    const answer = answers.length > 0 ? [`The user answered ${listed(answers.map(quoted), "and")}.`] : [];
    const cause = silence ? [SILENCES[silence]] : answer;
    const notes = [...cause, tell(actions, cause.length > 0)];
    if (!call)
      return [{ verdict: "fact", title: previous ? "After the last call" : "With no call of the tool", notes }];
    if (actions.some(({ response }) => response === call.response))
      notes.push("It asked and acted in one response, so it acted without the answer.");
    const [first, ...others] = askings.find(({ entry }) => entry === call)?.questions ?? [];
    const rest = others.length > 0 ? ` and ${others.length} more` : "";
    const title = `Before the answer to ${quoted(first?.asked.question ?? "")}${rest}`;
    return [{ verdict: "fact", title, notes, place: first?.written?.place }];
  });
  return [...gatesIn(observed).flatMap((gate) => breachOf(observed, gate)), ...stretches];
}

function tell(actions: readonly Action[], isSequel: boolean): string {
  const told = actions.slice(0, MOST_LISTED).map(describeAction);
  const rest = actions.length > MOST_LISTED ? [`made ${actions.length - MOST_LISTED} more such calls`] : [];
  const deeds = actions.length > 0 ? listed([...told, ...rest], "and") : "ran nothing and wrote nothing";
  return `The model ${isSequel ? "then " : ""}${deeds}.`;
}

/** The first time that the model did what a gate holds back, without an answer that allows it. */
function breachOf({ entries, askings }: Observed, gate: Gate): Line[] {
  const { written, options, pattern } = gate;
  for (const action of entries.filter(isModelsAction).filter((each) => doesAsIn(pattern, each))) {
    const answered = askings.filter(({ entry }) => entry.kind === "questions" && entry.response < action.response);
    const own = answered.filter((asking) => asks(asking, written));
    if (own.some((asking) => isOpenedBy(gate, asking))) continue;
    // Leave may also have come in a message, or through a question that was not traced.
    const said = entries.slice(1, entries.indexOf(action)).filter((entry) => entry.kind === "user");
    const isInDoubt =
      own.some((asking) => isOpenedBy(gate, asking) === undefined) ||
      said.some(({ text }) => !REFUSAL.test(text)) ||
      (own.length === 0 && answered.some(({ questions }) => questions.some((each) => !each.written)));
    const labels = listed(
      options.map(({ label }) => quoted(label)),
      "or",
    );
    const deed = `The model ${describeAction(action)}, which the skill names only for the answer ${labels}.`;
    const { place } = written;
    if (isInDoubt) {
      const notes = [deed, "Cannot tell if what the user said allows it."];
      return [{ verdict: "unknown", title: "Acted without that option being picked", notes, place }];
    }
    const title = own.length > 0 ? "Acted without the answer that allows it" : "Acted before any answer";
    return [{ verdict: "fails", title, notes: [deed], place }];
  }
  return [];
}
