import { printable } from "./printable";
import type { TestResult } from "./requests";
import { plural } from "./wording";

/** One skill's result as a terminal shows it: the command line's, or the editor's Test Results. */
export function describeTest(
  path: string,
  { status, reason, questions, submissions, failures }: TestResult,
  paint = (verdict: string): string => verdict,
): string {
  const name = printable(path);
  if (status === "skipped") return `${paint("SKIP")} ${name}: ${reason}`;
  if (status === "passed") {
    const counts = `${plural(questions, "question")}, ${plural(submissions, "submission")}`;
    return `${paint("PASS")} ${name}: ${counts}${reason ? ` (${reason})` : ""}`;
  }
  const details = failures.flatMap(({ message, question, expected, actual, range: { start } }) => [
    `  ${name}:${start.line + 1}:${start.character + 1}: ${printable(message)}`,
    ...Object.entries({ question, expected, actual }).flatMap(([label, text]) =>
      text === undefined ? [] : `    ${`${label}:`.padEnd(9)} ${printable(text)}`,
    ),
  ]);
  return [`${paint("FAIL")} ${name}`, ...details].join("\n");
}
