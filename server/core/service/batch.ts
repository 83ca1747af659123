import { convert } from "../convert/convert";
import { type AskEntry, asksOf, type Unread, unreadOf } from "../features/asks";
import { formatEdits } from "../features/format";
import type { Diagnostic } from "../lint/check";
import { automaticFixes, fixAll } from "../lint/fix-all";
import { RULE_IDS } from "../lint/rules";
import { countQuestions, type Document } from "../model/document";
import { type SourceFile, whyUnreadable } from "../model/file";
import { readDocument } from "../notations/read-document";
import { parsedBlocks } from "../notations/widget/blocks";
import { isFormattable } from "../notations/widget/format";
import { applyEdits, type Fix } from "../text/edit";
import { nearest } from "../text/nearest";
import { quoted } from "../text/words";
import type { Analysis } from "./analysis";

// What the command line does with a whole file.

export interface Checked {
  /** As it is after any fixes. */
  document: Document;
  questions: number;
  diagnostics: Diagnostic[];
  /** How many fixes were applied. */
  fixed: number;
  /** Fixing stopped at its limit, so another run may fix more. */
  isUnfinished?: boolean;
  asks(): AskEntry[];
  unread: Unread[];
}

export async function checkFile(analysis: Analysis, allowed: readonly Fix["safety"][] = []): Promise<Checked> {
  const { document, diagnostics, count, isUnfinished } =
    allowed.length > 0
      ? await analysis.run((original, surroundings) => fixAll(original, surroundings, allowed))
      : { document: analysis.document, diagnostics: await analysis.diagnostics(), count: 0, isUnfinished: false };
  return {
    document,
    questions: countQuestions(document.sets),
    diagnostics,
    fixed: count,
    isUnfinished,
    asks: () => asksOf(document),
    unread: unreadOf(document),
  };
}

/** How many of a file's findings have a safe fix. */
export function countFixable(diagnostics: Diagnostic[]): number {
  return automaticFixes(diagnostics, ["safe"]).length;
}

/** The file laid out, and the lines of the blocks that were left alone for their errors. Throws if it was not read. */
export function formatFile(analysis: Analysis): { file: SourceFile; skippedLines: number[] } {
  const { file, tooLarge, blocks, source } = analysis.document;
  const reason = tooLarge?.message ?? whyUnreadable(file);
  if (reason) throw new Error(reason);
  const skipped = parsedBlocks(blocks).filter((block) => !isFormattable(block));
  return {
    file: { ...file, text: applyEdits(file.text, formatEdits(analysis.document)) },
    skippedLines: skipped.map(({ start }) => source.positionAt(start).line + 1),
  };
}

/** A file that is named for converting has its blocks read, wherever it lies. */
export function convertFile({ document }: Analysis, to: string): ReturnType<typeof convert> {
  return convert(document.role === "side" ? readDocument({ ...document.file, isInSkill: false }) : document, to);
}

export function unknownRule(id: string): string {
  return `there is no rule ${quoted(id)}. Did you mean "${nearest(id, RULE_IDS)}"?`;
}
