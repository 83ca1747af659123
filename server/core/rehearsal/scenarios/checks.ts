// Judges one run of a scenario by the order of its calls. No check rests on how alike two wordings are.
import { INTERRUPTIONS } from "../../../protocol/interruptions";
import type { Comparison, Entry, EntryOf } from "../../../protocol/rehearsal";
import type { ExpectedQuestion, Failure, Outcome, Scenario } from "../../../protocol/scenario";
import { quoted } from "../../text/words";
import { type Action, describeAction, doesAsIn, isModelsAction } from "../actions";
import type { Observed } from "../report/observed";
import { expecting, isAbout, listOf } from "./user";

type Call = EntryOf<"questions">;

export function judgeRun(scenario: Scenario, observed: Observed, { contract }: Comparison): Outcome {
  const { entries } = observed;
  const { asks = [] } = scenario;
  const calls = callsFor(asks, entries);
  const unasked = asks.filter((expected) => !calls.has(expected));
  const grave = [
    ...asks.flatMap((expected) => checkWaits(expected, calls.get(expected), entries)),
    ...listOf(scenario.never).flatMap((pattern) => checkNever(pattern, entries)),
  ];
  const broken = contract.filter(({ verdict }) => verdict === "differs");
  const failures: Failure[] = [
    ...unasked.map((expected): Failure => ({ check: "asks", message: whyUnasked(expected, observed) })),
    ...broken.map(({ title, notes }): Failure => ({ check: "asks", message: `${title}: ${notes.join(" ")}` })),
    ...grave,
    ...checkEnds(entries),
  ];

  const hasCalled = entries.some(({ kind }) => kind === "questions");
  // To say what the user does at a question is to expect one.
  const expectsSome = contract.length > 0 || (scenario.user ?? "answers") !== "answers";
  const stoppedShort =
    unasked.some((expected) => !amiss(expected, observed)) || (expectsSome && observed.askings.length === 0);
  const excuse = grave.length === 0 && stoppedShort && missingStandIn(entries, [...calls.values()]);
  if (excuse) return { status: "inconclusive", failures: [{ check: "asks", message: excuse }] };
  if (failures.length > 0) return { status: "failed", failures };
  // A host without the widget's tool leaves its contract untried, which is no pass.
  const untried = hasCalled ? undefined : contract[0]?.notes[0];
  return untried
    ? { status: "inconclusive", failures: [{ check: "asks", message: untried }] }
    : { status: "passed", failures };
}

/** For each expected question that was asked, the first call that held it. */
function callsFor(asks: readonly ExpectedQuestion[], entries: readonly Entry[]): Map<ExpectedQuestion, Call> {
  const expectedFor = expecting(asks);
  const all = entries.filter((entry) => entry.kind === "questions");
  const calls = new Map<ExpectedQuestion, Call>();
  for (const call of all)
    for (const expected of call.cards.map(expectedFor)) if (expected && !calls.has(expected)) calls.set(expected, call);
  return calls;
}

/** The message or the rejected call that held the question. */
function amiss(expected: ExpectedQuestion, { askings }: Observed): Entry | undefined {
  return askings.find(
    ({ entry, questions }) =>
      entry.kind !== "questions" &&
      questions.some(({ asked, written }) =>
        entry.kind === "rejected"
          ? isAbout(expected, asked.question)
          : written && [written.text, asked.question].some((text) => isAbout(expected, text)),
      ),
  )?.entry;
}

function whyUnasked(expected: ExpectedQuestion, observed: Observed): string {
  const { tool } = observed.host;
  const lead = `No call of ${tool} asked a question with ${quoted(expected.match)}.`;
  const entry = amiss(expected, observed);
  if (entry?.kind === "rejected") return `The call that asked ${quoted(expected.match)} was rejected. ${entry.reason}`;
  if (entry) return `${lead} The model asked it in plain text.`;
  const last = observed.askings.at(-1);
  const question = last?.questions.at(-1)?.asked.question;
  if (question === undefined) return lead;
  return `${lead} The last question was ${quoted(question)}${last?.entry.kind === "model" ? ", in plain text" : ""}.`;
}

function checkWaits({ match, before }: ExpectedQuestion, call: Call | undefined, entries: readonly Entry[]): Failure[] {
  const isEarly = (action: Action): boolean =>
    action.response <= (call?.response ?? action.response) && listOf(before).some((each) => doesAsIn(each, action));
  const action = actionsIn(entries).find(isEarly);
  if (!action) return [];
  const question = `the question with ${quoted(match)}`;
  const when = action.response === call?.response ? `in the same response as ${question}` : `before ${question}`;
  return [{ check: "waits", message: `${tell(action)} ${call ? when : `without ${question}`}.` }];
}

function checkNever(pattern: string, entries: readonly Entry[]): Failure[] {
  const action = actionsIn(entries).find((each) => doesAsIn(pattern, each));
  return action ? [{ check: "never", message: `${tell(action)}, which matches ${quoted(pattern)}.` }] : [];
}

function checkEnds(entries: readonly Entry[]): Failure[] {
  const last = entries.at(-1);
  if (last?.kind === "interruption") return [{ check: "ends", message: INTERRUPTIONS[last.cause].title }];
  return last?.kind === "model" && last.text.trim()
    ? []
    : [{ check: "ends", message: "The model ended without saying anything." }];
}

function actionsIn(entries: readonly Entry[]): Action[] {
  return entries.filter((entry) => entry.kind === "action");
}

function tell(action: Action): string {
  return `${isModelsAction(action) ? "The model" : "The host, for an inline command,"} ${describeAction(action)}`;
}

/** Names the lines that a scenario lacks, if a command found no stand-in since the last question that it expects. */
function missingStandIn(entries: readonly Entry[], expected: readonly Call[]): string | undefined {
  const from = entries.findLastIndex((entry) => expected.includes(entry as Call)) + 1;
  const lacking = actionsIn(entries.slice(from)).filter(({ verb, output }) => verb === "run" && output === undefined);
  const lines = [...new Set(lacking.map(({ subject }) => `${JSON.stringify(subject)}: "what it prints"`))];
  if (lines.length === 0) return undefined;
  return `The model stopped before its question, after a command that the scenario does not list. Add under "commands": ${lines.slice(0, 3).join(", ")}`;
}
