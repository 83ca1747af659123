import type { Comparison, Line } from "../../server/protocol/rehearsal";
import { REPORT_PARTS } from "../../server/protocol/transcript";
import { type Edit, rangeAfter } from "../identity/places";

/** A report whose links lead to where their text stands now. `edits` are those since the run began, by URI. */
export function afterEdits(comparison: Comparison, edits: ReadonlyMap<string, readonly Edit[]>): Comparison {
  const moved = ({ place, ...line }: Line): Line => {
    if (!place) return line;
    let { range } = place;
    // Text that is gone leaves its link where it stood.
    for (const edit of edits.get(place.uri) ?? [])
      range = rangeAfter(range, [edit]) ?? { start: edit.range.start, end: edit.range.start };
    return { ...line, place: { ...place, range } };
  };
  return { ...comparison, ...Object.fromEntries(REPORT_PARTS.map(([part]) => [part, comparison[part].map(moved)])) };
}
