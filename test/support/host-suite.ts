import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { expect } from "vitest";
import { ROOT } from "./files";

/** Bundles the suite that runs inside the extension host, and returns its path. */
export async function buildSuite() {
  const outfile = join(ROOT, "test-results/suite.js");
  await build({
    entryPoints: [join(ROOT, "test/editor/suite.ts")],
    bundle: true,
    platform: "node",
    external: ["vscode"],
    outfile,
  });
  return outfile;
}

export const resultsFile = (folder) => join(folder, "results.json");

/** The tests that failed when the suite ran on `folder`. */
export function failuresIn(folder) {
  const results = JSON.parse(readFileSync(resultsFile(folder), "utf8"));
  expect(results).not.toHaveLength(0);
  return results.filter(({ error }) => error);
}
