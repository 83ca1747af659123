import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { ROOT } from "../../scripts/shell.mjs";

export { ROOT };
export const CLI = join(ROOT, "dist/cli.js");
export const CASES = join(ROOT, "test/cases");

export const example = (name) => readFileSync(join(ROOT, "examples", name, "SKILL.md"), "utf8");

/** A folder of files that is removed after the test. */
export function project(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "skill-intake-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const path = (name) => join(root, name);
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  const cli = (...args) =>
    spawnSync(process.execPath, ["--max-old-space-size=512", CLI, ...args], {
      cwd: root,
      encoding: "utf8",
      maxBuffer: 2 ** 29,
      env: { NO_COLOR: "1" },
    });
  const report = (...args) => JSON.parse(cli("check", "--format", "json", ...args).stdout).files;
  return {
    root,
    path,
    write,
    cli,
    report,
    read: (name) => readFileSync(path(name), "utf8"),
    bytes: (name) => readFileSync(path(name)),
  };
}

/** Makes a folder a repository with one commit. */
export function commitAll(cwd) {
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
  for (const args of [
    ["init", "-q"],
    ["add", "."],
    [...identity, "commit", "-qm", "Start"],
  ])
    execFileSync("git", args, { cwd });
}

/** The rows of test/cases/expected.tsv. */
export const EXPECTED = readFileSync(join(CASES, "expected.tsv"), "utf8")
  .split("\n")
  .filter((line) => line && !line.startsWith("#"))
  .map((line) => line.split("\t"))
  .map(([file, questions, findings, afterFix]) => ({
    file,
    questions,
    findings: findings === "-" ? [] : findings.split(" "),
    afterFix,
  }));
