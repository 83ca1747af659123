import type { Text } from "../../../text/span";
import type { Line } from "../lines";
import { type ProseOption, readOption } from "../parts/option";
import { asValue, unwrapped } from "../text";
import type { Candidate } from "./candidate";

/** A cell that only numbers its row. */
const ORDINAL = /^\(?(?:[A-Za-z]|\d{1,2})[.)]?$/;

/** The rows under a table's head, as options: a label, and then its description. */
export function tableAt(lines: readonly Line[], head: Line): Candidate | undefined {
  if (!head.row || head.row.head) return undefined;
  const rows: Line[] = [];
  for (let line = lines[head.index + 1]; line?.row?.head === head.row.cells; line = lines[line.index + 1])
    rows.push(line);
  const [first, last] = [rows[0], rows.at(-1)];
  if (!first || !last) return undefined;
  const isNumbered = rows.every(({ row }) => ORDINAL.test(unwrapped(row?.cells[0] ?? first.body).value));
  const options = rows.map((line) => optionIn(line, line.row?.cells ?? [], isNumbered));
  const column = head.row.cells
    .slice(0, isNumbered ? 2 : 1)
    .map(({ value }) => value)
    .join(" ");
  return { shape: "table", start: first.start, end: last.end, options, first: head, last, before: [], column };
}

function optionIn(line: Line, cells: readonly Text[], isNumbered: boolean): ProseOption {
  const [label = line.body, description, ...notes] = cells.slice(Number(isNumbered));
  const option = readOption(label);
  return {
    ...option,
    start: line.start,
    end: line.end,
    mark: isNumbered && cells[0] ? unwrapped(cells[0]) : option.mark,
    description: option.description ?? (description?.value ? asValue(unwrapped(description)) : undefined),
    notes: [...option.notes, ...(option.description && description ? [description] : []), ...notes],
  };
}
