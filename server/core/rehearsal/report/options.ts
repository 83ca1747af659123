import type { Asked } from "../../../protocol/rehearsal";
import { asPhrase, fills, overlapOf, plainLabel, stemsOf } from "./wording";
import type { WrittenOption } from "./written";

type AskedOption = Asked["options"][number];

/** From the surest way to know an option to the least sure. */
const TESTS: ((written: WrittenOption, asked: AskedOption) => boolean)[] = [
  (written, asked) => written.label === asked.label,
  (written, asked) => plainLabel(written.label) === plainLabel(asked.label),
  // A tool with no descriptions takes both in one label, and one with them splits a long label in two.
  (written, asked) => wholly(written) === wholly(asked),
  (written, asked) =>
    written.isTemplate &&
    [plainLabel(asked.label), joined(asked)].some((text) => fills(plainLabel(written.label), text)),
];
/** The share of telling words from which an option under another label is still the same. */
const LEAST_OVERLAP = 0.5;

function joined({ label, description }: AskedOption): string {
  return plainLabel(`${plainLabel(label)} ${description}`);
}

/** The words of an option, however they are shared between its label and its description. */
export function wholly(option: AskedOption): string {
  return asPhrase(joined(option));
}

export interface Match {
  option: AskedOption;
  /** It is known only by the words that the two have in common. */
  isRelabelled: boolean;
}

/** For each written option that was offered, the option that it became. */
export function matchOptions(
  written: readonly WrittenOption[],
  asked: readonly AskedOption[],
): Map<WrittenOption, Match> {
  const matches = new Map<WrittenOption, Match>();
  const free = new Set(asked);
  const take = (source: WrittenOption, option: AskedOption, isRelabelled: boolean): void => {
    if (!matches.has(source) && free.delete(option)) matches.set(source, { option, isRelabelled });
  };
  for (const test of TESTS)
    for (const source of written) for (const option of free) if (test(source, option)) take(source, option, false);

  const alike = written.flatMap((source) =>
    [...free].map((option) => ({
      source,
      option,
      overlap: overlapOf(stemsOf(joined(source)), stemsOf(joined(option))),
    })),
  );
  for (const { source, option, overlap } of alike.sort((a, b) => b.overlap - a.overlap))
    if (overlap >= LEAST_OVERLAP) take(source, option, true);
  return matches;
}
