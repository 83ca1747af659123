import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project, ROOT } from "../support/files";
import { Sandbox } from "./isolation.mjs";

const REFUSAL = "The hosts cannot be isolated here, so none was run";

test.each([
  ["run.mjs", "a machine with no unshare"],
  ["record.mjs", "a start outside the namespace"],
])("%s refuses %s", (script) => {
  const options = { env: { PATH: project().root }, encoding: "utf8" };
  const { status, stdout, stderr } = spawnSync(process.execPath, [join(ROOT, "test/conformance", script)], options);
  expect([status, stdout, stderr]).toEqual([1, "", expect.stringContaining(REFUSAL)]);
});

test("no host can be started before the namespace is checked", () => {
  expect(() => new Sandbox()).toThrow(REFUSAL);
});
