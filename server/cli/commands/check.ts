import { checkFile, internalError, Source, type TargetId } from "../../core/service";
import { plural } from "../../protocol/wording";
import { Baseline } from "../baseline/baseline";
import { type Input, Inputs } from "../inputs";
import { githubReporter } from "../reporters/github";
import { jsonReporter } from "../reporters/json";
import { prettyReporter } from "../reporters/pretty";
import type { Checked, Totals } from "../reporters/reporter";
import { sarifReporter } from "../reporters/sarif";
import { complain, progress, UsageError } from "../terminal";

export const REPORTERS = { pretty: prettyReporter, json: jsonReporter, github: githubReporter, sarif: sarifReporter };

export interface CheckOptions {
  format: keyof typeof REPORTERS;
  fix?: boolean;
  unsafeFixes?: boolean;
  target?: TargetId[];
  maxWarnings?: number;
  quiet?: boolean;
  baseline?: string;
  updateBaseline?: boolean;
}

export async function runCheck(paths: string[], options: CheckOptions): Promise<number> {
  const baseline = openBaseline(options);
  const inputs = await Inputs.find(paths, { targets: options.target });
  const reporter = REPORTERS[options.format](options);
  const totals: Totals = { files: 0, questions: 0, fixed: 0, error: 0, warning: 0, info: 0, hint: 0 };
  for await (const input of inputs) {
    const checked = await checkInput(inputs, input, options);
    const diagnostics = baseline?.filter(input.path, checked.source, checked.diagnostics) ?? checked.diagnostics;
    const listed = options.quiet ? diagnostics.filter(({ severity }) => severity === "error") : diagnostics;
    reporter.file({ ...checked, diagnostics: listed });
    totals.files++;
    totals.questions += checked.questions;
    totals.fixed += checked.fixed;
    for (const { severity } of diagnostics) totals[severity]++;
    if (!options.quiet) progress.show(totals.files, inputs.uris.length);
  }
  progress.erase();
  if (baseline?.isUpdating) await baseline.save();
  reporter.end(totals, baseline?.describe());
  const hasTooManyWarnings = totals.warning > (options.maxWarnings ?? Number.POSITIVE_INFINITY);
  if (hasTooManyWarnings)
    complain(`${plural(totals.warning, "warning")}, and --max-warnings allows ${options.maxWarnings}.`);
  return inputs.exitCode(totals.error > 0 || hasTooManyWarnings);
}

function openBaseline({ baseline, updateBaseline = false }: CheckOptions): Baseline | undefined {
  if (baseline !== undefined) return new Baseline(baseline, updateBaseline);
  if (updateBaseline) throw new UsageError("--update-baseline needs --baseline FILE, to know which file to write.");
  return undefined;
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
    return { path, source: new Source(""), questions: 0, diagnostics, fixed: 0, asks: () => [], unread: [] };
  }
}
