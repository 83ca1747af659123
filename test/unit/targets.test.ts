import { describe, expect, test } from "vitest";
import { check } from "../../server/core/lint/check";
import { fixAll } from "../../server/core/lint/fix-all";
import { placementOf } from "../../server/core/model/placement";
import { applyEdits } from "../../server/core/text/edit";
import { block, call, fence, plain, read, readSide, STEP_ZERO } from "../support/skills";

const CALL = call('question: "Which tone fits?", options: [{ label: "Formal" }, { label: "Casual" }]');
const CODEX_CALL = CALL.replace("AskUserQuestion", "request_user_input");
const WIDGET = `${block({})}\n\n${STEP_ZERO}`;
const NAME = "name: notes";
const DESCRIPTION = "description: Drafts release notes.";

const skill = (lines, body = "Write.") => `---\n${lines.join("\n")}\n---\n\n${body}\n`;
const withKeys = (keys, body) => skill([NAME, DESCRIPTION, ...keys], body);

/** A folder is `name`, with `+` if it has a SKILL.md, `@` for a project and `!` for a plugin. */
const at = (path) =>
  placementOf(
    path.split("/").map((folder) => ({
      name: folder.replace(/[+@!]/g, ""),
      hasSkill: folder.includes("+"),
      isProject: folder.includes("@"),
      isPlugin: folder.includes("!"),
    })),
  );

function folderOf(...paths) {
  const list = (segments) => {
    const prefix = segments.map((name) => `${name}/`).join("");
    const names = paths
      .filter((path) => path.startsWith(prefix))
      .map((path) => path.slice(prefix.length).split("/")[0]);
    return names.length > 0 ? [...new Set(names)] : undefined;
  };
  return { folder: { name: "notes", list } };
}

const found = (text, surroundings = {}, file = {}) =>
  check(read(text, file), surroundings).map(
    ({ severity, rule, span }) => `${severity} ${rule} «${text.slice(span.start, span.end)}»`,
  );
const messageOf = (text, surroundings = {}) => check(read(text), surroundings)[0].message;
const afterFix = (text, surroundings = {}, file = {}) =>
  applyEdits(text, check(read(text, file), surroundings)[0].fixes()[0].edits);

test.each([
  ["app@/.claude/skills/notes", "claude-code", undefined],
  ["home/.claude/skills/notes@", "claude-code", undefined],
  ["app/.codex/skills/team/notes", "codex", "grouped"],
  ["home/.gemini/extensions/tools@/skills/notes", "gemini-cli", undefined],
  ["home/.config/opencode/skills/notes", "opencode", undefined],
  ["app/.github/skills/outer+/examples/notes", "vscode", "skill-in-skill"],
  ["plugin!/skills/team/notes", "claude-code", "grouped"],
  ["plugin!/.codex/skills/notes", "codex", undefined],
  ["plugin!/.agents/skills/notes", undefined, undefined],
  ["plugin!/test/fixtures/notes", undefined, undefined],
  ["app/.claude/worktrees/fix@/skills/notes", undefined, undefined],
  ["home/.claude/skills/clone@/skills/notes", "claude-code", "skills-in-skills"],
  ["app@/skills/vendor/skills/notes", undefined, "skills-in-skills"],
  ["app@/skills/plugin!/skills/notes", "claude-code", undefined],
  ["home/.claude/skills/clone@/.gemini/skills/notes", "gemini-cli", undefined],
  ["app/.gemini/skills/.notes", "gemini-cli", "hidden-folder"],
  ["home/skills/clone@/skills/notes", undefined, undefined],
  ["home/skills/clone@/notes", undefined, undefined],
])("a skill in %s is for %s", (path, id, nesting) => {
  expect([at(path).home?.id, at(path).faults[0]]).toEqual([id, nesting]);
});

test.each([
  ["release-notes", ["claude-code", "codex", "gemini-cli", "opencode"], {}, "info"],
  ["release-notes", ["claude-code", "vscode"], {}, "warning"],
  ["release-notes", [], {}, "warning"],
  ["Notes", ["claude-code"], {}, "info"],
  ["Notes", ["claude-code", "claude-ai"], {}, "error"],
  ["kit:notes", ["claude-code"], {}, "info"],
  ["kit:notes", ["gemini-cli"], {}, "warning"],
  ["My Release Notes", ["codex"], {}, "info"],
  ["My Release Notes", ["claude-code"], {}, "warning"],
  ["My Release Notes", [], {}, "error"],
  ["My Release Notes", [], { isSubDocument: true }, "info"],
  ["n".repeat(65), ["claude-code"], { placement: { faults: ["skill-in-skill"] } }, "info"],
  ["n".repeat(65), ["codex"], { isSubDocument: true }, "error"],
])("the name %s in the folder notes, for %j with %j, is a %s", (name, targets, around, level) => {
  const text = `---\nname: ${name}\ndescription: Drafts notes.\n---\n`;
  expect(check(read(text, folderOf()), { targets, ...around }).map(({ severity }) => severity)).toEqual([level]);
});

