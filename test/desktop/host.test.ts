import { runTests } from "@vscode/test-electron";
import { expect, test } from "vitest";
import { installDesktop } from "../../scripts/editor/desktop.mjs";
import { shellWord } from "../../scripts/machine.mjs";
import { project, ROOT } from "../support/files";
import { buildSuite, failuresIn } from "../support/host-suite";

// On Windows, @vscode/test-electron starts the editor through a shell and quotes only the program.
const quoted = (path) => shellWord(path, process.platform);

test("the extension-host suite passes on desktop VS Code", { timeout: 600_000 }, async () => {
  const { path } = project({ "skills/.keep": "" });
  await runTests({
    vscodeExecutablePath: await installDesktop(),
    extensionDevelopmentPath: quoted(ROOT),
    extensionTestsPath: quoted(await buildSuite()),
    launchArgs: [
      quoted(path("skills")),
      `--extensions-dir=${quoted(path("extensions"))}`,
      `--user-data-dir=${quoted(path("data"))}`,
    ],
  });
  expect(failuresIn(path("skills"))).toEqual([]);
});
