import type { Asked, Line, Side } from "../../../protocol/rehearsal";
import { listed, quoted } from "../../text/words";
import { isMisread, type Match, matchOptions, wholly } from "./options";
import { hasWordingOf } from "./pairing";
import { asPhrase, plainLabel, plainly } from "./wording";
import type { Written, WrittenOption } from "./written";

type Labelled = Pick<WrittenOption, "label" | "description">;

const CONTROLS: Record<Asked["control"], string> = {
  single: "one choice",
  multiple: "several choices",
  ranking: "a ranking",
  text: "typed words",
};

export function sideOf(
  text: string,
  options: readonly Labelled[],
  unmatched: readonly Labelled[] = [],
  described: readonly Labelled[] = [],
): Side {
  const shown = options.map((option) => ({
    label: option.label,
    isUnmatched: unmatched.includes(option),
    description: described.includes(option) ? option.description : undefined,
  }));
  return { text, options: shown };
}

function labelsOf(options: readonly Labelled[]): string {
  return listed(
    options.map(({ label }) => quoted(label)),
    "and",
  );
}

function sentence(lead: string, options: readonly Labelled[]): string[] {
  return options.length > 0 ? [`${lead} ${labelsOf(options)}.`] : [];
}

/** Sets a question that was asked beside the one that is written. `others` are the other times that it was asked. */
export function compareQuestion(written: Written, asked: Asked, others: readonly Asked[]): Line {
  if (isMisread(written, asked))
    return compareQuestion({ ...written, options: [], isOpenEnded: true, control: undefined }, asked, []);
  const matches = matchOptions(written.options, asked.options);
  const kept = written.options.flatMap((option) => matches.get(option)?.option ?? []);
  const unwritten = asked.options.filter((option) => !kept.includes(option));
  const unasked = written.options.filter(
    (option) =>
      !matches.has(option) &&
      // A host that adds its own "Other" offers that, and a long list may be spread over several questions.
      !(asked.hasOther && /^other\b/.test(plainLabel(option.label))) &&
      !others.some(({ options }) => matchOptions([option], options).size > 0),
  );
  const isOpen = written.isOpenEnded || unasked.some(({ isTemplate }) => isTemplate);
  const missing = unasked.filter(({ isCertain, isTemplate }) => isCertain && !isTemplate);
  const added = isOpen ? [] : unwritten;
  const relabelled = [...matches].filter(([source, { isRelabelled }]) => isRelabelled && !source.isTemplate);
  const redescribed = [...matches].filter(([source, match]) => isRedescribed(source, match));
  const isReordered = asked.options.filter((option) => kept.includes(option)).some((each, at) => each !== kept[at]);
  const { control = asked.control } = written;
  const changes = [
    // An option in all new words cannot be told from a new one, so neither is called left out or added.
    ...(missing.length > 0 && unwritten.length > 0
      ? [`Offers ${labelsOf(unwritten)} in place of ${labelsOf(missing)}.`]
      : [...sentence("Left out", missing), ...sentence("Added", added)]),
    ...relabelled.map(([source, { option }]) => `Offers ${quoted(source.label)} as ${quoted(option.label)}.`),
    ...(isReordered ? ["The options are in another order."] : []),
    ...sentence(
      "Changed the description of",
      redescribed.map(([source]) => source),
    ),
    ...(control === asked.control ? [] : [`Takes ${CONTROLS[asked.control]}, not ${CONTROLS[control]}.`]),
  ];

  const conditional = unasked.filter(({ isCertain, isTemplate }) => !isCertain && !isTemplate);
  const doubts = [
    ...(written.wording === "none" && !hasWordingOf(written, asked) ? ["The model chose the words."] : []),
    ...sentence("No option could be read in the skill for", isOpen && missing.length === 0 ? unwritten : []),
    ...sentence("Cannot tell if the condition held for", unwritten.length === 0 ? conditional : []),
  ];

  const faults = [...changeOfWords(written, asked), ...(changes.length > 0 ? ["options changed"] : [])].join(", ");
  const sameTitle = doubts.length > 0 ? "Written parts kept" : "Asked as written";
  return {
    verdict: faults ? "differs" : "same",
    title: faults ? faults.charAt(0).toUpperCase() + faults.slice(1) : sameTitle,
    notes: [...changes, ...doubts],
    written: sideOf(
      written.text,
      written.options,
      missing,
      redescribed.map(([source]) => source),
    ),
    asked: sideOf(
      asked.question,
      asked.options,
      added,
      redescribed.map(([, { option }]) => option),
    ),
    place: written.place,
  };
}

function changeOfWords(written: Written, asked: Asked): string[] {
  if (written.wording === "none" || hasWordingOf(written, asked)) return [];
  return [asPhrase(asked.question).includes(asPhrase(written.text)) ? "words added" : "reworded"];
}

function isRedescribed(written: WrittenOption, { option }: Match): boolean {
  if (!written.description || !option.description || wholly(written) === wholly(option)) return false;
  return plainly(written.description) !== plainly(option.description);
}
