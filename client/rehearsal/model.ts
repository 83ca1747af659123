import { Interruption } from "../../server/protocol/interruptions";
import type { Cause, Tool } from "../../server/protocol/rehearsal";
import type { Chat } from "../../server/protocol/scenario-runs";
import { messageOf } from "../../server/protocol/wording";

/** All that a rehearsal needs of a language model. */
export interface Model {
  id: string;
  name: string;
  open(tools: readonly Tool[]): Chat;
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
