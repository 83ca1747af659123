export const MAX_FILE_BYTES = 5 * 1024 * 1024;
export const MAX_NESTING = 64;

/** Thrown by a reader that meets a limit. `readSkill` turns it into the `input-too-large` finding. */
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
