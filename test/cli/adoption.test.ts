import { execFile, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { Progress } from "../../server/cli/progress";
import { CLI, project } from "../support/files";
import { block, plain, SECOND, wired } from "../support/skills";

const FILE = "notes/SKILL.md";
const FAULTY = wired(`${block({ type: '"one"' })}\n\nSee [the guide](guide.md).`);
const USE = ["--baseline", "known.json"];
const UPDATE = [...USE, "--update-baseline"];

const runIn = (cwd, ...args) => spawnSync(process.execPath, [CLI, "check", ...args], { cwd, encoding: "utf8" });
const placesIn = (files) => files.flatMap(({ diagnostics }) => diagnostics.map(({ rule, line }) => `${rule}:${line}`));

function withBaseline(files = { [FILE]: FAULTY }) {
  const folder = project(files);
  expect(folder.cli("check", ...UPDATE)).toMatchObject({ status: 0, stdout: expect.stringContaining("Recorded") });
  return folder;
}

describe("a baseline", () => {
  test("hides known findings in every format, and from the exit code", () => {
    const { cli, report } = withBaseline();
    expect(cli("check").status).toBe(1);
    expect(cli("check", ...USE, "--max-warnings", "0")).toMatchObject({
      status: 0,
      stdout: "Checked 1 file with 1 question: no new problems.\nknown.json hides 2 known findings.\n",
    });
    expect(placesIn(report(...USE))).toEqual([]);
    expect(cli("check", ...USE, "--format", "github").stdout).toBe("");
    expect(JSON.parse(cli("check", ...USE, "--format", "sarif").stdout).runs[0].results).toEqual([]);
  });

  test("still holds, byte for byte, after lines move and line endings change", () => {
    const { cli, read, write } = withBaseline();
    const before = read("known.json");
    write(FILE, FAULTY.replace("QUESTIONS", "# Notes\n\nMore.\n\nQUESTIONS").replaceAll("\n", "\r\n"));
    expect(cli("check", ...USE, "--max-warnings", "0").status).toBe(0);
    cli("check", ...UPDATE);
    expect(read("known.json")).toBe(before);
  });

  test("shows the new one of two findings that mark the same text, and hides one whose line was edited", () => {
    const { report, write } = withBaseline();
    const text = wired(`${block({ ...SECOND, type: '"one"' }, { type: '"one"' })}\n\nRead [this](guide.md) first.`);
    write(FILE, text);
    const line = text.split("\n").findIndex((each) => each.includes("Length")) + 1;
    expect(placesIn(report(...USE))).toEqual([`unsupported-type:${line}`]);
  });

  test("does not hide the same fault in another file", () => {
    const { report, write } = withBaseline();
    write("more/notes/SKILL.md", FAULTY);
    expect(report(...USE).map(({ path, diagnostics }) => [path, diagnostics.length])).toEqual([
      ["more/notes/SKILL.md", 2],
      [FILE, 0],
    ]);
  });

  test("is sorted, has a finding to a line, and says when an entry can go", () => {
    const { cli, read, write } = withBaseline({ [`z/${FILE}`]: FAULTY, [FILE]: FAULTY });
    expect(read("known.json")).toMatch(
      /^{\n {2}"version": 1,\n {2}"files": {\n {4}"notes\/SKILL.md": \[\n {6}{ "rule": "broken-link", "text": "guide.md", "lineHash": "\w{8}" },\n {6}{ "rule": "unsupported-type", .*\n {4}\],\n {4}"z\//,
    );
    write("notes/guide.md", "");
    expect(cli("check", ...USE)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("1 finding in it is gone"),
    });
  });

  test("keeps the entries of files that an update did not check, unless they are gone", () => {
    const folder = withBaseline({ [`a/${FILE}`]: FAULTY, [`b/${FILE}`]: FAULTY, [`c/${FILE}`]: FAULTY });
    rmSync(folder.path("b"), { recursive: true });
    folder.write(`c/${FILE}`, plain(""));
    folder.cli("check", "c", ...UPDATE);
    expect(Object.keys(JSON.parse(folder.read("known.json")).files)).toEqual([`a/${FILE}`]);
  });

  test("keeps the entries of updates that run at once", async () => {
    const names = ["a", "b", "c", "d"];
    const { root, read } = project(Object.fromEntries(names.map((name) => [`${name}/${FILE}`, FAULTY])));
    const update = (name) => promisify(execFile)(process.execPath, [CLI, "check", name, ...UPDATE], { cwd: root });
    await Promise.all(names.map(update));
    expect(Object.keys(JSON.parse(read("known.json")).files)).toEqual(names.map((name) => `${name}/${FILE}`));
  });

  test("still hides an option whose list marker changes", () => {
    const labels = ["Red", "Green", "Blue", "Pink", `Grey: ${"a quiet colour, ".repeat(5)}`];
    const skill = (marker) =>
      plain(
        `Use AskUserQuestion to ask "Which colour?" with options:\n\n${labels.map((each) => `${marker} ${each}`).join("\n")}`,
      );
    const { report, write } = withBaseline({ [FILE]: skill("-") });
    for (const marker of ["*", "+", "1."]) {
      write(FILE, skill(marker));
      expect([placesIn(report()).length > 0, placesIn(report(...USE))]).toEqual([true, []]);
    }
  });

  test("still hides a finding that an earlier release marked elsewhere", () => {
    const body = 'Use AskUserQuestion to ask "Which tree?" Options: A) Oak B) Elm C) Ash D) Fir E) Yew';
    const { read, report, write } = withBaseline({
      [FILE]: plain(body),
      ".skill-intake.json": '{"targets":["claude-code","codex"]}',
    });
    const known = JSON.parse(read("known.json"));
    expect(known.files[FILE].map(({ rule }) => rule)).toEqual(["question-tool-unavailable", "too-many-options"]);
    Object.assign(known.files[FILE][0], { text: "elsewhere", lineHash: "00000000" });
    known.files[FILE][1].text = "D) Fir E) Yew";
    write("known.json", JSON.stringify(known));
    expect(placesIn(report(...USE))).toEqual([]);
    write(FILE, plain(body).replace("\n---\n", "\ncontext: fork\n---\n"));
    expect(placesIn(report(...USE))).toContain("question-tool-unavailable:4");
  });

  test("works from another folder, through a link, and after an editor added a byte order mark", () => {
    const { path, read, write } = withBaseline();
    write("known.json", `\uFEFF${read("known.json")}`);
    mkdirSync(path("linked"));
    symlinkSync("../notes", path("linked/notes"));
    expect(runIn(path("linked"), "--baseline", "../known.json").status).toBe(0);
  });

  test.each([
    ["{", /known.json is not a baseline: it is not valid JSON/],
    ["{\n<<<<<<< ours\n", /it has a merge conflict/],
    ['{ "name": "app" }', /"version" is missing or wrong/],
    ['{ "version": 1, "files": { "a": [{}] } }', /"files.a.0.rule" is missing or wrong/],
    ['{ "version": 2 }', /has format version 2.*Update skill-intake/],
  ])("%j stops the run, and is not overwritten", (text, message) => {
    const fixable = wired(block({ type: "" }));
    const { cli, read } = project({ [FILE]: fixable, "known.json": text });
    expect(cli("check", "--fix", ...UPDATE)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
    expect([read("known.json"), read(FILE)]).toEqual([text, fixable]);
  });

  test.each([
    [USE, /no baseline at known.json. Add --update-baseline/],
    [["--update-baseline"], /needs --baseline FILE/],
    [["--baseline", "notes"], /cannot read notes: /],
  ])("%j gets a clear message", (args, message) => {
    const { cli, path } = project({ [FILE]: FAULTY });
    expect(cli("check", ...args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
    expect(existsSync(path("known.json"))).toBe(false);
  });
});

test("--quiet lists only errors, says nothing without one, and still counts warnings", () => {
  const { cli, report, write } = project({ [FILE]: FAULTY });
  expect(placesIn(report("--quiet"))).toEqual([expect.stringContaining("unsupported-type")]);
  expect(cli("check", "--quiet").stdout).toContain("1 error, 1 warning.");
  write(FILE, plain("[a](gone.md)"));
  expect(cli("check", "--quiet")).toMatchObject({ status: 0, stdout: "", stderr: "" });
  expect(cli("check", "--quiet", "--max-warnings", "0").status).toBe(1);
});

test("many findings end with counts by rule, and GitHub's limit is named", () => {
  const { cli } = project({ [FILE]: `${FAULTY}\n${"\n[a](gone.md)\n".repeat(11)}` });
  expect(cli("check")).toMatchObject({
    stdout: expect.stringContaining("     1  error    unsupported-type\n    12  warning  broken-link\n\nChecked"),
    stderr: "",
  });
  expect(cli("check", "--format", "github").stderr).toContain("annotates 10 of these 12 warnings");
});

test("progress waits for a long run, is not redrawn for every file, and makes way for output", () => {
  const written = [];
  let time = 0;
  const progress = new Progress({ write: (text) => written.push(text.replace("\r\u001B[K", "|")) }, () => time);
  for (const [done, at] of [100, 600, 610, 800].entries()) {
    time = at;
    progress.show(done + 1, 9);
  }
  progress.erase();
  progress.erase();
  expect(written).toEqual(["|Checked 2 of 9 files", "|Checked 4 of 9 files", "|"]);
});

describe("for GitHub", () => {
  test("paths are from the repository's root, and through links that stay inside it", () => {
    const { path } = project({ "repo/.git/HEAD": "", [`repo/store/${FILE}`]: FAULTY, [`away/${FILE}`]: FAULTY });
    mkdirSync(path("repo/app/skills"), { recursive: true });
    symlinkSync("../../store", path("repo/app/skills/near"));
    symlinkSync("../../../away", path("repo/app/skills/far"));
    const expected = [`app/skills/far/${FILE}`, `store/${FILE}`];
    const output = (format) => runIn(path("repo/app"), "--quiet", "--format", format).stdout;
    expect(output("github").match(/(?<=file=)[^,]+/g)).toEqual(expected);
    const { results } = JSON.parse(output("sarif")).runs[0];
    expect(results.map(({ locations }) => locations[0].physicalLocation.artifactLocation.uri)).toEqual(expected);
  });

  test("an author's text is no link or placeholder in SARIF, and every rule has a full description", () => {
    const { cli } = project({ [FILE]: wired(block({ type: '"[a](b) {0} \\\\"' })) });
    const [{ results, tool }] = JSON.parse(cli("check", "--format", "sarif").stdout).runs;
    expect(results[0].message.text).toContain(String.raw`"\[a\](b) {{0}} \\"`);
    expect(tool.driver.rules.filter(({ fullDescription }) => !/^.{20,1024}$/s.test(fullDescription.text))).toEqual([]);
  });
});
