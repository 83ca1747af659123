import { execFileSync, spawnSync } from "node:child_process";
import { generateKeyPairSync } from "node:crypto";
import { existsSync, symlinkSync } from "node:fs";
import { unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { CLI, commitAll, project } from "../support/files";
import { plain } from "../support/skills";

const SKILL = plain("Write the notes.");
const KEY = generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" });
const empty = (folder, ...names) => Object.fromEntries(names.map((name) => [`${folder}/${name}`, ""]));

function pack({ root, path, bytes }, skill = "notes") {
  const env = { HOME: path("home"), GIT_CONFIG_NOSYSTEM: "1" };
  const run = spawnSync(process.execPath, [CLI, "pack", skill], { cwd: root, encoding: "utf8", env });
  const names = existsSync(path("notes.zip")) && Object.keys(unzipSync(bytes("notes.zip")));
  return { ...run, packed: names ? names.map((name) => name.slice("notes/".length)) : false };
}

test("credentials, keys, zips and a manifest stay out, and every file is listed", () => {
  const zip = zipSync({ a: new Uint8Array() });
  const folder = project({
    ...empty("notes", "id_rsa", ".aws/credentials", "tokenizer.py", "+page.svelte", ".claude-plugin/plugin.json"),
    ...{ "notes/SKILL.md": SKILL, "notes/setup.txt": KEY, "notes/a.ZIP": zip, "notes/a.bin": zip, "notes/a.docx": zip },
  });
  symlinkSync("setup.txt", folder.path("notes/link.txt"));
  const { stdout, packed } = pack(folder);
  expect(packed).toEqual(["+page.svelte", "SKILL.md", "a.docx", "tokenizer.py"]);
  expect(stdout).toContain(`\n  ${packed.join("\n  ")}\nLeft out:`);
  expect(stdout).toMatch(/\.aws\/ +may hold secrets\n.*json +a plugin manifest.*\n.*ZIP +a zip.*\n.*bin +a zip/);
  expect(stdout).toMatch(/setup\.txt +holds a private key\nWarning: \+page\.svelte has "\+" in its path/);
});

test("a key in SKILL.md stops the export", () => {
  const result = pack(project({ "notes/SKILL.md": plain(KEY) }));
  expect(result).toMatchObject({ status: 1, packed: false, stderr: expect.stringContaining("holds a private key") });
});

test("the config keeps a file on purpose, but a secret only by its name", () => {
  const { stdout, packed } = pack(
    project({
      ...empty("notes", "dist/app.js", "dist/.env", "ca.pem", "my.pem", ".aws/sample", ".aws/credentials"),
      ...{ "notes/SKILL.md": SKILL, "notes/dist/key.txt": KEY, "notes/.gitignore": "dist\n.gitignore" },
      ".skill-intake.json": JSON.stringify({ keep: ["notes/dist", "notes/dist/**", "**/ca.pem", "notes/.aws/sample"] }),
    }),
  );
  expect(packed).toEqual([".aws/sample", "SKILL.md", "ca.pem", "dist/app.js"]);
  expect(stdout).toContain("The config keeps ca.pem in the zip (may hold secrets).");
});

const REPO = {
  "repo/notes/SKILL.md": SKILL,
  ...empty("repo/notes", "a.txt", "mine.txt"),
  "repo/.git/HEAD": "ref: refs/heads/main",
};
const OWN_LIST = { "home/list": "mine.txt", "home/more": '[Core]\r\n\texcludesFile = "~/list" ; mine\r\n' };

test.each([
  ["the default global file", { "home/.config/git/ignore": "mine.*" }],
  ["an included config", { ...OWN_LIST, "home/.gitconfig": "[include]\npath = more" }],
  ["a config for this folder", { ...OWN_LIST, "home/.gitconfig": '[includeIf "gitdir:repo/"]\npath = ~/more' }],
  ["a config for this branch", { ...OWN_LIST, "home/.gitconfig": '[includeIf "onbranch:main"]\npath = ~/more' }],
  ["core.ignorecase", { "repo/.git/config": "[core]\nignorecase", "repo/.gitignore": "MINE.txt" }],
  ["a line with many wildcards", { "repo/.gitignore": "*m*i*n*e*.*" }],
  ["a file in Latin-1", { "repo/.gitignore": Buffer.from("# café\nmine.txt", "latin1") }],
  ["a file in UTF-16", { "repo/.gitignore": Buffer.from("\uFEFFmine.txt\r\n", "utf16le") }],
  ["a file that ignores the whole skill too", { "repo/.gitignore": "/notes/mine.txt\nnotes/**\n*.md" }],
])("what is ignored through %s stays out", (_, files) => {
  expect(pack(project({ ...REPO, ...files }), "repo/notes").packed).toEqual(["SKILL.md", "a.txt"]);
});

test("a config for another folder does not apply", () => {
  const files = { ...REPO, ...OWN_LIST, "home/.gitconfig": '[includeIf "gitdir:~/work/"]\npath = ~/more' };
  expect(pack(project(files), "repo/notes").packed).toContain("mine.txt");
});

test("a skill behind a link keeps the rules of its real repository", () => {
  const folder = project({ ...REPO, "repo/.gitignore": "mine.txt" });
  symlinkSync("repo/notes", folder.path("notes"));
  expect(pack(folder).packed).toEqual(["SKILL.md", "a.txt"]);
});

test("a worktree and a submodule have the excludes of their repositories", () => {
  const folder = project({ "repo/notes/SKILL.md": SKILL });
  commitAll(folder.path("repo"));
  execFileSync("git", ["worktree", "add", "-q", "../tree"], { cwd: folder.path("repo") });
  const files = {
    ...empty("tree/notes", "mine.txt", "lib/local.txt", "lib/a.txt"),
    "repo/.git/info/exclude": "mine.txt",
    "tree/notes/lib/.git": "gitdir: ../../../repo/.git/modules/lib\n",
    "repo/.git/modules/lib/info/exclude": "/local.txt",
  };
  for (const [name, text] of Object.entries(files)) folder.write(name, text);
  expect(pack(folder, "tree/notes").packed).toEqual(["SKILL.md", "lib/a.txt"]);
});

test.each([
  [{ "repo/.gitignore": `a\n${"b".repeat(2000)}` }, /cannot apply .*\.gitignore.*line 2/],
  [{ "repo/.git/info/exclude": Buffer.from("mine.txt", "utf16le") }, /cannot apply \.git\/info\/exclude/],
  [{ "repo/.git/config": "[include]\npath = config" }, /includes itself/],
  [{ "repo/notes/lib/.skill-intake.json": "{" }, /not valid JSON/],
])("rule %#, which cannot be applied, stops the export", (files, message) => {
  const result = pack(project({ ...REPO, ...files }), "repo/notes");
  expect(result).toMatchObject({ status: 2, packed: false, stderr: expect.stringMatching(message) });
});
