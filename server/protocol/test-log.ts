import { printable } from "./printable";
import type { TestResult } from "./requests";
import { plural } from "./wording";
import { describeWorksOn, hostsThatMatter, verdictOf, type WorksOn } from "./works-on";

/** One skill's result as a terminal shows it: the command line's, or the editor's Test Results. */
export function describeTest(
  path: string,
  { status, reason, questions, submissions, failures, worksOn = [], files = [] }: TestResult,
  pathOf: (uri: string) => string,
  paint = (verdict: string): string => verdict,
): string {
  const name = printable(path);
  if (status === "skipped") return `${paint("SKIP")} ${name}: ${reason}`;
  if (status === "passed") {
    const spread = files.length > 0 ? ` in ${plural(files.length, "file")}` : "";
    const counts = `${plural(questions, "question")}${spread}, ${plural(submissions, "submission")}`;
    const remark = reason ? ` (${printable(reason)})` : "";
    return [`${paint("PASS")} ${name}: ${counts}${remark}`, ...hostLines(worksOn)].join("\n");
  }
  const details = failures.flatMap(({ message, question, expected, actual, uri, range: { start } }) => [
    `  ${uri ? printable(pathOf(uri)) : name}:${start.line + 1}:${start.character + 1}: ${printable(message)}`,
    // The entry of a side file has the rest.
    ...Object.entries(uri ? {} : { question, expected, actual }).flatMap(([label, text]) =>
      text === undefined ? [] : `    ${`${label}:`.padEnd(9)} ${printable(text)}`,
    ),
  ]);
  return [`${paint("FAIL")} ${name}`, ...details, ...hostLines(worksOn).slice(0, 1)].join("\n");
}

/** The verdict, and the reason for each target on which it is not a plain yes. */
function hostLines(hosts: readonly WorksOn[]): string[] {
  const doubts = hosts.filter(({ target }) => target).map(verdictOf);
  const reasons = doubts.flatMap(({ answer, reason }) =>
    answer !== "yes" && reason ? `    ${printable(reason)}` : [],
  );
  return hosts.length > 0 ? [`  ${describeWorksOn(hostsThatMatter(hosts))}`, ...reasons] : [];
}
