import { isCi } from "./machine.mjs";

/**
 * What to say at the end of a run that left out some tests, and whether that fails it.
 * `obstacles` lists the `tests` that could not run, each with its `reason`.
 */
export function verdictOn(obstacles, env) {
  if (obstacles.length === 0) return { isFailure: false, banner: "" };
  const isFailure = isCi(env);
  const rule = "!".repeat(80);
  const lines = [
    rule,
    ...obstacles.map(({ tests, reason }) => `NOT RUN: ${tests}.\n${reason}`),
    isFailure ? "CI is set, so this run fails." : "This run does not vouch for them. In CI it would fail.",
    rule,
  ];
  return { isFailure, banner: `\n${lines.join("\n")}\n` };
}