describe("a fault in loading", () => {
  const colon = [NAME, "description: Drafts notes. Use when: a tag is cut."];
  const levelOf = (text, surroundings, file = {}) => check(read(text, file), surroundings)[0].severity;

  test.each([
    [undefined, "error"],
    [[], "error"],
    [["claude-code", "codex"], "warning"],
    [["claude-code", "vscode"], "error"],
    [["claude-ai"], "error"],
  ])("with the targets %j is an %s", (targets, level) => {
    expect(levelOf(skill(colon), { targets })).toBe(level);
  });

  test("named targets replace the place's, and a configured level replaces both", () => {
    const placement = at(".claude/skills/notes");
    expect(levelOf(skill(colon), { placement })).toBe("warning");
    expect(levelOf(skill(colon), { placement, targets: ["vscode"] })).toBe("error");
    expect(levelOf(skill(colon), { placement, levels: { "invalid-frontmatter": "error" } })).toBe("error");
  });

  test("says what each target does, and what is not known", () => {
    expect(
      messageOf(skill([NAME, 'description: "Drafts "good" notes."']), {
        targets: ["vscode", "gemini-cli", "codex", "opencode"],
      }),
    ).toMatch(
      /Escape it\. Codex and OpenCode skip this skill; Gemini CLI loads it all the same\. What VS Code does with it is not known\.$/,
    );
  });

  test.each([
    [[...colon, "argument-hint: [a] [b]"], "opencode"],
    [[...colon, "license: 'MIT"], "claude-code"],
    [[...colon, DESCRIPTION], "codex"],
    [colon.slice(1), "gemini-cli"],
  ])("is not forgiven while %j hides another from %s", (lines, target) => {
    expect(levelOf(skill(lines), { targets: [target] })).toBe("error");
  });

  test("a warning fails a build on a guessed target only if that host was run", () => {
    const bom = { encoding: "utf-8-bom" };
    expect(levelOf(plain("Write."), { placement: at(".codex/skills/notes") }, bom)).toBe("error");
    expect(levelOf(plain(WIDGET), {}, bom)).toBe("warning");
    expect(levelOf(plain(WIDGET), { targets: ["claude-ai"] }, bom)).toBe("error");
  });
});

describe("question-tool-unavailable", () => {
  const RULE = "question-tool-unavailable";

  test.each([
    [["context: fork"], "context: fork", []],
    [['context: "fork" # isolated', "agent: Plan"], 'context: "fork"', ["# isolated", "agent: Plan"]],
    [["disallowed-tools: AskUserQuestion"], "AskUserQuestion", []],
    [["disallowed-tools: Bash(git *), AskUserQuestion"], "AskUserQuestion", ["disallowed-tools: Bash(git *)"]],
    [['disallowed-tools: "AskUserQuestion Write"'], "AskUserQuestion", ['disallowed-tools: "Write"']],
    [['disallowed-tools: ["AskUserQuestion", "Write"]'], "AskUserQuestion", ['disallowed-tools: ["Write"]']],
    [["disallowed-tools:", "  - Write", "  - AskUserQuestion"], "AskUserQuestion", ["disallowed-tools:", "  - Write"]],
  ])("%j is an error, and the fix removes only the cause", (keys, marked, rest) => {
    expect(found(withKeys(keys, CALL))).toEqual([`error ${RULE} «${marked}»`]);
    expect(afterFix(withKeys(keys, CALL))).toBe(withKeys(rest, CALL));
  });

  test("a fork is seen past a broken description, and a fallback does not excuse it", () => {
    const text = skill(
      [NAME, "description: Use when: asked.", "context: fork"],
      `${CALL}\n\nUse AskUserQuestion if available.`,
    );
    expect(found(text)).toContain(`error ${RULE} «context: fork»`);
  });

  test.each([
    [["context: fork"], "Write.", undefined],
    [["context: inherit", "allowed-tools: Read", "disallowed-tools: Write # not AskUserQuestion"], CALL, undefined],
    [["metadata:", "  context: fork"], CALL, undefined],
    [["context: fork"], CALL.replace("AskUserQuestion", "ask_user"), undefined],
    [[], CALL, ["claude-code"]],
    [[], `${CALL}\n\n${CALL.replace("AskUserQuestion", "ask_user")}`, ["claude-code", "gemini-cli"]],
  ])("is silent on %j with %j for %j", (keys, body, targets) => {
    expect(found(withKeys(keys, body), { targets })).toEqual([]);
  });

  test("names every target that lacks the tool, once", () => {
    const [text, targets] = [plain(`${CALL}\n\n${CALL}`), ["claude-code", "codex", "vscode"]];
    expect(found(text, { targets })).toEqual([`warning ${RULE} «AskUserQuestion»`]);
    expect(messageOf(text, { targets })).toMatch(/^Codex and VS Code have no AskUserQuestion\./);
  });

  test("Codex's tool is an info, unless another target lacks it", () => {
    expect(found(plain(CODEX_CALL))).toEqual([`info ${RULE} «request_user_input»`]);
    expect(found(plain(CODEX_CALL), { targets: ["codex", "opencode"] })).toEqual([
      `warning ${RULE} «request_user_input»`,
    ]);
  });

  test("the tool of another host that reads the folder shows whom the skill is for", () => {
    const placement = at(".claude/skills/notes");
    expect(found(plain(CALL.replace("AskUserQuestion", "vscode_askQuestions")), { placement })).toEqual([]);
    expect(found(plain(CODEX_CALL), { placement })).toEqual([`warning ${RULE} «request_user_input»`]);
  });

  test("a side file speaks for a SKILL.md that asks nothing itself, and takes its fallback", () => {
    const side = readSide(CALL);
    const inSkill = (text, targets) => check(side, { targets, skill: { main: read(text), sides: [side] } });
    const [{ severity, fixes }] = inSkill(withKeys(["context: fork"]));
    expect(severity).toBe("error");
    const [{ document, edits }] = fixes()[0].elsewhere;
    expect(applyEdits(document.file.text, edits)).toBe(withKeys([]));
    expect(inSkill(withKeys(["context: fork"], CALL))).toEqual([]);
    const page = readSide("Hooks also fire for AskUserQuestion.");
    expect(check(page, { skill: { main: read(withKeys(["context: fork"])), sides: [page] } })).toEqual([]);
    expect(inSkill(withKeys([]), ["codex"])).toHaveLength(1);
    expect(inSkill(plain("If there is no question tool, ask in plain text."), ["codex"])).toEqual([]);
  });
});

