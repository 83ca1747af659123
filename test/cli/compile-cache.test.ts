import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, statSync } from "node:fs";
import Module from "node:module";
import { dirname } from "node:path";
import { describe, expect, test } from "vitest";
import { CLI, example, project } from "../support/files";

// From Node 22 on, the cache is Node's own.
describe.skipIf(Module.enableCompileCache)("compiled code", () => {
  const CLEAN = { status: 0, stdout: expect.stringContaining("no problems"), stderr: "" };

  function installed(files = {}) {
    const folder = project({ "release-notes/SKILL.md": example("release-notes"), ...files });
    cpSync(dirname(CLI), folder.path("dist"), { recursive: true });
    const check = (more = {}) =>
      spawnSync(process.execPath, ["dist/cli.js", "check", "release-notes"], {
        cwd: folder.root,
        encoding: "utf8",
        env: { XDG_CACHE_HOME: folder.path("cache"), ...more },
      });
    return { ...folder, check };
  }

  test("is saved once, and is not used for another build of the same length", () => {
    const { check, path, read, write } = installed();
    const saved = () => {
      const folder = path("cache/skill-intake/compiled");
      return readdirSync(folder).map((name) => statSync(`${folder}/${name}`).ino);
    };
    expect(check()).toMatchObject(CLEAN);
    const first = saved();
    expect(check()).toMatchObject(CLEAN);
    expect([first.length, saved()]).toEqual([1, first]);

    write("dist/commands.js", read("dist/commands.js").replaceAll("no problems", "NO PROBLEMS"));
    expect(check().stdout).toContain("NO PROBLEMS");
  });

  test("is done without where it cannot be saved", () => {
    expect(installed({ cache: "A file is in the way." }).check()).toMatchObject(CLEAN);
  });

  test("is not saved with NODE_DISABLE_COMPILE_CACHE", () => {
    const { check, path } = installed();
    expect(check({ NODE_DISABLE_COMPILE_CACHE: "1" })).toMatchObject(CLEAN);
    expect(existsSync(path("cache"))).toBe(false);
  });
});
