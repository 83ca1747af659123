import type { Option } from "../../../model/question";
import { type Attempt, isRefusal, recount, remove, together } from "../../../text/edit";
import { recountOptions } from "../../lead-in";
import type { QuestionPlace } from "../../notation";
import { carryBranches } from "../../references/carry";
import type { ProseSet } from "../question";
import { danglingQuote } from "./brackets";
import { markAt, movable } from "./layout";

/** The later options move up a letter, and so do their branches. */
export function removeOption(place: QuestionPlace<ProseSet>, first: Option, last = first): Attempt {
  const question = movable(place);
  if (isRefusal(question)) return question;
  const { items } = question.options;
  const kept = items.filter(({ start }) => start < first.start || start > last.start);
  const previous = items.findLast(({ start }) => start < first.start);
  if (!previous) return [];
  const marks = new Map<Option, string | undefined>(
    items.filter((item) => !kept.includes(item)).map((item) => [item, undefined]),
  );
  const relettering = kept.flatMap((option, index) => {
    const mark = markAt(items, index);
    if (!option.mark || !mark || mark === option.mark.value) return [];
    marks.set(option, mark);
    return recount(option.mark, mark);
  });
  const carried = carryBranches(place, marks, "remove");
  return together(
    [
      remove({ start: previous.end, end: last.end - danglingQuote(place.document.source.slice(last)).length }),
      ...relettering,
    ],
    isRefusal(carried) ? carried : carried.filter(({ start }) => start < previous.end || start >= last.end),
    recountOptions(place.document, place.set, items.length, kept.length),
  );
}
