import { mkdirSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { project } from "../support/files";
import { call, plain } from "../support/skills";

const CONFIG = ".skill-intake.json";
const ASKS = plain(call('question: "Which tone fits?", options: [{ label: "Formal" }, { label: "Casual" }]'));
const COLON = plain("Write.").replace("notes.", "notes. Use when: asked.");

const findingsBy = (files) =>
  Object.fromEntries(
    files.map(({ path, diagnostics }) => [
      path.split("/")[0],
      diagnostics.map(({ severity, rule }) => `${severity} ${rule}`).join(),
    ]),
  );

test("overrides lie over the config in order, and --target over both", () => {
  const overrides = [
    { files: ["b", "c"], targets: ["vscode"] },
    { files: ["c/**/SKILL.md"], rules: { "invalid-frontmatter": "info" } },
    { files: ["d"], targets: [] },
  ];
  const folder = project({
    [CONFIG]: JSON.stringify({ targets: ["codex"], overrides }),
    ...Object.fromEntries(["a", "b", "c", "d/.claude/skills"].map((path) => [`${path}/notes/SKILL.md`, COLON])),
  });
  const levels = (...flags) => Object.values(findingsBy(folder.report(...flags))).map((found) => found.split(" ")[0]);
  expect(levels()).toEqual(["warning", "error", "info", "error"]);
  expect(levels("--target", "codex", "--target", "opencode")).toEqual(["warning", "warning", "info", "warning"]);
});

test.each([
  [{ targets: "codex" }, '"targets" must be a list of hosts.'],
  [{ targets: ["claude"] }, '"targets.0" must be "claude-code", "claude-ai",'],
  [{ overrides: [{ targets: [] }] }, '"overrides.0.files" must be a list of one or more globs.'],
  [{ overrides: [{ files: ["a"], target: [] }] }, '"overrides.0.target" is no field. Did you mean "targets"?'],
  [{ overrides: [{ files: ["a"], rules: { "nested-skil": "off" } }] }, 'is no rule. Did you mean "nested-skill"?'],
  [{ overrides: ["a"] }, '"overrides.0" must be an object with "files".'],
])("the config %j is refused", (config, message) => {
  const { status, stderr } = project({ [CONFIG]: JSON.stringify(config), "notes/SKILL.md": ASKS }).cli("check");
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test("an unknown --target lists the hosts", () => {
  const { status, stderr } = project().cli("check", "--target", "claude");
  expect([status, stderr]).toEqual([2, expect.stringContaining("claude-code, claude-ai")]);
});

test("a fallback in another of the skill's files counts", () => {
  const folder = project({
    "a/notes/SKILL.md": ASKS,
    "b/notes/SKILL.md": ASKS,
    "b/notes/references/hosts.md": "If there is no question tool, ask in plain text.",
  });
  expect(findingsBy(folder.report("--target", "codex", "a", "b/notes/SKILL.md"))).toEqual({
    a: "warning question-tool-unavailable",
    b: "",
  });
});

test("a grouped skill is not reported where a manifest or a link leads to it", () => {
  const folder = project({
    ...Object.fromEntries(["a", "b", "c"].map((root) => [`${root}/skills/team/notes/SKILL.md`, plain("Write.")])),
    "a/.claude-plugin/plugin.json": '{ "name": "a" }',
    "b/.claude-plugin/plugin.json": '{ "name": "b", "skills": ["./skills/team"] }',
  });
  mkdirSync(folder.path("c/.claude/skills"), { recursive: true });
  symlinkSync(folder.path("c/skills/team/notes"), folder.path("c/.claude/skills/notes"), "junction");
  expect(findingsBy(folder.report("--target", "claude-code"))).toEqual({ a: "warning nested-skill", b: "", c: "" });
});

test("`test` gives the verdict on each target, and fails a skill that can never ask", () => {
  const folder = project({
    "a/notes/SKILL.md": ASKS,
    "b/notes/SKILL.md": ASKS.replace("\n---", "\ncontext: fork\n---"),
  });
  const { status, stdout } = folder.cli("test", "--target", "claude-code", "--target", "codex");
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /^PASS a\/notes.*\n {2}Works on Claude Code; does not work on Codex\n {4}Codex has no AskUserQuestion/,
  );
  expect(stdout).toMatch(/\nFAIL b\/notes\/SKILL.md\n.*:4:1: With "context: fork"/);
  const [{ worksOn }] = JSON.parse(folder.cli("test", "b", "--format", "json").stdout).files;
  expect(worksOn[0]).toEqual({
    id: "claude-code",
    name: "Claude Code",
    loads: { answer: "yes" },
    asks: { answer: "no", reason: expect.stringContaining("subagent"), line: 4, column: 1 },
  });
});
