import type { Asked, Line, Side } from "../../protocol/rehearsal";
import { listed, quoted } from "../text/words";
import { matchOptions } from "./options";
import { hasWordingOf } from "./pairing";
import { plainLabel, plainly } from "./wording";
import type { Written, WrittenOption } from "./written";

const CONTROLS: Record<Asked["control"], string> = {
  single: "one choice",
  multiple: "several choices",
  ranking: "a ranking",
  text: "typed words",
};

export function sideOf(
  text: string,
  options: readonly { label: string }[],
  unmatched: readonly { label: string }[] = [],
): Side {
  return { text, options: options.map((option) => ({ label: option.label, isUnmatched: unmatched.includes(option) })) };
}

function sentence(lead: string, options: readonly { label: string }[]): string[] {
  const labels = options.map(({ label }) => quoted(label));
  return labels.length > 0 ? [`${lead} ${listed(labels, "and")}.`] : [];
}

/** Sets a question that was asked beside the one that is written. */
export function compareQuestion(written: Written, asked: Asked): Line {
  const matches = matchOptions(written.options, asked.options);
  const kept = written.options.flatMap((option) => matches.get(option) ?? []);
  const unasked = written.options.filter((option) => !matches.has(option));
  const unwritten = asked.options.filter((option) => !kept.includes(option));

  const isOpen = written.isOpenEnded || unasked.some(({ isTemplate }) => isTemplate);
  const missing = unasked.filter(({ isCertain, isTemplate }) => isCertain && !isTemplate);
  const added = isOpen ? [] : unwritten;
  const redescribed = written.options.filter((option) => isRedescribed(option, matches.get(option)));
  const isReordered = asked.options.filter((option) => kept.includes(option)).some((each, at) => each !== kept[at]);
  const { control = asked.control } = written;
  const changes = [
    ...sentence("Left out", missing),
    ...sentence("Added", added),
    ...(isReordered ? ["The options are in another order."] : []),
    ...sentence("Reworded the description of", redescribed),
    ...(control === asked.control ? [] : [`Takes ${CONTROLS[asked.control]}, not ${CONTROLS[control]}.`]),
  ];

  const isWorded = hasWordingOf(written, asked);
  const conditional = unasked.filter(({ isCertain, isTemplate }) => !isCertain && !isTemplate);
  const doubts = [
    ...(written.wording === "none" && !isWorded ? ["Cannot tell if it was reworded: the skill gives no wording."] : []),
    ...sentence("The skill leaves the list open, so cannot tell if it means", isOpen ? unwritten : []),
    ...sentence("Cannot tell if the condition held for", conditional),
  ];

  const faults = [
    ...(written.wording !== "none" && !isWorded ? ["reworded"] : []),
    ...(changes.length > 0 ? ["options changed"] : []),
  ].join(", ");
  const sameTitle = doubts.length > 0 ? "Asked as far as written" : "Asked as written";
  return {
    verdict: faults ? "differs" : "same",
    title: faults ? faults.charAt(0).toUpperCase() + faults.slice(1) : sameTitle,
    notes: [...changes, ...doubts],
    written: sideOf(written.text, written.options, missing),
    asked: sideOf(asked.question, asked.options, added),
    place: written.place,
  };
}

function isRedescribed(written: WrittenOption, asked: Asked["options"][number] | undefined): boolean {
  if (!written.description || !asked?.description || plainLabel(written.label) !== plainLabel(asked.label))
    return false;
  return plainly(written.description) !== plainly(asked.description);
}
