import type { Cause, Tool, ToolCall } from "../../server/protocol/rehearsal";
import { messageOf } from "../../server/protocol/wording";

export interface Call extends ToolCall {
  id: string;
}

/** A piece of a model's response: text, or a call of a tool. */
export type Part = string | Call;

export type Message =
  | { role: "user"; text: string }
  | { role: "model"; parts: Part[] }
  | { role: "tools"; results: { id: string; text: string }[] };

/** All that a rehearsal needs of a language model. */
export interface Model {
  /** Streams one response. */
  respond(messages: readonly Message[], tools: readonly Tool[], signal: AbortSignal): AsyncIterable<Part>;
}

export interface NamedModel extends Model {
  id: string;
  name: string;
}

export class Interruption extends Error {
  constructor(
    override readonly cause: Cause,
    detail = "",
  ) {
    super(detail);
  }
}

/** The codes of VS Code's `LanguageModelError`. */
const CAUSES = new Map<unknown, Cause>([
  ["NoPermissions", "no-consent"],
  ["Blocked", "quota"],
  ["NotFound", "no-model"],
]);
/** A provider may throw an error of its own for this, with no code. */
const QUOTA = /quota|rate.?limit|too many requests/i;

export function interruptionOf(error: unknown): Interruption {
  if (error instanceof Interruption) return error;
  const cause = CAUSES.get((error as { code?: unknown } | undefined)?.code);
  return new Interruption(cause ?? (QUOTA.test(String(error)) ? "quota" : "failure"), messageOf(error));
}
