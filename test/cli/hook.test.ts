import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { STEPS, verdictOf } from "../conformance/suites/hook.mjs";
import { OBSERVED } from "../conformance/table";
import { CLI, project } from "../support/files";
import { block, fence, plain, wired } from "../support/skills";

const SKILL = "notes/SKILL.md";
const callWith = (fields) => fence(`AskUserQuestion({ questions: [{ question: "Which?", ${fields} }] })`);
const FAULTY_CALL = callWith('options: ["A", "B", "C", "D", "E"]');
const SILENCE = { status: 0, stdout: "", stderr: "" };

function hook(input, ...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, "hook", ...args], { input, encoding: "utf8" });
  return { status, stdout, stderr };
}

/** What the hook does after a tool has written `name`. It runs in another folder than the project's. */
function afterWriting(files, name, changes = {}, ...args) {
  const { root, path } = project(files);
  const event = {
    hook_event_name: "PostToolUse",
    tool_name: "Write",
    cwd: root,
    tool_input: { file_path: path(name) },
  };
  return hook(JSON.stringify({ ...event, ...changes }), ...args);
}

function linesForModel({ status, stdout, stderr }) {
  const { hookSpecificOutput, ...others } = JSON.parse(stdout);
  expect([status, stderr, others, hookSpecificOutput.hookEventName]).toEqual([0, "", {}, "PostToolUse"]);
  return hookSpecificOutput.additionalContext.split("\n");
}

test("errors and then warnings go to the model, and notes do not", () => {
  const text = plain(callWith('header: "A header that is long", colour: 1, options: ["A"]'));
  expect(linesForModel(afterWriting({ [SKILL]: text }, SKILL))).toEqual([
    expect.stringMatching(/^Skill Intake found 2 problems in .*SKILL\.md, /),
    expect.stringMatching(/^Line 7, column \d+: error too-few-options: Claude Code's AskUserQuestion takes 2 to 4/),
    expect.stringMatching(/^Line 7, column \d+: warning unknown-field: /),
  ]);
});

test.each([
  ["a side file", "notes/steps.md", {}],
  ["a command", ".claude/commands/plan.md", {}],
  ["an edit", "notes/steps.md", { tool_name: "Edit" }],
  ["a path from the working folder", "notes/steps.md", { tool_input: { file_path: "notes/steps.md" } }],
])("%s is checked, even if git ignores it", (_what, name, changes) => {
  const files = { [SKILL]: plain("Hello."), [name]: FAULTY_CALL, ".git/HEAD": "", ".gitignore": "*\n" };
  expect(linesForModel(afterWriting(files, name, changes))[1]).toContain("too-many-options");
});

test("a long list is cut", () => {
  const lines = linesForModel(afterWriting({ [SKILL]: plain(Array(25).fill(FAULTY_CALL).join("\n\n")) }, SKILL));
  expect([lines.length, lines.at(-1)]).toEqual([22, "and 5 more."]);
});

test.each([
  ["a correct skill", { [SKILL]: wired(`${block({})}\n\nUse answers["Tone"].`) }, SKILL, {}],
  ["Markdown outside a skill", { "README.md": FAULTY_CALL }, "README.md", {}],
  ["a skill's script", { [SKILL]: "", "notes/run.js": FAULTY_CALL }, "notes/run.js", {}],
  ["another file beside a bad config", { "a.ts": "", ".skill-intake.json": "{" }, "a.ts", {}],
  ["an ignored skill", { [SKILL]: "", ".skill-intake.json": '{ "ignore": ["notes"] }' }, SKILL, {}],
  [
    "a rule that is off",
    { [SKILL]: plain(FAULTY_CALL), ".skill-intake.json": '{ "rules": { "too-many-options": "off" } }' },
    SKILL,
    {},
  ],
  ["a file that was only read", { [SKILL]: "" }, SKILL, { tool_name: "Read" }],
  ["a file that is yet to be written", { [SKILL]: "" }, SKILL, { hook_event_name: "PreToolUse" }],
  ["a tool with no file", { [SKILL]: "" }, SKILL, { tool_name: "Bash", tool_input: { command: "ls" } }],
])("it is silent on %s", (_what, files, name, changes) => {
  expect(afterWriting(files, name, changes)).toEqual(SILENCE);
});

test.each([
  ["a bad config", { [SKILL]: "", ".skill-intake.json": "{" }, [], ".skill-intake.json"],
  ["a file that is gone", { "notes/other.md": "" }, [], "no such file"],
  ["an unknown flag", { [SKILL]: "" }, ["--fix"], "no arguments"],
])("%s is told to the user alone", (_what, files, args, cause) => {
  const { status, stdout } = afterWriting(files, SKILL, {}, ...args);
  expect([status, JSON.parse(stdout)]).toEqual([0, { systemMessage: expect.stringContaining(cause) }]);
});

test.each(["", "{", "[]", "null", '{ "tool_input": { "file_path": 1 } }'])("the input %j blocks nothing", (input) => {
  expect(hook(input)).toEqual({ ...SILENCE, stderr: expect.stringContaining("PostToolUse event, as JSON") });
});

test("after the same writes and edits, it tells the model what the model heard in the real host", () => {
  const { root, path, read, write } = project();
  const heard = Object.entries(STEPS).map(([name, { tool, input }]) => {
    const { file_path: file, content, old_string, new_string } = input;
    write(file, content ?? read(file).replace(old_string, new_string));
    const { stdout } = hook(JSON.stringify({ tool_name: tool, cwd: root, tool_input: { file_path: path(file) } }));
    return [name, verdictOf(JSON.parse(stdout || "{}").hookSpecificOutput?.additionalContext ?? "")];
  });
  expect(Object.fromEntries(heard)).toEqual(OBSERVED["claude-code"].hook);
});
