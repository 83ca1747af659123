import { parse } from "jsonc-parser";
import { describe, expect, test } from "vitest";
import { addTargetEdits } from "../../server/core/features/add-target";
import { worksOn } from "../../server/core/features/works-on";
import { CLAUDE_CODE } from "../../server/core/hosts/targets";
import { testSkill } from "../../server/core/intake/skill-test";
import { applyEdits } from "../../server/core/text/edit";
import { Source } from "../../server/core/text/source";
import { describeWorksOn, hostsThatMatter } from "../../server/protocol/works-on";
import { block, call, plain, read, readSide, wired } from "../support/skills";

const SOUND = 'question: "Which tone fits?", options: [{ label: "Formal" }, { label: "Casual" }]';
const CALL = call(SOUND);
const REJECTED = call('question: "Which length?", options: [{ label: "Short" }]');
const CODEX_CALL = CALL.replace("AskUserQuestion", "request_user_input");
const FALLBACK = "\n\nIf there is no question tool, ask in plain text.";
const IN_CLAUDE = { placement: { home: CLAUDE_CODE, dotFolder: ".claude" } };

const withKey = (line, text) => text.replace("\n---\n", `\n${line}\n---\n`);
const hostsFor = (text, surroundings = {}, file = {}) => worksOn(read(text, file), surroundings);
/** In the order Claude Code, claude.ai, Codex, Gemini CLI, OpenCode, VS Code. */
const answers = (column, ...args) =>
  hostsFor(...args)
    .map((host) => host[column]?.answer ?? "-")
    .join(" ");

test.each([
  [plain("Write."), {}, "yes yes yes yes yes yes"],
  [plain("Write."), IN_CLAUDE, "yes yes caveat caveat yes yes"],
  [plain("Write."), { placement: { faults: ["skill-in-skill"] } }, "no yes yes no yes unknown"],
  [withKey("version: 2", plain("Write.")), {}, "yes no yes yes yes yes"],
  [withKey("argument-hint: [a] [b]", plain("Write.")), {}, "yes no yes yes no unknown"],
  [withKey("license: 'MIT", plain("Write.")), {}, "unknown no unknown unknown unknown unknown"],
  ["Write.", {}, "caveat no no no no unknown"],
  [plain(`${"> ".repeat(70)}deep`), {}, "unknown unknown unknown unknown unknown unknown"],
])("whether %j loads", (text, surroundings, expected) => {
  expect(answers("loads", text, surroundings)).toBe(expected);
});

test.each([
  [plain("Write."), "- - - - - -"],
  [plain(CALL), "yes no no no no no"],
  [plain("Confirm with AskUserQuestion."), "yes no no no no no"],
  [plain(CALL + FALLBACK), "yes caveat caveat caveat caveat caveat"],
  [plain(CODEX_CALL), "no no caveat no no no"],
  [plain(CODEX_CALL + FALLBACK), "caveat caveat yes caveat caveat caveat"],
  [wired(block({})), "no yes no no no no"],
  [wired(block({ options: '["One"]' })), "no no no no no no"],
  [withKey("version: 2", wired(block({}))), "no no no no no no"],
  [plain(REJECTED), "no no no no no no"],
  [plain(`${CALL}\n\n${REJECTED}`), "caveat no no no no no"],
  [withKey("context: fork", plain(`${CALL}\n\n${CALL.replace("AskUserQuestion", "ask_user")}`)), "no no no yes no no"],
  [withKey("context: fork", plain(CALL.replace("AskUserQuestion", "vscode_askQuestions"))), "no no no no no unknown"],
])("whether %j can ask", (text, expected) => {
  expect(answers("asks", text)).toBe(expected);
});

test("a host can ask only if it has the tool of every question", () => {
  const forGemini = (question) =>
    call(SOUND.replace("Which tone fits?", question)).replace("AskUserQuestion", "ask_user");
  const mixed = plain(`${forGemini("Which length?")}\n\n${CALL}`);
  expect(answers("asks", mixed)).toBe("caveat no no caveat no no");
  expect(hostsFor(mixed)[0].asks.reason).toBe(
    '1 of 2 questions cannot be asked as written. Claude Code has no ask_user for "Which length?".',
  );
  expect(answers("asks", plain(`${forGemini("Which tone fits?")}\n\n${CALL}`))).toBe("yes no no yes no no");
});

test("a file that was not read is not said to ask nothing", () => {
  expect(answers("asks", "", {}, { encoding: "unknown" })).toBe("unknown unknown no unknown unknown unknown");
});

