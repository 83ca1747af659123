import { spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

export function say(message) {
  console.log(`» ${message}`);
}

export function which(...names) {
  const suffixes = process.platform === "win32" ? [".exe", ".cmd", ".bat"] : [""];
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names
    .flatMap((name) => folders.flatMap((folder) => suffixes.map((suffix) => join(folder, name + suffix))))
    .find(existsSync);
}

/** Runs a command in the project's root, and throws if it fails. */
export function run(command, args, options = {}) {
  // Windows runs .cmd files, such as npm, only through a shell.
  const shell = process.platform === "win32" && !command.endsWith(".exe");
  const quote = (word) => (shell && word.includes(" ") ? `"${word}"` : word);
  const { status, error } = spawnSync(quote(command), args.map(quote), {
    cwd: ROOT,
    stdio: "inherit",
    shell,
    ...options,
  });
  if (status !== 0) throw new Error(`${[command, ...args].join(" ")} failed${error ? `: ${error.message}` : ""}`);
}

export function installPackages() {
  const installed = join(ROOT, "node_modules/.package-lock.json");
  if (existsSync(installed) && statSync(installed).mtimeMs >= statSync(join(ROOT, "package-lock.json")).mtimeMs) return;
  say("Installing the npm packages");
  run("npm", ["ci", "--include=dev", "--no-audit", "--no-fund"]);
}

/** Runs a script's body, and turns a failure into one line. */
export async function main(body) {
  try {
    await body();
  } catch (error) {
    console.error(`✗ ${error.message}`);
    process.exitCode = 1;
  }
}
