import { CURRENT, chosenHost, installChromium, installCodeServer, OLDEST } from "./editor/install.mjs";
import { installPackages, main, run, say } from "./shell.mjs";

function step(title, script, ...args) {
  say(title);
  run("npm", ["run", "--silent", script, "--", ...args]);
}

await main(async () => {
  installPackages();
  step("Lint", "lint");
  step("Types", "types");
  step("Generated files are current", "generate", "--check");
  step("Package", "package");
  for (const release of [CURRENT, OLDEST]) await installCodeServer(release);
  await installChromium();
  say(`Tests (the extension-host suite runs on ${chosenHost()})`);
  run("npx", ["vitest", "run", ...process.argv.slice(2)]);
});
