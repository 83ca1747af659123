import type { ProseOption } from "./option";
import { asValue } from "./text";

/** The options with the labels that only the whole list shows: what tells two of them apart is a part of each. */
export function withDistinctLabels(written: readonly ProseOption[]): ProseOption[] {
  const options = areArrowsInLabels(written) ? written.map((option) => option.withArrow ?? option) : written;
  const counts = new Map<string | undefined, number>();
  for (const { label } of options) counts.set(label?.value, (counts.get(label?.value) ?? 0) + 1);
  // In "No — skip it" and "No — ask later" the dash is a part of each label, and so is the rest of a phrase.
  return options.map((option) => {
    const { label, whole, phrase } = option;
    if (!label || counts.get(label.value) === 1) return option;
    if (phrase) return { ...option, label: { ...label, value: phrase }, description: undefined };
    return label.end === whole.end ? option : { ...option, label: asValue(whole), description: undefined };
  });
}

/** An arrow leads to a note, unless two start from one word, or one leads to where another starts, as in "Local → Remote". */
function areArrowsInLabels(options: readonly ProseOption[]): boolean {
  const starts = options.flatMap(({ whole, withArrow }) => (withArrow ? whole.value : []));
  const ends = options.flatMap(({ withArrow }) => withArrow?.label?.value.split(/[→>] /)[1] ?? []);
  const distinct = new Set(starts);
  return distinct.size < starts.length || ends.some((end) => distinct.has(end));
}
