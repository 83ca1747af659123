import type { Asked } from "../../../protocol/rehearsal";
import { bareLabel, comparable } from "../../model/option-names";
import { asPhrase, fills, hasOwnWords, overlapOf, plainLabel, stemsOf } from "./wording";
import type { Written, WrittenOption } from "./written";

type AskedOption = Asked["options"][number];

/** What an option is known by. */
interface Marks {
  label: string;
  /** The label's words, whatever stands between them. */
  phrase: string;
  hasRemark: boolean;
  /** The label and the description as one text. */
  joined: string;
  whole: string;
  labelStems: Set<string>;
  stems: Set<string>;
}

/** From the surest way to know an option to the least sure. */
const TESTS: ((written: Marks, asked: Marks, isTemplate: boolean) => boolean)[] = [
  (written, asked) => written.label === asked.label,
  (written, asked) => written.phrase.trim() !== "" && written.phrase === asked.phrase,
  // A tool with no descriptions takes both in one label, and one with them splits a long label in two.
  (written, asked) => written.whole.trim() !== "" && written.whole === asked.whole,
  // "21 (Default)" is "21", but "Delete (all)" is not "Delete (merged)".
  (written, asked) => written.hasRemark !== asked.hasRemark && comparable(written.label) === comparable(asked.label),
  (written, asked, isTemplate) =>
    isTemplate && (fills(written.label, asked.label) || fills(written.label, asked.joined)),
];
/** The share of telling words from which an option under another label is still the same. */
const LEAST_OVERLAP = 0.5;

/** Each option is held against many. */
const known = new WeakMap<AskedOption, Marks>();

function marksOf(option: AskedOption): Marks {
  const earlier = known.get(option);
  if (earlier) return earlier;
  const label = plainLabel(option.label);
  const joined = plainLabel(`${label} ${option.description}`);
  const marks = {
    label,
    phrase: asPhrase(label),
    hasRemark: bareLabel(label) !== label,
    joined,
    whole: asPhrase(joined),
    labelStems: stemsOf(label),
    stems: stemsOf(joined),
  };
  known.set(option, marks);
  return marks;
}

/** The words of an option, however they are shared between its label and its description. */
export function wholly(option: AskedOption): string {
  return marksOf(option).whole;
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
  // A bare placeholder takes anything, so it comes last.
  const worded = written.filter(({ label, isTemplate }) => !isTemplate || hasOwnWords(label));
  const offer = (sources: readonly WrittenOption[]): void => {
    for (const test of TESTS)
      for (const source of sources)
        for (const option of free)
          if (test(marksOf(source), marksOf(option), source.isTemplate)) take(source, option, false);
  };
  offer(worded);
  const alike = worded.flatMap((source) =>
    [...free].map((option) => ({ source, option, overlap: overlapBetween(marksOf(source), marksOf(option)) })),
  );
  for (const { source, option, overlap } of alike.sort((a, b) => b.overlap - a.overlap))
    if (overlap >= LEAST_OVERLAP) take(source, option, true);
  offer(written.filter((source) => !worded.includes(source)));
  return matches;
}

/** A label that only shortens or lengthens the other, as "Exa" does "Exa Web Search", is alike enough. */
function overlapBetween(written: Marks, asked: Marks): number {
  const [a, b] = [written.labelStems, asked.labelStems];
  const isWithin = a.size > 0 && b.size > 0 && [...a].filter((stem) => b.has(stem)).length === Math.min(a.size, b.size);
  return Math.max(overlapOf(written.stems, asked.stems), overlapOf(a, b), isWithin ? LEAST_OVERLAP : 0);
}

/** The labels stand in the question's text, though none was read as one. So what was read are not its options. */
export function isMisread({ script, question, options }: Written, asked: Asked): boolean {
  const text = script.document.source.slice(question);
  const isLabel = (option: AskedOption): boolean =>
    options.some((each) => marksOf(each).phrase.includes(marksOf(option).phrase));
  const quoted = asked.options.filter((option) => option.label.includes(" ") && text.includes(option.label));
  return options.length > 0 && quoted.length > 1 && !asked.options.some(isLabel);
}
