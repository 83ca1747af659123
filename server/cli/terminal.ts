import picocolors from "picocolors";

/** Colour only on a terminal, or on request: CI logs and pipes are often parsed. */
export const colours = picocolors.createColors(
  !process.env.NO_COLOR &&
    (process.env.FORCE_COLOR
      ? process.env.FORCE_COLOR !== "0"
      : process.stdout.isTTY === true && process.env.TERM !== "dumb"),
);

/** Control characters, and the marks that reorder text. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu;

const UNPRINTABLE_IN_LINES = new RegExp(`(?!\n)${UNPRINTABLE.source}`, "gu");

function asEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** An author's text on one line, unable to move the cursor, recolour the screen or forge a line of output. */
export function printable(text: string): string {
  return text.replaceAll("\t", "  ").replace(UNPRINTABLE, asEscape);
}

/** The same for text that keeps its lines. In JSON the escapes read back as the characters they stand for. */
export function printableLines(text: string): string {
  return text.replace(UNPRINTABLE_IN_LINES, asEscape);
}

export function asJson(value: unknown): string {
  return printableLines(JSON.stringify(value, null, 2));
}

export function print(text: string): void {
  if (text) process.stdout.write(`${text}\n`);
}

export function complain(message: string): void {
  process.stderr.write(`skill-intake: ${printable(message)}\n`);
}

/** The command cannot run. Its message is the one line that the user sees. */
export class UsageError extends Error {}

export const EXIT = { ok: 0, failed: 1, couldNotRun: 2 } as const;
