import { chosenHost, installDesktop } from "./editor/desktop.mjs";
import { CURRENT, installChromium, installCodeServer, OLDEST } from "./editor/install.mjs";
import { installPackages, main, run, say } from "./shell.mjs";
import { verdictOn } from "./verdict.mjs";

/** The projects of vitest.config.mjs. One whose `prepare` fails is left out, and named at the end. */
const PROJECTS = [
  { name: "unit" },
  { name: "engine" },
  {
    name: "editor",
    tests: "the UI tests, the grammar tests and the extension-host suite on code-server",
    async prepare() {
      for (const release of [CURRENT, OLDEST]) await installCodeServer(release);
      await installChromium();
    },
  },
  {
    name: "desktop",
    tests: "the extension-host suite on desktop VS Code",
    prepare: () => chosenHost() === "desktop" && installDesktop(),
  },
];

function step(title, script, ...args) {
  say(title);
  run("npm", ["run", "--silent", script, "--", ...args]);
}

async function prepareProjects() {
  const ready = [];
  const obstacles = [];
  for (const { name, tests, prepare } of PROJECTS) {
    try {
      await prepare?.();
      ready.push(name);
    } catch (error) {
      obstacles.push({ tests, reason: error.message });
    }
  }
  return { ready, obstacles };
}

await main(async () => {
  installPackages();
  step("Lint", "lint");
  step("Types", "types");
  step("Generated files are current", "generate", "--check");
  step("Package", "package");
  const { ready, obstacles } = await prepareProjects();
  const { isFailure, banner } = verdictOn(obstacles, process.env);
  const selection = obstacles.length > 0 ? ready.map((name) => `--project=${name}`) : [];
  say("Tests");
  try {
    run("npx", ["vitest", "run", ...selection, ...process.argv.slice(2)]);
  } finally {
    process.stderr.write(banner);
    if (isFailure) process.exitCode = 1;
  }
});
