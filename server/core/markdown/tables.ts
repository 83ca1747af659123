import { parser as commonMark, Table } from "@lezer/markdown";
import type { Source } from "../text/source";
import type { Span, Text } from "../text/span";

export interface TableRow {
  cells: Text[];
  /** The table's first row. Absent in that row itself. */
  head: Text[] | undefined;
}

const parser = commonMark.configure([Table, { remove: ["IndentedCode", "HTMLBlock"] }]);
parser.parseInline = () => [];

/**
 * The rows of any table in a paragraph, by where each starts. The line of dashes has no cells.
 * Tables are a tenth of a typical skill and seldom matter, so they are parsed only when asked for.
 */
export function tableRowsIn({ text }: Source, paragraph: Span): Map<number, TableRow> {
  const rows = new Map<number, TableRow>();
  const written = text.slice(paragraph.start, paragraph.end);
  if (!written.includes("|") || !/-[ :]{0,4}\|/.test(written)) return rows;
  let row: TableRow = { cells: [], head: undefined };
  let bar = -1;
  // Lezer takes no spaces or CR after the line of dashes. As the next line's indent, they move no cell.
  const trimmed = written.split("\n").map((line) => `${line.trimEnd()}\n`.padEnd(line.length + 1));
  parser.parse(trimmed.join("")).iterate({
    enter({ name, from, to }): void {
      const [start, end] = [paragraph.start + from, paragraph.start + to];
      const isDashes = name === "TableDelimiter" && to > from + 1;
      if (name === "TableHeader" || name === "TableRow" || isDashes) {
        row = { cells: [], head: name === "TableHeader" ? undefined : (row.head ?? row.cells) };
        rows.set(start, row);
        bar = -1;
      } else if (name === "TableCell") {
        row.cells.push({ start, end, value: text.slice(start, end) });
        bar = -1;
      } else if (name === "TableDelimiter") {
        // Lezer has no node for an empty cell.
        if (bar >= 0) row.cells.push({ start, end: start, value: "" });
        bar = start;
      }
    },
  });
  return rows;
}
