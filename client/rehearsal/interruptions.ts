import type { Cause } from "../../server/protocol/rehearsal";

/** Each is a request that the author may pay for. */
export const MOST_TURNS = 20;

/** What the author is told when a conversation is cut short. */
export const INTERRUPTIONS: Record<Cause, { status: "info" | "warning" | "error"; title: string; advice: string }> = {
  stopped: { status: "info", title: "Stopped.", advice: "Nothing more is sent." },
  "too-many-turns": {
    status: "warning",
    title: `Stopped after ${MOST_TURNS} turns.`,
    advice: "One rehearsal sends no more requests than that.",
  },
  "too-long": {
    status: "warning",
    title: "The response was cut off.",
    advice: "It was longer than a rehearsal takes in one turn.",
  },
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
