import { spawnSync } from "node:child_process";
import { existsSync, symlinkSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { CLI, project } from "../support/files";
import { plain, TALL, wired } from "../support/skills";

const SKILL = plain("Write the notes.");
const skillWith = (files = {}) => project({ "notes/SKILL.md": SKILL, ...files });
const pathsIn = (bytes) => Object.keys(unzipSync(bytes));
const inNotes = (names, content = "x") => Object.fromEntries(names.map((name) => [`notes/${name}`, content]));

test("the zip holds the skill's folder, byte for byte", () => {
  const logo = Buffer.from([0x89, 0, 0xff, 0x0d, 0x0a]);
  const { cli, bytes } = skillWith({ "notes/assets/é #1.png": logo, "notes/10": "a", "notes/9": "b" });
  expect(cli("pack", "notes")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Wrote notes.zip: 4 files, 1 KB\n/),
    stderr: "",
  });
  const files = unzipSync(bytes("notes.zip"));
  expect(Object.keys(files)).toEqual(["notes/10", "notes/9", "notes/SKILL.md", "notes/assets/é #1.png"]);
  expect(strFromU8(files["notes/SKILL.md"])).toBe(SKILL);
  expect(Buffer.from(files["notes/assets/é #1.png"])).toEqual(logo);
});

test("it gives the same bytes at another time, in another time zone and from inside the folder", () => {
  const { cli, bytes, path } = skillWith();
  cli("pack", "notes/SKILL.md", "--out", "first.zip");
  utimesSync(path("notes/SKILL.md"), 1, 1);
  const inside = (...args) =>
    spawnSync(process.execPath, [CLI, "pack", ".", ...args], { cwd: path("notes"), env: { TZ: "Pacific/Auckland" } });
  expect([inside(), inside(), inside("--out", "b.zip"), inside("--out", "b.zip")].map(({ status }) => status)).toEqual([
    0, 0, 0, 0,
  ]);
  expect(bytes("notes/notes.zip")).toEqual(bytes("first.zip"));
  expect(bytes("notes/b.zip")).toEqual(bytes("first.zip"));
});

test("secrets, caches and ignored files are left out, and listed", () => {
  const unwanted = [".env", "lib/.env.local", "lib/a.pyc", ".DS_Store", "run.log", "lib/key.dat", "draft.md"];
  const folders = [".git", "lib/node_modules", "__pycache__", ".pytest_cache", "evals"];
  const { cli, bytes } = skillWith({
    ...inNotes([...unwanted, ...folders.map((folder) => `${folder}/file`), "keep.log", "lib/evals/a.txt"]),
    "notes/.gitignore": "*.log\n!keep.log",
    "notes/lib/.gitignore": "*.dat",
    ".skill-intake.json": '{ "ignore": ["**/draft.md"] }',
  });
  const { stdout } = cli("pack", "notes");
  expect(pathsIn(bytes("notes.zip"))).toEqual(
    Object.keys(inNotes([".gitignore", "SKILL.md", "keep.log", "lib/.gitignore", "lib/evals/a.txt"])),
  );
  const listed = [...stdout.matchAll(/^ {2}(\S+) +\S/gm)].map(([, path]) => path);
  expect(listed).toEqual([...unwanted, ...folders.map((folder) => `${folder}/`)].sort());
});

test("the repository's .gitignore holds, even where it also ignores the whole skill", () => {
  const { cli, bytes } = skillWith({
    ...inNotes(["a.txt", "key.dat"]),
    ".git/HEAD": "",
    ".gitignore": "notes/\n*.dat",
    ".skill-intake.json": '{ "ignore": ["notes"] }',
  });
  cli("pack", "notes");
  expect(pathsIn(bytes("notes.zip"))).toEqual(["notes/SKILL.md", "notes/a.txt"]);
});

test("a link is packed only as a copy of something that is packed", () => {
  const { cli, bytes, path } = skillWith({ ...inNotes(["refs/a.txt", ".env"]), "private/key.txt": "secret" });
  const links = { "same.txt": "refs/a.txt", docs: "refs", out: "../private", "key.txt": "../private/key.txt" };
  for (const [name, target] of Object.entries({ ...links, env: ".env", gone: "nowhere", "refs/up": ".." }))
    symlinkSync(target, path(`notes/${name}`));
  const { stdout } = cli("pack", "notes");
  expect(pathsIn(bytes("notes.zip"))).toEqual(
    Object.keys(inNotes(["SKILL.md", "docs/a.txt", "refs/a.txt", "same.txt"])),
  );
  expect(stdout).toMatch(
    /env .* left out\n.*gone .* nothing\n.*key.txt .* out of the folder\n.*out .*\n.*up .* above itself/,
  );
});

