import { spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { nodeProblem, shellWord } from "./machine.mjs";

// With no separator at its end, which on Windows would escape a closing quote.
export const ROOT = resolve(fileURLToPath(import.meta.url), "../..");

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

/** Runs a command in the project's root, and throws if it fails. Returns its output, if `stdio` pipes that. */
export function run(command, args, options = {}) {
  // Windows runs .cmd files, such as npm, only through a shell.
  const shell = process.platform === "win32" && !command.endsWith(".exe");
  const quote = (word) => (shell ? shellWord(word, process.platform) : word);
  const { status, error, stdout, stderr } = spawnSync(quote(command), args.map(quote), {
    cwd: ROOT,
    stdio: "inherit",
    encoding: "utf8",
    shell,
    ...options,
  });
  const cause = error?.message ?? stderr?.trim();
  if (status !== 0) throw new Error(`${[command, ...args].join(" ")} failed${cause ? `: ${cause}` : ""}`);
  return stdout;
}

/** Tries each of `ways`, which maps the name of a source to its installer, until one works. */
export async function installSomehow(what, ways, report = say) {
  const failures = [];
  for (const [source, install] of Object.entries(ways)) {
    report(`Installing ${what} ${source}`);
    try {
      return await install();
    } catch (error) {
      report(`That did not work: ${error.message}`);
      failures.push(`  ${source}: ${error.message}`);
    }
  }
  throw new Error([`Could not install ${what}`, ...failures].join("\n"));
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
    const problem = nodeProblem(process.versions.node);
    if (problem) throw new Error(problem);
    await body();
  } catch (error) {
    console.error(`✗ ${error.message}`);
    process.exitCode = 1;
  }
}
