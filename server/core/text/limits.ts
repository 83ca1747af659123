export const MAX_FILE_BYTES = 5 * 1024 * 1024;
const MAX_NESTING = 64;

/** Thrown by a reader that meets a limit. `readDocument` turns it into the `input-too-large` finding. */
export class TooLarge extends Error {
  constructor(
    message: string,
    readonly offset: number = 0,
  ) {
    super(message);
  }
}

export function checkNesting(depth: number, offset: number): void {
  if (depth > MAX_NESTING) throw new TooLarge(`This is nested more than ${MAX_NESTING} levels deep`, offset);
}

export function checkSize(text: string, bytesOnDisk = 0): void {
  // A UTF-16 unit takes at most three bytes of UTF-8, so a short text needs no count.
  const mayExceed = text.length * 3 > MAX_FILE_BYTES;
  if (bytesOnDisk > MAX_FILE_BYTES || (mayExceed && new TextEncoder().encode(text).length > MAX_FILE_BYTES)) {
    throw new TooLarge("This file is larger than 5 MB");
  }
}

/**
 * Under 5 MB there is still room for millions of tiny pieces, more than fit in memory. No file of real questions or prose
 * reaches these counts: 5 MB holds about 80,000 questions.
 */
const ALLOWANCES = {
  objects: 150_000,
  fields: 400_000,
  "syntax errors": 100_000,
  "blocks and calls": 20_000,
  "Markdown blocks": 300_000,
  "lines near a question tool's name": 150_000,
  "characters of YAML": 500_000,
  "YAML tokens": 50_000,
};

/** What one file has used of each allowance. */
export class Budget {
  private readonly left = { ...ALLOWANCES };

  spend(what: keyof typeof ALLOWANCES, offset: number, amount = 1): void {
    this.left[what] -= amount;
    if (this.left[what] < 0)
      throw new TooLarge(`This file has more than ${ALLOWANCES[what].toLocaleString("en")} ${what}`, offset);
  }
}
