// Each output format of `check` is a reporter, so that the command need not know who reads its findings.

import type { Checked as CheckedFile, Source, Span } from "../../core/service";
import type { Severity } from "../../protocol/form";

export interface Checked extends Omit<CheckedFile, "document"> {
  path: string;
  source: Source;
}

export interface Totals extends Record<Severity, number> {
  files: number;
  questions: number;
  fixed: number;
}

/** Takes files one at a time, so that their text need not stay in memory. */
export interface Reporter {
  file(checked: Checked): void;
  /** The totals also count what `--quiet` left unlisted. `baseline` tells a person what that has done. */
  end(totals: Totals, baseline?: string): void;
}

export type Location = Record<"line" | "column" | "endLine" | "endColumn", number>;

/** 1-based, with columns in UTF-16 units. */
export function locate(source: Source, span: Span): Location {
  const { start, end } = source.rangeOf(span);
  return { line: start.line + 1, column: start.character + 1, endLine: end.line + 1, endColumn: end.character + 1 };
}
