import { existsSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { CURRENT, OLDEST } from "../../scripts/editor/install.mjs";
import { Workbench } from "../../scripts/editor/workbench.mjs";
import { ROOT } from "../support/files";
import { buildSuite, failuresIn, resultsFile } from "../support/host-suite";

test.each([CURRENT, OLDEST])(
  "the extension-host suite passes on code-server %s",
  { timeout: 600_000 },
  async (release) => {
    const workbench = await Workbench.start({
      release,
      payload: { extensionDevelopmentPath: ROOT, extensionTestsPath: await buildSuite() },
    });
    onTestFinished(() => workbench.stop());
    await expect
      .poll(() => existsSync(resultsFile(workbench.folder)), {
        timeout: 500_000,
        message: "the suite wrote no results",
      })
      .toBe(true);
    expect(failuresIn(workbench.folder)).toEqual([]);
  },
);