test("check does not count a SKILL.md behind a link as a second one in the zip", () => {
  const { cli, path } = skillWith({ "other/SKILL.md": SKILL });
  symlinkSync(".", path("notes/loop"));
  symlinkSync("../other", path("notes/out"));
  expect(cli("check", "notes/SKILL.md", "--target", "claude-ai").stdout).toContain("no problems");
});

test("the check sees only what is packed", () => {
  const { cli } = skillWith({
    "notes/SKILL.md": plain("See [the draft](drafts/SKILL.md), [the style](../style.md) and [the list](a/list.md)."),
    "notes/drafts/SKILL.md": "No frontmatter.",
    "notes/.gitignore": "drafts",
    "notes/a/list.md": "",
    "style.md": "",
  });
  const { status, stdout } = cli("pack", "notes");
  expect(status).toBe(0);
  expect(stdout.match(/(?<=There is no file ")[^"]+/g)).toEqual(["drafts/SKILL.md", "../style.md"]);
});

const many = (count) => inNotes(Array.from({ length: count }, (_, index) => `data/${index}.txt`));

test.each([
  [
    "a key that the upload refuses",
    { "notes/SKILL.md": SKILL.replace("---\n\n", "model: opus\n---\n\n") },
    /upload-refused/,
  ],
  [
    "an error in its questions",
    { "notes/SKILL.md": wired(TALL.replace("_select", "")) },
    /SKILL\.md:10:.*unsupported-type/,
  ],
  ["a second skill", { "notes/inner/SKILL.md": SKILL.replace("notes", "inner") }, /inner\/SKILL\.md/],
  ["too many files", many(200), /201 files.*200/],
])("a skill with %s is not written", (_, files, message) => {
  const { cli, path } = skillWith(files);
  const { status, stdout, stderr } = cli("pack", "notes");
  expect([status, existsSync(path("notes.zip"))]).toEqual([1, false]);
  expect(stdout + stderr).toMatch(message);
});

test("200 files are packed, and 30 MB are not", () => {
  const { cli, path } = skillWith(many(199));
  expect(cli("pack", "notes").status).toBe(0);
  truncateSync(path("notes/data/7.txt"), 30e6);
  expect(cli("pack", "notes")).toMatchObject({ status: 1, stderr: expect.stringMatching(/30 MB.*data\/7\.txt/) });
});

test("a SKILL.md that links out of its folder is refused", () => {
  const { cli, path } = project({ "real/notes/SKILL.md": SKILL, "notes/a.txt": "" });
  symlinkSync("../real/notes/SKILL.md", path("notes/SKILL.md"));
  expect(cli("pack", "notes")).toMatchObject({ status: 1, stderr: expect.stringContaining("out of the folder") });
});

test("a skill's folder may itself be a link, and the project's levels hold", () => {
  const { cli, path, bytes } = project({
    "real/notes/SKILL.md": plain("See [the list](list.md), and [nothing](gone.md)."),
    "real/notes/list.md": "",
    ".skill-intake.json": '{ "rules": { "broken-link": "error" } }',
  });
  symlinkSync("real/notes", path("notes"));
  expect(cli("pack", "notes")).toMatchObject({ status: 1, stderr: expect.stringContaining("found 1 error") });
  writeFileSync(path("notes/gone.md"), "");
  cli("pack", "notes");
  expect(pathsIn(bytes("notes.zip"))).toEqual(["notes/SKILL.md", "notes/gone.md", "notes/list.md"]);
});

test("a file is replaced only with --force", () => {
  const { cli, read, bytes } = skillWith({ "notes.zip": "Mine." });
  for (const out of [[], ["--out", "notes.zip"]])
    expect(cli("pack", "notes", ...out)).toMatchObject({ status: 2, stderr: expect.stringContaining("--force") });
  expect(read("notes.zip")).toBe("Mine.");
  cli("pack", "notes", "--force");
  expect(pathsIn(bytes("notes.zip"))).toEqual(["notes/SKILL.md"]);
});

test("a widget skill is told to install the widget too", () => {
  const { stdout } = skillWith({ "notes/SKILL.md": wired(TALL) }).cli("pack", "notes");
  expect(stdout).toContain("Install the elicitation-widget skill on claude.ai");
});

test.each([
  [["missing"], /missing: no such file/],
  [["."], /no SKILL\.md/],
  [["notes", "--out", "nowhere/a.zip"], /nowhere\/a\.zip: no such file/],
  [["notes", "--out", "notes/SKILL.md", "--force"], /never written over Markdown/],
  [["notes", "--out", "notes", "--force"], /notes: .*(?:folder|regular file)/],
])("pack %j names what is wrong", (args, message) => {
  expect(skillWith().cli("pack", ...args)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});
