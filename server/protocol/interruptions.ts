import type { Cause, ModelResponse } from "./rehearsal";

/** Each is a request that the author may pay for. */
export const MOST_TURNS = 20;
const MOST_CALLS = 50;
const MOST_CHARACTERS = 200_000;

/** What the author is told when a conversation is cut short. */
export const INTERRUPTIONS: Record<Cause, { status: "info" | "warning" | "error"; title: string; advice: string }> = {
  stopped: { status: "info", title: "Stopped.", advice: "Nothing more is sent." },
  "too-many-turns": {
    status: "warning",
    title: `Stopped after ${MOST_TURNS} turns.`,
    advice: "That is the most that one rehearsal may send.",
  },
  "too-long": {
    status: "warning",
    title: "The response was cut off.",
    advice: "It was longer than a rehearsal allows for one turn.",
  },
  "too-large": {
    status: "error",
    title: "The conversation is too long for this model.",
    advice: "It was not sent, since the skill would have been dropped from it. Pick a model that takes more.",
  },
  reloaded: {
    status: "info",
    title: "The window was reloaded.",
    advice: "This run cannot go on, but it can be run again.",
  },
  refusal: { status: "error", title: "The model refused to respond.", advice: "Pick another model." },
  "no-consent": {
    status: "error",
    title: "Skill Intake may not use this model.",
    advice: "Allow it when the editor asks, or under Manage Language Model Access in the Accounts menu.",
  },
  quota: {
    status: "error",
    title: "The model's quota or rate limit was reached.",
    advice: "Try again later, or pick another model.",
  },
  "no-model": { status: "error", title: "The model is no longer available.", advice: "Pick another model." },
  failure: { status: "error", title: "The response failed.", advice: "What came before it is kept." },
};

/** Why a request to a model gave no whole response. */
export class Interruption extends Error {
  constructor(
    override readonly cause: Cause,
    detail = "",
  ) {
    super(detail);
  }
}

/** The run reached one of our bounds. That is the model's doing, and not its provider's. */
export function isBound(cause: Cause): boolean {
  return cause === "too-many-turns" || cause === "too-long";
}

/** Throws if a response, or as much of it as has come, is more than one turn may hold. */
export function checkSize({ text, calls }: ModelResponse): void {
  if (text.length > MOST_CHARACTERS || calls.length > MOST_CALLS) throw new Interruption("too-long");
}