test("a link to nothing loads nowhere", () => {
  expect(answers("loads", "", {}, { isDangling: true })).toBe("no no no no no no");
});

test("levels and ignore comments change no verdict, and a reason points at its line", () => {
  const text = withKey("context: fork", plain(`<!-- skill-intake-ignore-file -->\n\n${CALL}`));
  const [claudeCode, claudeAi] = hostsFor(text, { levels: { "upload-refused": "off" } });
  expect(claudeCode.asks).toMatchObject({
    answer: "no",
    reason: expect.stringContaining("subagent"),
    range: { start: { line: 3 } },
  });
  expect(claudeAi.loads).toMatchObject({ answer: "no", range: { start: { line: 3 } } });
});

test("a side file shows its skill's verdicts, and names the file of a reason", () => {
  const main = read(withKey("context: fork", plain("Write.")), { uri: "file:///notes/SKILL.md" });
  const side = readSide(CALL);
  const [{ asks }] = worksOn(side, { skill: { main, sides: [side] } });
  expect(asks).toMatchObject({ answer: "no", uri: "file:///notes/SKILL.md" });
  expect(worksOn(read(CALL, { name: "draft.md" }), {})).toBeUndefined();
});

test("the summary is of the targets, or of every host", () => {
  const summary = (surroundings) => describeWorksOn(hostsThatMatter(hostsFor(plain(CALL), surroundings)));
  expect(summary(IN_CLAUDE)).toBe("Works on Claude Code");
  expect(summary({ targets: ["codex", "claude-code"] })).toBe("Works on Claude Code; does not work on Codex");
  expect(summary({})).toMatch(/^Works on Claude Code; does not work on claude.ai, .*VS Code$/);
});

test.each([
  [withKey("context: fork", plain(CALL)), {}, "failed"],
  [withKey("context: fork", plain("Confirm with AskUserQuestion.")), {}, "failed"],
  [withKey("context: fork", plain("Write.")), {}, "skipped"],
  [wired(block({})), IN_CLAUDE, "failed"],
  [wired(block({})) + FALLBACK, IN_CLAUDE, "passed"],
  [plain(CALL), { targets: ["codex"] }, "failed"],
  [plain(CALL), { targets: ["claude-code", "codex"] }, "passed"],
  [plain(CODEX_CALL), {}, "passed"],
])("`test` on %j with %j: %s", (text, surroundings, status) => {
  const result = testSkill(read(text), surroundings);
  expect(result.status).toBe(status);
  expect(result.failures.map(({ actual }) => actual)).toEqual(status === "failed" ? ["question-tool-unavailable"] : []);
});

describe("adding a target to a config", () => {
  const PROJECT = { kind: "project" };
  const added = (text, site) => applyEdits(text, addTargetEdits(new Source(text), site, ["claude-code"], "codex"));
  const BOTH = '"targets": ["claude-code", "codex"]';

  test.each([
    ["", `{\n  ${BOTH}\n}\n`],
    ["// Ours", `// Ours\n{\n  ${BOTH}\n}\n`],
    ["{}", `{\n  ${BOTH}\n}`],
    ['{ "ignore": [] }', `{ ${BOTH}, "ignore": [] }`],
    [
      '{ // Ours\r\n\t// Why\r\n\t"rules": {}, // So\r\n}',
      `{ // Ours\r\n\t${BOTH},\r\n\t// Why\r\n\t"rules": {}, // So\r\n}`,
    ],
    ['{ /* a\nb */\n  "rules": {}\n}', `{\n  ${BOTH}, /* a\nb */\n  "rules": {}\n}`],
    ['{ "targets": ["claude-code" /* main */,] }', '{ "targets": ["claude-code", "codex" /* main */,] }'],
  ])("%j", (text, expected) => {
    expect(added(text, PROJECT)).toBe(expected);
  });

  test("goes into the override that decides, or a new one", () => {
    const text = '{\n  "overrides": [\n    // Uploads\n    { "files": ["a"], "targets": [] }\n  ]\n}';
    expect(parse(added(text, { kind: "override", index: 0 })).overrides).toEqual([
      { files: ["a"], targets: ["codex"] },
    ]);
    for (const config of [text, "{}"]) {
      const [override] = parse(added(config, { kind: "new-override", glob: "b" })).overrides;
      expect(override).toEqual({ files: ["b"], targets: ["claude-code", "codex"] });
    }
  });
});
