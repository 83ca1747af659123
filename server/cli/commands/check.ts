import { check, internalError } from "../../core/lint/check";
import { fixAll } from "../../core/lint/fix-all";
import { countQuestions } from "../../core/model/document";
import { readDocument } from "../../core/notations/read-document";
import { Source } from "../../core/text/source";
import { plural } from "../../protocol/wording";
import { type Input, Inputs } from "../inputs";
import { githubReporter } from "../reporters/github";
import { jsonReporter } from "../reporters/json";
import { prettyReporter } from "../reporters/pretty";
import type { Checked, Totals } from "../reporters/reporter";
import { sarifReporter } from "../reporters/sarif";
import { complain } from "../terminal";

export const REPORTERS = { pretty: prettyReporter, json: jsonReporter, github: githubReporter, sarif: sarifReporter };

export interface CheckOptions {
  format: keyof typeof REPORTERS;
  fix?: boolean;
  unsafeFixes?: boolean;
  maxWarnings?: number;
}

export function runCheck(paths: string[], options: CheckOptions): number {
  const inputs = new Inputs(paths);
  const reporter = REPORTERS[options.format]();
  const totals: Totals = { files: 0, questions: 0, fixed: 0, error: 0, warning: 0, info: 0, hint: 0 };
  for (const input of inputs) {
    const checked = checkFile(inputs, input, options);
    reporter.file(checked);
    totals.files++;
    totals.questions += checked.questions;
    totals.fixed += checked.fixed;
    for (const { severity } of checked.diagnostics) totals[severity]++;
  }
  reporter.end(totals);
  const hasTooManyWarnings = totals.warning > (options.maxWarnings ?? Number.POSITIVE_INFINITY);
  if (hasTooManyWarnings)
    complain(`${plural(totals.warning, "warning")}, and --max-warnings allows ${options.maxWarnings}.`);
  return inputs.exitCode(totals.error > 0 || hasTooManyWarnings);
}

function checkFile(inputs: Inputs, input: Input, { fix, unsafeFixes }: CheckOptions): Checked {
  const { shownPath: path, file, levels } = input;
  try {
    const original = readDocument(file);
    const fixed =
      fix || unsafeFixes ? fixAll(original, { levels }, unsafeFixes ? ["safe", "unsafe"] : ["safe"]) : undefined;
    const isOnDisk = fixed && (fixed.count === 0 || inputs.save(input, fixed.document.file));
    const { document, diagnostics, count } = isOnDisk
      ? fixed
      : { document: original, diagnostics: check(original, { levels }), count: 0 };
    return { path, source: document.source, questions: countQuestions(document.sets), diagnostics, fixed: count };
  } catch (error) {
    return {
      path,
      source: new Source(""),
      questions: 0,
      diagnostics: [internalError("reading this file", error)],
      fixed: 0,
    };
  }
}
