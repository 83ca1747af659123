import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { installPackages, main, run, say } from "../../scripts/shell.mjs";
import { PINNED, requireNamespaces, runIsolated } from "./isolation.mjs";

function installHosts() {
  const installed = join(PINNED, "node_modules/.package-lock.json");
  if (existsSync(installed) && statSync(installed).mtimeMs >= statSync(join(PINNED, "package-lock.json")).mtimeMs)
    return;
  say("Installing the pinned hosts (1.1 GB)");
  run("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund"], { cwd: PINNED });
}

await main(async () => {
  requireNamespaces();
  installPackages();
  installHosts();
  run("npm", ["run", "--silent", "build"]);
  const status = runIsolated(fileURLToPath(new URL("record.mjs", import.meta.url)), process.argv.slice(2));
  run("npx", ["biome", "format", "--write", "test/conformance/observed.json"], { stdio: "pipe" });
  if (status !== 0) throw new Error("The table holds only what was recorded before that.");
  say("Holding Skill Intake to the table");
  run("npx", ["vitest", "run", "test/conformance"]);
});