describe("truncated-value", () => {
  test.each([
    ["Plans bed #3 and its paths.", "#3 and its paths."],
    ["Posts to #general", "#general"],
    ["Counts the # of rows", "# of rows"],
    ["Reads lines after # marks and sorts them.", "# marks and sorts them."],
    ["Drafts notes. #1 for speed.", "#1 for speed."],
    ['Drafts "C:\\notes"\n  for issue #12.', "#12."],
  ])("%j is cut, and quoting keeps all of it", (description, lost) => {
    const text = skill([NAME, `description: ${description}`]);
    expect(found(text)).toEqual([`warning truncated-value «${lost}»`]);
    expect(read(afterFix(text)).frontmatter.fields[1].value.value).toBe(description.replace("\n ", ""));
  });

  test.each([
    "Drafts notes. # Keep this short.",
    "Drafts notes # keep this short",
    "Drafts notes  #short",
    "Drafts notes #TODO shorten",
    "Drafts C# notes.",
    '"Plans bed #3." # quoted',
    ">\n  Plans bed #3.",
  ])("%j is whole", (description) => {
    expect(found(skill([NAME, `description: ${description}`]))).toEqual([]);
  });
});

test("nested-skill needs a target that looks one level deep, and spares an example inside a skill", () => {
  const inFolder = (path, targets) => found(plain("Write."), { placement: at(path), targets });
  expect(inFolder(".gemini/skills/team/notes")).toEqual(["warning nested-skill «notes»"]);
  expect(inFolder(".agents/skills/team/notes", ["codex", "gemini-cli"])).toEqual(["warning nested-skill «notes»"]);
  expect(inFolder(".codex/skills/team/notes")).toEqual([]);
  expect(inFolder("skills/team/notes")).toEqual([]);
  expect(inFolder(".claude/skills/outer+/notes")).toEqual([]);
});

