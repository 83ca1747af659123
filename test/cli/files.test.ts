import { spawnSync } from "node:child_process";
import { chmodSync, linkSync, lstatSync, mkdirSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { replaceFile } from "../../server/platform/node-write";
import { CLI, project } from "../support/files";
import { block, call, plain, question, wired } from "../support/skills";

const FILE = "notes/SKILL.md";
const BROKEN = wired(block({ key: '"Café"', type: '"single-select"' })).replaceAll("\n", "\r\n");
const MENDED = BROKEN.replace("single-select", "single_select");
const rulesOf = (files) => files.flatMap(({ diagnostics }) => diagnostics.map(({ rule }) => rule));

test.each([
  ["UTF-16 LE", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
  ["UTF-16 BE", (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
])("--fix keeps %s", (_, encode) => {
  const folder = project({ [FILE]: encode(BROKEN) });
  expect([rulesOf(folder.report("--fix")), folder.bytes(FILE)]).toEqual([["unsupported-encoding"], encode(MENDED)]);
});

test("--fix removes a UTF-8 mark, and format keeps it", () => {
  const folder = project({ [FILE]: `\uFEFF${BROKEN}` });
  folder.cli("format");
  expect(rulesOf(folder.report())).toEqual(["byte-order-mark", "unsupported-type"]);
  expect([rulesOf(folder.report("--fix")), folder.read(FILE).slice(0, 5)]).toEqual([[], "---\r\n"]);
});

test("a file that cannot be decoded is reported and left untouched", () => {
  const folder = project({ [FILE]: Buffer.from(BROKEN, "latin1") });
  expect(folder.cli("format")).toMatchObject({ status: 2, stderr: expect.stringContaining("not valid UTF-8") });
  expect(folder.report("--unsafe-fixes")[0].diagnostics).toMatchObject([
    { rule: "unsupported-encoding", severity: "error" },
  ]);
  expect(folder.bytes(FILE)).toEqual(Buffer.from(BROKEN, "latin1"));
});

test("--fix writes through a link, keeps the mode and leaves nothing behind", () => {
  const folder = project({ "store/real.md": BROKEN });
  chmodSync(folder.path("store/real.md"), 0o751);
  const { mode } = statSync(folder.path("store/real.md"));
  mkdirSync(folder.path("notes"));
  symlinkSync("../store/real.md", folder.path(FILE));
  folder.cli("check", "--fix");
  expect([folder.read("store/real.md"), statSync(folder.path(FILE)).mode]).toEqual([MENDED, mode]);
  expect([lstatSync(folder.path(FILE)).isSymbolicLink(), readdirSync(folder.path("store"))]).toEqual([
    true,
    ["real.md"],
  ]);
});

test("the walk enters dot-folders, honours ignores, survives loops and reports a linked skill once", () => {
  const skipped = [".git/x", "node_modules/x", "build/x", "deep/tmp", "drafts/x"].map((folder) => [
    `${folder}/SKILL.md`,
    "",
  ]);
  const folder = project({
    ...Object.fromEntries(skipped),
    ".gitignore": "build/\r\ntmp*\r\n",
    "deep/.gitignore": "!tmp-kept",
    "deep/tmp-kept/SKILL.md": "",
    ".skill-intake.json": '{ "ignore": ["./drafts/"] }',
    ".claude/skills/notes/SKILL.md": plain(""),
    ".claude/skills/notes/refs/ask.md": call('question: "A?", options: []'),
    "README.md": call('question: "A?", options: []'),
  });
  symlinkSync(".claude", folder.path(".agents"));
  symlinkSync("..", folder.path("deep/up"));
  symlinkSync("self", folder.path("self"));
  expect(folder.report().map(({ path }) => path)).toEqual([
    ".claude/skills/notes/SKILL.md",
    ".claude/skills/notes/refs/ask.md",
    "deep/tmp-kept/SKILL.md",
  ]);
  expect(folder.report("deep").map(({ path }) => path)).toEqual(["deep/tmp-kept/SKILL.md"]);
  expect(folder.report("build", "build/x/SKILL.md")).toHaveLength(1);
});

test("a SKILL.md that is a link to nothing is an error, and the rest are checked", () => {
  const folder = project({ [FILE]: BROKEN, "gone/x": "" });
  symlinkSync("nowhere", folder.path("gone/SKILL.md"));
  expect(folder.cli("check")).toMatchObject({ stderr: "", status: 1 });
  expect(rulesOf(folder.report("--unsafe-fixes", "gone/SKILL.md", FILE))).toEqual(["dangling-skill"]);
  expect([folder.cli("test", "gone").status, lstatSync(folder.path("gone/SKILL.md")).isSymbolicLink()]).toEqual([
    1,
    true,
  ]);
});

test("no host is said to load a link to nothing", () => {
  const folder = project({ "gone/x": "" });
  symlinkSync("nowhere", folder.path("gone/SKILL.md"));
  const [{ worksOn }] = JSON.parse(folder.cli("test", "--format", "json").stdout).files;
  expect([...new Set(worksOn.map(({ loads }) => loads.answer))]).toEqual(["no"]);
});

test("a file that cannot be read is named, and the rest are checked", () => {
  const folder = project({ [FILE]: BROKEN });
  symlinkSync("nowhere", folder.path("gone.md"));
  expect(folder.cli("check", "gone.md", "notes")).toMatchObject({
    stdout: expect.stringContaining("unsupported-type"),
    stderr: "skill-intake: cannot read gone.md: no such file or directory\n",
    status: 2,
  });
});

// Windows has no limit on a file's size to stand in for a full disk.
test.skipIf(process.platform === "win32")(
  "a write that cannot be completed leaves the original, and nothing beside it",
  () => {
    const text = BROKEN + "Some words.\r\n".repeat(4000);
    const folder = project({ [FILE]: text });
    for (const command of ["check --fix", "format"]) {
      const script = `ulimit -f 16; exec "$0" "$1" ${command}`;
      const run = spawnSync("sh", ["-c", script, process.execPath, CLI], { cwd: folder.root, encoding: "utf8" });
      expect(run).toMatchObject({ status: 2, stderr: expect.stringMatching(/cannot write notes.SKILL.md.*too large/) });
      expect([folder.read(FILE), readdirSync(folder.path("notes"))]).toEqual([text, ["SKILL.md"]]);
    }
  },
);

test("hard links are not parted", () => {
  const folder = project({ [FILE]: BROKEN });
  linkSync(folder.path(FILE), folder.path("twin"));
  expect(folder.cli("check", "--fix")).toMatchObject({
    stdout: expect.stringContaining("unsupported-type"),
    stderr: expect.stringContaining("hard links"),
    status: 2,
  });
  expect([folder.read(FILE), statSync(folder.path(FILE)).nlink]).toEqual([BROKEN, 2]);
});

test("a file that was saved since it was read is not overwritten", () => {
  const folder = project({ [FILE]: `${BROKEN}A new line.` });
  expect(() => replaceFile(folder.path(FILE), MENDED, Buffer.from(BROKEN))).toThrow("has changed");
  expect([folder.read(FILE), readdirSync(folder.path("notes"))]).toEqual([`${BROKEN}A new line.`, ["SKILL.md"]]);
});

test("a linked skill has its name and links judged at the real file", () => {
  const folder = project({
    "store/notes/SKILL.md": plain("[a](a.md) [b](../b.md) [c](c.md)"),
    "store/notes/a.md": "",
    "store/b.md": "",
    "links/by-file/c.md": "",
  });
  symlinkSync("../../store/notes/SKILL.md", folder.path("links/by-file/SKILL.md"));
  symlinkSync("../store/notes", folder.path("links/by-folder"));
  for (const link of ["links/by-file", "links/by-folder"])
    expect(folder.report(link).flatMap(({ diagnostics }) => diagnostics.map(({ message }) => message))).toEqual([
      expect.stringContaining('no file "c.md"'),
    ]);
});

test("links to one file are one skill", () => {
  const folder = project({ "skills/notes/SKILL.md": plain(""), "skills/by-file/x": "" });
  symlinkSync("../notes/SKILL.md", folder.path("skills/by-file/SKILL.md"));
  symlinkSync("notes", folder.path("skills/by-folder"));
  expect(rulesOf([...folder.report(), ...folder.report("skills/by-file")])).toEqual([]);
});

test("UTF-16 with no mark is not guessed at, and not touched", () => {
  const folder = project({ [FILE]: Buffer.from(BROKEN, "utf16le") });
  expect(folder.report("--unsafe-fixes")).toMatchObject([
    { fixed: 0, diagnostics: [{ rule: "unsupported-encoding", severity: "error" }] },
  ]);
});

test("a long report arrives whole through a pipe", () => {
  const folder = project({ [FILE]: wired(`QUESTIONS = [${`${question()},\n`.repeat(5001)}]`) });
  expect(rulesOf(folder.report())).toHaveLength(10_000);
});

test.each([
  ["drafts", "!drafts/deep/kept"],
  ["drafts/**", "!drafts/*/kept/**"],
  ["*", "!**/kept"],
])("the walk finds what is excepted from %j by %j", (...ignore) => {
  const folder = project({
    ".skill-intake.json": JSON.stringify({ ignore }),
    "drafts/deep/kept/SKILL.md": "",
    "drafts/deep/other/SKILL.md": "",
  });
  expect(folder.report().map(({ path }) => path)).toEqual(["drafts/deep/kept/SKILL.md"]);
});
