import { cpSync, existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { VSIX } from "../../scripts/editor/code-server.mjs";
import { run } from "../../scripts/shell.mjs";
import { commitAll, example, project, ROOT } from "../support/files";
import { startServer } from "../support/lsp";

const sh = (cwd, command, ...args) => run(command, args, { cwd, stdio: ["ignore", "pipe", "pipe"] });

/** A repository of the working tree as it is now, so that building it cannot disturb dist/. */
function cloneInto(folder) {
  const files = sh(ROOT, "git", "ls-files", "--cached", "--others", "--exclude-standard", "-z").split("\0");
  for (const file of files.filter((name) => name && existsSync(join(ROOT, name))))
    cpSync(join(ROOT, file), join(folder, file));
  commitAll(folder);
}

test("the CLI installs and runs from a git URL and from its tarball", { timeout: 900_000 }, async () => {
  const { path, write } = project();
  cloneInto(path("repository"));
  const installAndRun = async (name, source) => {
    write(`${name}/package.json`, "{}");
    write(`${name}/release-notes/SKILL.md`, example("release-notes"));
    sh(path(name), "npm", "install", "--no-audit", "--no-fund", source);
    const bin = path(`${name}/node_modules/.bin/skill-intake`);
    expect(sh(path(name), bin, "test")).toContain("1 passed");
    // An anchor and a wide character each need a library that is loaded from a file of its own.
    write(`${name}/notes/SKILL.md`, "---\nname: notes\ndescription: &text Notes.\n---\n作物 [plan](plan.md)\n");
    expect(sh(path(name), bin, "check", "notes")).toContain(" ^^^^^^^");
    // On Windows `bin` is a shell script, so Node is given the program behind it.
    const cli = path(`${name}/node_modules/skill-intake/dist/cli.js`);
    expect((await startServer({ cli })).capabilities.hoverProvider).toBe(true);
  };
  await installAndRun("from-git", `git+${pathToFileURL(path("repository"))}`);
  sh(path("repository"), "npm", "ci", "--no-audit", "--no-fund");
  const tarball = sh(path("repository"), "npm", "pack", "--silent").trim().split("\n").at(-1);
  await installAndRun("from-tarball", path(`repository/${tarball}`));
});

test("the VSIX is small, and holds only what runs and its notices", () => {
  expect(statSync(VSIX).size).toBeLessThan(1_000_000);
  const files = sh(ROOT, "npx", "vsce", "ls", "--no-dependencies").trim().split(/\r?\n/);
  expect(files.filter((file) => !/^(?:media|schemas|syntaxes)\//.test(file)).sort()).toEqual([
    "LICENSE",
    "README.md",
    "dist/THIRD-PARTY-NOTICES.txt",
    "dist/core.js",
    "dist/extension.js",
    "dist/page.css",
    "dist/page.js",
    "dist/server.js",
    "dist/web/extension.js",
    "dist/web/server.js",
    "dist/yaml.js",
    "package.json",
  ]);
});