describe("missing-file", () => {
  const FILES = folderOf("scripts/draft.py", "scripts/lib/tags.py", "references/api.md", "../../scripts/build.sh");

  test.each([
    ["Run `scripts/drafts.py`.", "scripts/drafts.py", "scripts/draft.py"],
    [fence("python3 ./scripts/lib/tag.py --all", "sh"), "scripts/lib/tag.py", "scripts/lib/tags.py"],
    [`Run \`\${CLAUDE_SKILL_DIR}/scripts/publish.sh\`.`, "scripts/publish.sh", "scripts/draft.py"],
    [
      "To create the notes, read `References/API.md`, then `References/API.md`.",
      "References/API.md",
      "references/api.md",
    ],
    ["To create the notes, run `scripts/notes.py`.", "scripts/notes.py", "scripts/draft.py"],
    ["Ask the user, then read `references/apis.md`.", "references/apis.md", "references/api.md"],
  ])("%j gives one finding, and the nearest file", (body, path, nearest) => {
    expect(found(plain(body), {}, FILES)).toEqual([`warning missing-file «${path}»`]);
    expect(afterFix(plain(body), {}, FILES)).toBe(plain(body.replaceAll(path, nearest)));
  });

  test.each([
    "Run `scripts/draft.py` and `scripts/lib/tags.py:12`.",
    "Run scripts/gone.py.",
    "Open `assets/logo.png`, `src/scripts/gone.py` and `$ROOT/scripts/gone.py`.",
    "Read `references/<topic>.md`, `references/*.md`, `scripts/step-{n}.py` and `scripts/foo.py`.",
    "Keep helpers in files such as `scripts/rotate.py`.",
    "Save the result to `references/result.md`. Later, read `references/result.md`.",
    fence("python3 scripts/draft.py > references/draft.md"),
    "Run the project's `scripts/test.sh`.",
    "Run `scripts/build.sh`.",
    "Run `$OTHER_SKILL_DIR/scripts/main.ts`.",
    "A `scripts/rotate.py` would help.",
    fence("Run `scripts/rotate.py`.", "markdown"),
    "Read `references/local.md` if it exists.",
  ])("is silent on %j", (body) => {
    expect(found(plain(body), {}, FILES)).toEqual([]);
  });
});

describe("upload-refused", () => {
  const UPLOAD = { targets: ["claude-ai"] };

  test.each([
    [[NAME, "description: Drafts notes for <tag>."], "<tag>"],
    [[NAME, "description: >\n  Tags -> notes."], ">"],
    [[NAME, "description: yes"], "yes"],
    [[NAME, DESCRIPTION, `compatibility: ${"x".repeat(501)}`], "x".repeat(501)],
    [[NAME, DESCRIPTION, "compatibility: [git, jq]"], "[git, jq]"],
    [[NAME, DESCRIPTION, "argument-hint: tag"], "argument-hint"],
    [["name: claude-notes", DESCRIPTION], "claude-notes"],
    [["name: заметки", DESCRIPTION], "заметки"],
    [["name: 2026", DESCRIPTION], "2026"],
  ])("%j", (lines, marked) => {
    const file = { folder: undefined };
    expect(found(skill(lines), UPLOAD, file)).toEqual([`error upload-refused «${marked}»`]);
    expect(found(skill(lines, WIDGET), {}, file)).toEqual([`warning upload-refused «${marked}»`]);
    expect(found(skill(lines), {}, file)).toEqual([]);
  });

  test("accepts all of the specification, and a folded description", () => {
    const keys = ["license: MIT", "compatibility: Needs git", "allowed-tools: Read", "metadata:", "  version: '2'"];
    expect(found(skill([NAME, "description: >-\n  Drafts notes.", ...keys]), UPLOAD)).toEqual([]);
  });

  test("finds a second SKILL.md, but not where nothing is packed", () => {
    const inFolder = (...paths) => check(read(plain("Write."), folderOf("SKILL.md", ...paths)), UPLOAD);
    expect(inFolder("examples/a/SKILL.md")[0].message).toContain('"examples/a/SKILL.md"');
    expect(inFolder("node_modules/a/SKILL.md", "evals/a/SKILL.md", ".git/SKILL.md")).toEqual([]);
  });

  test.each([
    [
      ["version: 1.10 # next: 2", "tags:", "- a"],
      ["metadata:", '  version: "1.10" # next: 2', "  tags:", "  - a"],
    ],
    [
      ["author: Ada", "metadata:", "    team: docs", "license: MIT"],
      ["metadata:", "    team: docs", "    author: Ada", "license: MIT"],
    ],
    [
      ["metadata:", "author: Ada"],
      ["metadata:", "  author: Ada"],
    ],
    [["metadata: { team: docs }", "author: Ada"], undefined],
    [["metadata:", "  author: Bo", "author: Ada"], undefined],
    [["model: opus"], undefined],
  ])("--unsafe-fixes on %j moves under metadata only what is safe there", (keys, moved = keys) => {
    for (const eol of ["\n", "\r\n"]) {
      const { document } = fixAll(read(withKeys(keys).replaceAll("\n", eol)), UPLOAD, ["safe", "unsafe"]);
      expect(document.file.text).toBe(withKeys(moved).replaceAll("\n", eol));
    }
  });

  test("a misspelt key of the specification is respelt, not moved", () => {
    expect(afterFix(withKeys(["allowed_tools: Read"]), UPLOAD)).toBe(withKeys(["allowed-tools: Read"]));
  });
});
