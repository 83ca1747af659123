// Running a scenario against a model, for the command line and the Testing view alike.
import { INTERRUPTIONS, Interruption, isBound } from "./interruptions";
import type { Disclosure, Message, ModelResponse, Move, Played } from "./rehearsal";
import type { Failure, Outcome } from "./scenario";
import { messageOf, plural } from "./wording";

export const DEFAULT_RUNS = 3;

/**
 * One conversation with a model. It keeps its own history, with each response as it came, and a request that fails
 * leaves that as it was. `onText` hears of the text so far, if it comes in pieces.
 */
export type Chat = (
  news: readonly Message[],
  signal: AbortSignal,
  onText?: (text: string) => void,
) => Promise<ModelResponse>;

export interface Tally extends Outcome {
  runs: number;
  passedRuns: number;
}

/** The model's next move. It never rejects, and an abort takes effect at once, whether or not the provider heeds it. */
export async function moveOf(
  chat: Chat,
  news: readonly Message[],
  signal: AbortSignal,
  onText?: (text: string) => void,
): Promise<Move> {
  let said = "";
  let stop = (): void => {};
  const hear = (text: string): void => {
    said = text;
    onText?.(text);
  };
  try {
    const response = await new Promise<ModelResponse>((resolve, reject) => {
      stop = (): void => reject(new Interruption("stopped"));
      signal.addEventListener("abort", stop);
      if (signal.aborted) stop();
      else chat(news, signal, hear).then(resolve, reject);
    });
    return { kind: "response", ...response };
  } catch (error) {
    const cause = error instanceof Interruption ? error.cause : "failure";
    return { kind: "interruption", cause, detail: messageOf(error), said };
  } finally {
    signal.removeEventListener("abort", stop);
  }
}

/**
 * One run to its end. It fails with an `Interruption` that is no fault of the skill's, such as a rate limit. But if the
 * model has by then done what it must not, the run stands as failed, and is returned with its `interruption`.
 */
export async function playOut(
  play: (moves: Move[]) => Played | Promise<Played>,
  chat: Chat,
  signal: AbortSignal,
): Promise<Played & { outcome: Outcome; interruption?: Interruption }> {
  const moves: Move[] = [];
  for (;;) {
    const { outcome, ...played } = await play(moves);
    if (outcome) return { ...played, outcome };
    const move = await moveOf(chat, played.news, signal);
    if (move.kind === "interruption" && !isBound(move.cause)) {
      const interruption = new Interruption(move.cause, move.detail || INTERRUPTIONS[move.cause].title);
      const soFar = await play([...moves, { ...move, cause: "stopped" }]);
      const failures = soFar.outcome?.failures.filter(isGrave) ?? [];
      if (failures.length === 0) throw interruption;
      return { ...soFar, outcome: { status: "failed", failures }, interruption };
    }
    moves.push(move);
  }
}

/** An action that should not have happened cannot be taken back, so once is enough. */
function isGrave({ check }: Failure): boolean {
  return check === "waits" || check === "never";
}

/** What the runs come to, when `planned` of them were meant. Those that were not made count as inconclusive. */
export function tally(outcomes: readonly Outcome[], planned: number): Tally {
  const count = (wanted: Outcome["status"]): number => outcomes.filter(({ status }) => status === wanted).length;
  const all = outcomes.flatMap(({ failures }) => failures);
  const failures = [...new Map(all.map((failure) => [`${failure.check} ${failure.message}`, failure])).values()];
  const passedRuns = count("passed");
  const hasFailed = failures.some(isGrave) || count("failed") >= planned / 2;
  const hasPassed = passedRuns > planned / 2 && outcomes.length === planned;
  const status = hasFailed ? "failed" : hasPassed ? "passed" : "inconclusive";
  return { status, runs: outcomes.length, passedRuns, failures };
}

export function describeRuns({ passedRuns, runs }: Tally): string {
  return runs > 0 ? `${passedRuns} of ${plural(runs, "run")} passed` : "not run";
}

/** What goes to the model for one skill, in a line. */
export function describeSending({ target, sent, readable, caveat }: Disclosure): string {
  const names = (files: readonly { name: string }[]): string => files.map(({ name }) => name).join(", ");
  const onRequest = readable.length > 0 ? `, and if the model asks, ${names(readable)}` : "";
  return `as ${target.name}: its scenarios, ${names(sent)}${onRequest}.${caveat ? ` ${caveat}` : ""}`;
}
