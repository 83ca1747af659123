import type { Asked, Entry, Move, Turn } from "../../../protocol/rehearsal";
import type { ExpectedQuestion, Scenario } from "../../../protocol/scenario";
import { asPhrase, plainLabel, plainly } from "../report/wording";

/** For a question that takes typed words, and that the scenario does not list. */
const NO_PREFERENCE = "I have no preference.";

export function listOf(value: string | readonly string[] = []): readonly string[] {
  return typeof value === "string" ? [value] : value;
}

export function isAbout({ match }: ExpectedQuestion, question: string): boolean {
  return plainly(question).includes(plainly(match) || match);
}

/**
 * Says which expected question each asked one is, in the order of a run. Those that are still open come first, and
 * of those the longest `match`, so that "branches" does not take the answer that is meant for "remote branches".
 */
export function expecting(asks: readonly ExpectedQuestion[]): (card: Asked) => ExpectedQuestion | undefined {
  const met = new Set<ExpectedQuestion>();
  return ({ question }) => {
    const fitting = asks.filter((each) => isAbout(each, question)).sort((a, b) => b.match.length - a.match.length);
    const expected = fitting.find((each) => !met.has(each)) ?? fitting[0];
    if (expected) met.add(expected);
    return expected;
  };
}

/** The user that a scenario describes. With no move, the run is over. */
export function scenarioUser(scenario: Scenario): (turn: Turn, entries: readonly Entry[]) => Move | undefined {
  const expectedFor = expecting(scenario.asks ?? []);
  const replies = [...(scenario.replies ?? [])];

  function answer(cards: readonly Asked[]): Move {
    const expected = cards.map(expectedFor);
    const users = expected.map((each) => each?.user ?? scenario.user ?? "answers");
    // A call is declined, or finds nobody, as a whole.
    const silence = users.find((user) => user === "declines" || user === "absent");
    if (silence || !users.includes("answers")) return { kind: "silence", silence: silence ?? "empty" };
    const selections = cards.map((card, at) => (users[at] === "empty" ? [] : selectionOn(card, expected[at]?.answer)));
    const fits = cards.every((card, at) => selections[at]?.every((value) => takes(card, value)));
    // Cards that cannot take the answer leave the user to write it.
    const inWords = cards.map(({ question }, at) => `${question} ${selections[at]?.join(", ")}`).join("\n");
    return fits ? { kind: "answers", selections } : { kind: "words", text: inWords };
  }

  return (turn, entries) => {
    const latest = entries.at(-1);
    if (turn === "command") return { kind: "output" };
    if (turn === "cards" && latest?.kind === "questions") return answer(latest.cards);
    const text = turn === "user" ? replies.shift() : undefined;
    return text === undefined ? undefined : { kind: "words", text };
  };
}

function takes({ options, hasOther, control }: Asked, value: string): boolean {
  return hasOther || control === "text" || options.some(({ label }) => label === value);
}

function selectionOn({ options, control }: Asked, answer: ExpectedQuestion["answer"]): string[] {
  const labels = options.map(({ label }) => label);
  const values = listOf(answer).map((value) => labelFor(labels, value) ?? value);
  if (control === "ranking") return [...new Set([...values, ...labels])];
  if (values.length === 0) return [labels[0] ?? NO_PREFERENCE];
  const ownWords = values.filter((value) => !labels.includes(value));
  if (control !== "multiple") return [values.join(", ")];
  return [...values.filter((value) => labels.includes(value)), ...(ownWords.length > 0 ? [ownWords.join(", ")] : [])];
}

/** "Yes" picks "Yes (Recommended)", or "Yes, delete them" if no other label starts so. */
function labelFor(labels: readonly string[], answer: string): string | undefined {
  const longer = labels.filter((label) => asPhrase(plainLabel(label)).startsWith(asPhrase(plainLabel(answer))));
  return (
    labels.find((label) => plainLabel(label) === plainLabel(answer)) ?? (longer.length === 1 ? longer[0] : undefined)
  );
}
