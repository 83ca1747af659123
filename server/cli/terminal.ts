import picocolors from "picocolors";
import { printable, printableLines } from "../protocol/printable";
import { Progress } from "./progress";

/** Colour only on a terminal, or on request: CI logs and pipes are often parsed. */
export const colours = picocolors.createColors(
  !process.env.NO_COLOR &&
    (process.env.FORCE_COLOR
      ? process.env.FORCE_COLOR !== "0"
      : process.stdout.isTTY === true && process.env.TERM !== "dumb"),
);

export const progress = new Progress(process.stderr.isTTY && process.env.TERM !== "dumb" ? process.stderr : undefined);

export function asJson(value: unknown): string {
  return printableLines(JSON.stringify(value, null, 2));
}

export function print(text: string): void {
  if (!text) return;
  progress.erase();
  process.stdout.write(`${text}\n`);
}

export function complain(message: string): void {
  progress.erase();
  process.stderr.write(`skill-intake: ${printable(message)}\n`);
}

/** The command cannot run. Its message is the one line that the user sees. */
export class UsageError extends Error {}

export const EXIT = { ok: 0, failed: 1, couldNotRun: 2 } as const;
