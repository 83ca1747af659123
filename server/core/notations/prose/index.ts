import type { Option } from "../../model/question";
import { type Edit, remove, replace } from "../../text/edit";
import type { Notation, QuestionPlace } from "../notation";
import { expand } from "./edits/expand";
import { hasPlainGaps, isListed } from "./edits/layout";
import { isLabelUsed, isMarkUsed, reletter } from "./edits/marks";
import { splitQuestion } from "./edits/split-question";
import type { ProseSet } from "./question";

/** Markdown that names a tool and then writes the question out. */
export const proseNotation: Notation<ProseSet> = {
  removeOption,
  setText: (_source, text, value) => [replace(text, value)],
  splitQuestion,
  // Only the author can reword the sentence that asks for one call.
  splitCall: () => [],
  expand,
  fieldsOf: () => [],
  complete: () => undefined,
};

/** The later options move up a letter. If a branch names one of them, or one that goes, nothing is offered. */
function removeOption(place: QuestionPlace<ProseSet>, first: Option, last = first): Edit[] {
  const { question } = place;
  if (!isListed(question)) return [];
  const { items } = question.options;
  const before = items.filter(({ start }) => start < first.start);
  const later = items.filter(({ start }) => start > last.start);
  const removed = items.slice(before.length, items.length - later.length);
  const kept = new Set([...before, ...later].map(({ label }) => label?.value));
  const isStranded =
    [...removed, ...later].some((option) => isMarkUsed(place, option)) ||
    removed.some((option) => !kept.has(option.label?.value) && isLabelUsed(place, option));
  const previous = before.at(-1);
  if (isStranded || !previous || !hasPlainGaps(place.document.source, question)) return [];
  return [
    remove({ start: previous.end, end: last.end }),
    ...later.flatMap((option, index) => reletter(items, option, before.length + index)),
  ];
}
