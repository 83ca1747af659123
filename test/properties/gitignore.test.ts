import { execFileSync, spawnSync } from "node:child_process";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { Service } from "../../server/core/service";
import { contentsOf } from "../../server/core/workspace/contents";
import { nodeFiles, toUri } from "../../server/platform/node-files";
import { project } from "../support/files";
import { RUNS } from "./texts";

const joined = (parts, maxLength, between = "") =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength }).map((each) => each.join(between));
const PARTS = [
  ..."a a b B . / / * * * ? é - ] [ ! # {a,b} (a|b) +(a) \\* \\ \\! \\# \\B **/ /** /**/ ***".split(" "),
  ..."[ab] [!a] [^b] [A-Z] [a-] []a] [b-a] [B] [a/] [\\]] [[:upper:]] [[:alpha:]-] [[:no:]] *a*b*a*b*".split(" "),
  " ",
  "\\ ",
];
// Git before 2.52 takes the `**` of `a**/b` for a whole name, against its own manual.
const line = fc
  .tuple(fc.constantFrom("", "", "", "!", "/"), joined(PARTS, 3))
  .map((parts) => parts.join(""))
  .filter((each) => !/^!?[^*?[\\]*[^*?[\\/]\*\*/.test(each));
const ignoreFile = fc
  .tuple(fc.constantFrom("", "\uFEFF"), fc.array(line, { maxLength: 4 }), fc.constantFrom("\n", "\r\n"))
  .map(([mark, lines, eol]) => mark + lines.join(eol));
const NAMES = ["ab", "aB", "a.b", ".a", "é", "a ", "*", "]", "-", "!a", "#a", "{a,b}", "+(a)", "babab"];
const PATHS = [
  ...["", "a/", "a/b/", "b/"].flatMap((folder) => NAMES.map((name) => folder + name)),
  ...["a/a", "a/b/a", "a/b/B", "b/b", "b/a/b"],
];
const IGNORE_FILES = [
  "global",
  "repo/.git/info/exclude",
  "repo/.gitignore",
  "repo/a/.gitignore",
  "repo/a/b/.gitignore",
];

// The names are ones that Windows does not allow.
test.skipIf(process.platform === "win32")("a file is left out exactly if git check-ignore names it", async () => {
  const { path, write } = project(Object.fromEntries(PATHS.map((each) => [`repo/${each}`, ""])));
  const cwd = path("repo");
  vi.stubEnv("GIT_CONFIG_GLOBAL", path("gitconfig"));
  execFileSync("git", ["init", "-q"], { cwd });
  let [ignoredInAll, keptInAll] = [0, 0];
  const agrees = fc.asyncProperty(
    fc.tuple(...IGNORE_FILES.map(() => ignoreFile)),
    fc.boolean(),
    async (texts, folds) => {
      for (const [index, name] of IGNORE_FILES.entries()) write(name, texts[index]);
      write("gitconfig", "[core]\nexcludesFile = ../global\n");
      write("repo/.git/config", `[core]\nignorecase = ${folds}\n`);
      const git = spawnSync("git", ["check-ignore", "-z", "--stdin"], {
        cwd,
        input: PATHS.join("\0"),
        encoding: "utf8",
      });
      const { disk } = new Service({ files: nodeFiles, settingsFor: () => ({}) }).workspace;
      const { files } = await contentsOf(disk, await disk.place(toUri(cwd)), new Map());
      const ignored = PATHS.filter((each) => !files.some((file) => file.path === each));
      expect(ignored).toEqual(git.stdout.split("\0").slice(0, -1));
      ignoredInAll += ignored.length;
      keptInAll += PATHS.length - ignored.length;
    },
  );
  await fc.assert(agrees, { ...RUNS, numRuns: RUNS.numRuns / 5 });
  expect(Math.min(ignoredInAll, keptInAll)).toBeGreaterThan(300);
});
