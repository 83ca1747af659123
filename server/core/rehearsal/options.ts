import type { Asked } from "../../protocol/rehearsal";
import { fills, plainLabel, plainly } from "./wording";
import type { WrittenOption } from "./written";

type AskedOption = Asked["options"][number];

/** From the surest way to know an option to the least sure. */
const TESTS: ((written: WrittenOption, asked: AskedOption) => boolean)[] = [
  (written, asked) => written.label === asked.label,
  (written, asked) => plainLabel(written.label) === plainLabel(asked.label),
  // A tool with no descriptions takes both in one label, and one with them splits a long label in two.
  (written, asked) => wholly(written) === wholly(asked),
  (written, asked) => written.isTemplate && fills(plainLabel(written.label), plainLabel(asked.label)),
];

export function wholly({ label, description }: AskedOption): string {
  return `${plainLabel(label)} ${plainly(description)}`.replace(/[\s:–—-]+/g, " ").trim();
}

/** For each written option that was offered, the option that it became. */
export function matchOptions(
  written: readonly WrittenOption[],
  asked: readonly AskedOption[],
): Map<WrittenOption, AskedOption> {
  const matches = new Map<WrittenOption, AskedOption>();
  const free = new Set(asked);
  for (const test of TESTS) {
    for (const option of written) {
      const match = !matches.has(option) && [...free].find((each) => test(option, each));
      if (!match) continue;
      matches.set(option, match);
      free.delete(match);
    }
  }
  return matches;
}
