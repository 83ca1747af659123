import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startCodeServer } from "./editor/code-server.mjs";
import { chosenHost, desktopCommand } from "./editor/desktop.mjs";
import { installPackages, main, ROOT, run, say } from "./shell.mjs";

const examples = join(ROOT, "examples");
const firstFile = join(examples, "trip-planner/SKILL.md");

function openDesktop() {
  const code = desktopCommand();
  if (!code) throw new Error("Desktop VS Code was not found. Put `code` on the PATH, or unset SKILL_INTAKE_HOST.");
  run("npm", ["run", "--silent", "build"]);
  say("Opening VS Code on examples/");
  run(code, ["--new-window", `--extensionDevelopmentPath=${ROOT}`, examples, firstFile]);
}

async function serve() {
  say("Packaging the extension");
  run("npm", ["run", "--silent", "package"], { stdio: ["ignore", "ignore", "inherit"] });
  const home = mkdtempSync(join(tmpdir(), "skill-intake-"));
  const password = randomBytes(12).toString("base64url");
  const server = await startCodeServer({
    home,
    password,
    settings: { "security.workspace.trust.startupPrompt": "never" },
  });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => server.stop());
  say(`Open ${server.url(examples, { openFile: firstFile })}`);
  say(`Password: ${password}`);
  say("Press Ctrl+C to stop.");
  await server.exited;
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}

await main(async () => {
  installPackages();
  await (chosenHost() === "desktop" ? openDesktop() : serve());
});
