import { describe, expect, test } from "vitest";
import { worksOn } from "../../server/core/features/works-on";
import { CLAUDE_CODE } from "../../server/core/hosts/targets";
import { check } from "../../server/core/lint/check";
import { applyEdits } from "../../server/core/text/edit";
import { call, fence, plain, read, readSide } from "../support/skills";

const withKey = (key, body = "Write.") => plain(body).replace("\n---\n", `\n${key}\n---\n`);
const of = (rule, document, targets, more = {}) =>
  check(document, { targets, ...more }).filter((finding) => finding.rule === rule);
const marked = (rule, text, targets) =>
  of(rule, read(text), targets).map(({ span }) => text.slice(span.start, span.end));
const ROOT = `\${CLAUDE_PLUGIN_ROOT}`;

describe("host-specific", () => {
  test.each([
    ["Plan $ARGUMENTS, then $ARGUMENTS[1].", "$ARGUMENTS"],
    ["Fix issue $1.", "$1"],
    ["Now: !`date`", "!`date`"],
    [fence("date", "!"), "```!"],
    [`Run \`${ROOT}/a.sh\`.`, ROOT],
    ["Follow @docs/style.md.", "@docs/style.md"],
    ['Call `Task(subagent_type="packer")`, or the Agent tool.', "Task"],
    ['Invoke Skill("tidy").', "Skill"],
    ["Track it with TodoWrite.", "TodoWrite"],
    ["Use the Read tool, and then the Bash tool.", "Read"],
  ])("%s: once for Codex, and never for Claude Code", (body, expected) => {
    expect(marked("host-specific", plain(body), ["claude-code", "codex"])).toEqual([expected]);
    expect(marked("host-specific", plain(body), ["claude-code"])).toEqual([]);
    expect(marked("host-specific", plain(body), undefined)).toEqual([]);
  });

  test.each([
    "It costs $5 a month, or $1.50 a day.",
    "It costs about $1.",
    "Install @azure/identity, and write to ada@example.md.",
    "Run `echo hi!` and `ls`.",
    `Read \${CLAUDE_PLUGIN_ROOT:-.}/a.md and \${CLAUDE_CONFIG_DIR}.`,
    "Use TodoWrite, or your host's equivalent. Later, TodoWrite again.",
    "Use the Task tool in Claude Code.",
    "Use the Task tool or `spawn_agent`.",
    "Plan $ARGUMENTS. If that is not filled in, use the request.",
    "Never use WebSearch.",
    "The Durable Task tool chain. Agent calls: none.",
    fence("await Task(run); TodoWrite(); read_file(a)", "csharp"),
    "<!-- $ARGUMENTS -->",
  ])("is silent on %s", (body) => {
    expect(marked("host-specific", plain(body), ["codex"])).toEqual([]);
  });

  test("each host is judged by its own row", () => {
    const text = plain("Plan $ARGUMENTS with TodoWrite. Now: !`date`. See @a.md. Then `run_shell_command`.");
    expect(marked("host-specific", text, ["opencode"])).toEqual(["@a.md", "run_shell_command"]);
    expect(marked("host-specific", text, ["claude-code"])).toEqual(["run_shell_command"]);
    expect(of("host-specific", read(text), ["vscode"])[0].message).toMatch(/^VS Code is not known to fill in/);
  });

  test.each([
    ["disable-model-invocation: true", "codex", 1],
    ["disable-model-invocation: true", "vscode", 0],
    ["disable-model-invocation: false", "codex", 0],
    ["model: inherit", "codex", 0],
    ["context: fork", "gemini-cli", 1],
    ["context: fork", "claude-ai", 0],
    ["argument-hint: a", "codex", 0],
  ])("%s for %s: %i", (key, host, count) => {
    expect(marked("host-specific", withKey(key), [host])).toHaveLength(count);
  });

  test("a plugin's variable means nothing in a project's own skill", () => {
    const found = (placement) => of("host-specific", read(plain(`Run ${ROOT}/a.sh.`)), undefined, { placement });
    expect(found({ home: CLAUDE_CODE, dotFolder: ".claude" })).toHaveLength(1);
    expect(found({ home: CLAUDE_CODE, isInPlugin: true })).toEqual([]);
  });

  test("in a side file only paths and tools count, unless the main file provides for them", () => {
    const side = readSide(`Use $ARGUMENTS, ${ROOT}/a.md and TodoWrite.`);
    const found = (body) => of("host-specific", side, ["codex"], { skill: { main: read(plain(body)), sides: [side] } });
    expect(found("Write.")).toHaveLength(2);
    expect(found("Use TodoWrite if available.")).toHaveLength(1);
  });
});

describe("argument-in-code", () => {
  test.each([
    ["awk -F, '{ print $1, substr($0, 1, 20) }'", "awk -F, '{ print $(1), substr($(0), 1, 20) }'"],
    ['sow() {\n  echo "$1"\n}', `sow() {\n  echo "\${1}"\n}`],
    ['cd "$(dirname "$0")"', `cd "$(dirname "\${0}")"`],
    ["sed 's/(a)/$1/'", "sed 's/(a)/\\$1/'"],
    ["gh issue view $1", undefined],
    ["awk '{print $1}'", undefined],
    ["awk '{ n++ }' $1", undefined],
  ])("%s", (code, mended) => {
    const text = withKey("argument-hint: a", fence(code, "sh"));
    const found = of("argument-in-code", read(text), ["claude-code"]);
    expect(found.map(({ fixes }) => applyEdits(text, fixes()[0].edits))).toEqual(
      mended ? [text.replace(code, () => mended)] : [],
    );
    expect(marked("argument-in-code", text, ["codex"])).toEqual([]);
  });

  test("OpenCode spares no awk program, and no host touches a side file", () => {
    const code = fence("awk '{print $1}'", "sh");
    expect(marked("argument-in-code", plain(code), ["opencode"])).toEqual(["$1"]);
    expect(of("argument-in-code", readSide(code), ["opencode"])).toEqual([]);
  });
});

test("Works on gives a Caveat, and each No or Caveat the steps that mend it", () => {
  const rows = (text) => Object.fromEntries(worksOn(read(text), {}).map((row) => [row.id, row]));
  const plan = rows(plain("Plan $ARGUMENTS."));
  expect(plan.codex.loads).toMatchObject({ answer: "caveat", mends: ["port"], range: { start: { line: 5 } } });
  expect([plan["claude-code"].loads.answer, plan.opencode.loads.answer]).toEqual(["yes", "yes"]);
  const asks = rows(withKey("version: 1", call('question: "Which?", options: [{ label: "A" }, { label: "B" }]')));
  expect(asks.codex.asks.mends).toEqual(["fallback", "convert", "port"]);
  expect(asks["claude-ai"].loads.mends).toEqual(["port"]);
  expect(asks["claude-code"].asks.mends).toBeUndefined();
});
