import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runTests } from "@vscode/test-electron";
import { build } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { CACHE, CURRENT, chosenHost, desktopExecutable, OLDEST } from "../../scripts/editor/install.mjs";
import { Workbench } from "../../scripts/editor/workbench.mjs";
import { project, ROOT } from "../support/files";

const SUITE = join(ROOT, "node_modules/.cache/suite.js");
const TESTS_IN_SUITE = 16;

async function onDesktop() {
  const { root, path } = project({ "skills/.keep": "" });
  const launchArgs = [
    path("skills"),
    "--disable-extensions",
    "--disable-workspace-trust",
    `--user-data-dir=${path("data")}`,
  ];
  await runTests({
    vscodeExecutablePath: desktopExecutable(),
    cachePath: CACHE,
    extensionDevelopmentPath: ROOT,
    extensionTestsPath: SUITE,
    launchArgs,
  });
  return join(root, "skills/results.json");
}

async function onCodeServer(release) {
  const workbench = await Workbench.start({
    release,
    payload: { extensionDevelopmentPath: ROOT, extensionTestsPath: SUITE },
  });
  onTestFinished(() => workbench.stop());
  const results = join(workbench.folder, "results.json");
  await expect.poll(() => existsSync(results), { timeout: 500_000, message: "the suite wrote no results" }).toBe(true);
  return results;
}

test.each([
  chosenHost() === "desktop" ? ["desktop VS Code", onDesktop] : [`code-server ${CURRENT}`, () => onCodeServer(CURRENT)],
  [`code-server ${OLDEST}`, () => onCodeServer(OLDEST)],
])("the extension-host suite passes on %s", { timeout: 600_000 }, async (_, runSuite) => {
  await build({
    entryPoints: [join(ROOT, "test/editor/suite.ts")],
    bundle: true,
    platform: "node",
    external: ["vscode"],
    outfile: SUITE,
  });
  const { results } = JSON.parse(readFileSync(await runSuite(), "utf8"));
  expect(results.filter(({ error }) => error)).toEqual([]);
  expect(results).toHaveLength(TESTS_IN_SUITE);
});
