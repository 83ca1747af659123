import { checkFile, internalError, Source } from "../../core/service";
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

export async function runCheck(paths: string[], options: CheckOptions): Promise<number> {
  const inputs = await Inputs.find(paths);
  const reporter = REPORTERS[options.format]();
  const totals: Totals = { files: 0, questions: 0, fixed: 0, error: 0, warning: 0, info: 0, hint: 0 };
  for await (const input of inputs) {
    const checked = await checkInput(inputs, input, options);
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

async function checkInput(inputs: Inputs, input: Input, { fix, unsafeFixes }: CheckOptions): Promise<Checked> {
  const { shownPath: path, analysis } = input;
  try {
    const result = await checkFile(analysis, unsafeFixes ? ["safe", "unsafe"] : fix ? ["safe"] : []);
    const isOnDisk = result.fixed === 0 || inputs.save(input, result.document.file);
    const { document, ...counted } = isOnDisk ? result : await checkFile(analysis);
    if (counted.isUnfinished) complain(`${path}: not every fix was tried. Run the command again.`);
    return { path, source: document.source, ...counted };
  } catch (error) {
    const diagnostics = [internalError("reading this file", error)];
    return { path, source: new Source(""), questions: 0, diagnostics, fixed: 0, countFixable: () => 0, asks: () => [] };
  }
}
