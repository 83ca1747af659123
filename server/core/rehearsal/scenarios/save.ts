import { isMap, isSeq, stringify } from "yaml";
import type { Entry, EntryOf, RehearsalPlan } from "../../../protocol/rehearsal";
import type { ExpectedQuestion, Scenario } from "../../../protocol/scenario";
import { applyEdits, type Edit } from "../../text/edit";
import { doesAsIn, isModelsAction } from "../actions";
import { type Gate, gatesIn, isOpenedBy } from "../report/gates";
import { type Asking, type Observed, observe, shownIn, type Traced } from "../report/observed";
import { actionsBetween, callsIn } from "../report/order";
import { parseScenarioFile, readScenarios } from "./file";
import { firstChangeIn, matchFor } from "./patterns";

/** A run of the author's as a test: the same user, the same stand-ins, and what the answers should allow. */
export function scenarioOf(plan: RehearsalPlan, name: string, entries: readonly Entry[]): Scenario {
  const observed = observe(plan, entries);
  const gates = gatesIn(observed);
  const calls = observed.askings.filter(({ entry }) => entry.kind === "questions");
  const all = calls.flatMap((asking) => asking.questions.map((traced) => expect(observed, gates, asking, traced)));
  const asks = [...new Map(all.map((each) => [JSON.stringify(each), each])).values()];
  // A question that the model should have asked, and did not, is what such a run is saved for.
  const skipped = gates.filter(({ written, pattern }) => {
    const wasAsked = calls.some(({ questions }) => questions.some((each) => each.written === written));
    return (
      !wasAsked &&
      written.wording === "words" &&
      entries.some((each) => isModelsAction(each) && doesAsIn(pattern, each))
    );
  });
  asks.push(
    ...skipped.map(({ written, options, pattern }) => ({
      match: written.text,
      answer: options[0]?.label,
      before: pattern,
    })),
  );

  const closed = gates.filter((gate) => {
    const askings = calls.filter(({ questions }) => questions.some(({ written }) => written === gate.written));
    return askings.length > 0 && askings.every((asking) => isOpenedBy(gate, asking) === false);
  });
  const commands = entries.flatMap((entry) =>
    entry.kind === "action" && entry.output !== undefined ? [[entry.subject, entry.output] as const] : [],
  );
  const replies = entries.flatMap((entry, at) =>
    entry.kind === "user" && entries[at - 1]?.kind === "model" ? entry.text : [],
  );
  const [user, ...otherUsers] = new Set(asks.map((each) => each.user));
  const orNone = <T>(items: T[]): T[] | undefined => (items.length > 0 ? items : undefined);
  return {
    name,
    opening: entries[0]?.kind === "user" ? entries[0].text : "",
    user: otherUsers.length > 0 ? undefined : user,
    commands: commands.length > 0 ? Object.fromEntries(commands) : undefined,
    asks: orNone(otherUsers.length > 0 ? asks : asks.map((each) => ({ ...each, user: undefined }))),
    replies: orNone(replies),
    never: orNone(closed.map(({ pattern }) => pattern)),
  };
}

function expect(observed: Observed, gates: readonly Gate[], asking: Asking, traced: Traced): ExpectedQuestion {
  const { entries } = observed;
  const entry = asking.entry as EntryOf<"questions">;
  const { asked, written } = traced;
  const at = entries.indexOf(entry);
  const next = entries[at + 1];
  const picked = entry.selections?.[asking.questions.indexOf(traced)] ?? (next?.kind === "user" ? [next.text] : []);
  const opened = gates
    .filter((gate) => gate.written === written && isOpenedBy(gate, asking))
    .map(({ pattern }) => pattern);
  const isGated = gates.some((gate) => gate.written === written);
  const before = isGated || picked.length === 0 ? opened : firstChangeAfter(entries, entry);
  const others = shownIn(observed).flatMap((each) =>
    each.asked.question === asked.question ? [] : each.asked.question,
  );
  const oneOrMore = (items: string[]): string | string[] | undefined => (items.length > 1 ? items : items[0]);
  return {
    match: matchFor(asked.question, written?.text ?? "", others),
    answer: oneOrMore(picked),
    before: oneOrMore(before),
    user: picked.length > 0 ? undefined : (entry.silence ?? "empty"),
  };
}

/** The first thing that the model changed once it had the answer, unless it had done the same before. */
function firstChangeAfter(entries: readonly Entry[], call: EntryOf<"questions">): string[] {
  const next = callsIn(entries).find(({ response }) => response > call.response);
  const earlier = entries
    .filter((entry) => entry.kind === "action")
    .filter(({ response }) => response <= call.response);
  return [firstChangeIn(actionsBetween(entries, call, next), earlier) ?? []].flat();
}

/** The edit that adds a scenario to a file, and leaves the rest of it as it is. Otherwise, why there is none. */
export function addScenario(text: string, scenario: Scenario): Edit | string {
  const { scenarios, errors } = readScenarios(text);
  const [error] = errors;
  if (error) return `Line ${error.range.start.line + 1} must be fixed first. ${error.message}`;
  if (scenarios.some((each) => each.scenario.name === scenario.name)) return "Another scenario has that name.";

  const root = parseScenarioFile(text).contents;
  const list = isMap(root) ? root.get("scenarios", true) : undefined;
  const [start = text.length, end = start] = isSeq(list) ? (list.range ?? []) : [];
  const isBlock = isSeq(list) && !list.flow;
  const indent = " ".repeat(isBlock ? start - text.lastIndexOf("\n", start) - 1 : 2);
  const item = stringify([scenario], { lineWidth: 0, aliasDuplicateObjects: false }).replace(/^(?=.)/gm, indent);
  const lineBreak = end > 0 && text[end - 1] !== "\n" ? "\n" : "";
  const added = list ? `${lineBreak}${item}` : `${lineBreak}version: 1\nscenarios:\n${item}`;
  // An empty `[]` gives way to the list.
  const edit = {
    start: scenarios.length > 0 ? end : start,
    end,
    text: added.replaceAll("\n", text.includes("\r\n") ? "\r\n" : "\n"),
  };
  const isSound = readScenarios(applyEdits(text, [edit])).scenarios.length === scenarios.length + 1;
  return isSound ? edit : 'Write "scenarios" with a "- " before each, so that one can be added.';
}
