import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { CLI, example, project } from "../support/files";
import { block, plain, SECOND, TALL, wired } from "../support/skills";

const FILE = "notes/SKILL.md";
const withSkill = (body, others = {}) => project({ [FILE]: wired(body), ...others });
const WARNING = block({ question: '"Tone"' });

test("check draws a code frame that lines up under wide characters", () => {
  const { stdout, status } = withSkill(
    'QUESTIONS = [{ key: "作物", question: "A?", type: "one", options: ["A", "B"] }]',
  ).cli("check");
  const [headline, code, marks] = stdout.split("\n");
  expect(headline).toMatch(/^notes\/SKILL.md:6:49: error unsupported-type: /);
  expect([marks.indexOf("^") - code.indexOf('"one"'), marks.endsWith(" ^^^^^"), status]).toEqual([2, true, 1]);
});

// The faulty example is left out, since people mend it while they try the extension.
test("the sound examples are silent", () => {
  const names = ["branch-cleanup", "deploy-check", "meeting-notes", "release-notes"];
  const folder = project(Object.fromEntries(names.map((name) => [`${name}/SKILL.md`, example(name)])));
  expect(folder.report().map(({ diagnostics }) => diagnostics.length)).toEqual([0, 0, 0, 0]);
});

test.each([
  [["check", "nowhere"], /nowhere: no such file/],
  [["check", "--fixx"], /unknown option '--fixx'/],
  [["check", "--format", "xml"], /pretty, json, github, sarif/],
  [["check", "--max-warnings", "x"], /whole number/],
  [["chek"], /unknown command 'chek'/],
  [["convert", FILE], /--to/],
  [["convert", "nowhere.md", "--to", "mcp"], /no such file/],
  [["explain", "long-opton"], /Did you mean "long-option"/],
  [["explain", FILE], /add a line/],
  [["explain", `${FILE}:900`], /there is no line 900/],
  [["explain", "nowhere.md:1"], /no such file/],
  [["lsp"], /--stdio/],
])("%j gets one clear line and exit 2", (args, message) => {
  const { stdout, stderr, status } = withSkill(TALL).cli(...args);
  expect([stdout, stderr.split("\n").length, status]).toEqual(["", 2, 2]);
  expect(stderr).toMatch(message);
});

test("check says where nothing was read, and explain says why", () => {
  const { cli } = project({ [FILE]: plain("Confirm with AskUserQuestion.\n\nThen dig.\n\n- Peas\n- Kale") });
  expect(cli("check").stdout).toContain(
    `In 1 place a question tool is named and no question was read. Run \`skill-intake explain ${FILE}:6\``,
  );
  expect(JSON.parse(cli("check", "--format", "json").stdout).files[0].unread).toEqual([
    { line: 6, tool: "AskUserQuestion" },
  ]);
  expect(cli("explain", `${FILE}:6`).stdout).toMatch(/^Not read as a question: 2 items from line 10/);
});

test.each([
  ['{ "rules": { "long-opton": "off" } }', /"rules.long-opton" is no rule. Did you mean "long-option"/],
  ['{ "rules": { "long-option": "warn" } }', /"rules.long-option" must be "off"/],
  ['{ "ignore": "notes" }', /"ignore" must be a list/],
  ['{ "rule": {} }', /Did you mean "rules"/],
  ['{\n "rules" {} }', /:2:10: not valid JSON: colon expected/],
])("the config %s stops the run before anything is fixed", (config, message) => {
  const folder = withSkill(block({ type: "" }), { "z/.skill-intake.json": config, "z/SKILL.md": "" });
  const { stderr, status } = folder.cli("check", "--fix");
  expect([stderr, status, folder.read(FILE)]).toEqual([expect.stringMatching(message), 2, wired(block({ type: "" }))]);
  expect(stderr).toContain(".skill-intake.json");
});

test("a config may have a byte order mark, comments and trailing commas", () => {
  expect(
    withSkill(WARNING, {
      ".skill-intake.json": '\uFEFF{ // strict\n "rules": { "incomplete-question": "error", }, }',
    }).cli("check").status,
  ).toBe(1);
});

test("warnings fail only past --max-warnings", () => {
  const { cli } = withSkill(WARNING);
  expect(
    [cli("check"), cli("check", "--max-warnings", "1"), cli("check", "--max-warnings", "0")].map(
      ({ status }) => status,
    ),
  ).toEqual([0, 0, 1]);
});

test("github and sarif carry the place, level and rule", () => {
  const { cli } = project({ "a,b/SKILL.md": wired(WARNING).replace("notes", "a-b") });
  expect(cli("check", "--format", "github").stdout).toContain(
    "::warning file=a%2Cb/SKILL.md,line=7,endLine=7,col=28,endColumn=34,title=incomplete-question::This",
  );
  const { version, runs } = JSON.parse(cli("check", "--format", "sarif").stdout);
  const physicalLocation = { artifactLocation: { uri: "a%2Cb/SKILL.md" }, region: { startLine: 7, startColumn: 28 } };
  expect([version, runs[0].results[1]]).toMatchObject([
    "2.1.0",
    { ruleId: "incomplete-question", level: "warning", locations: [{ physicalLocation }] },
  ]);
});

test("control characters in a skill never reach the terminal", () => {
  const { cli } = withSkill(block({ key: '"\u001B[2J\u009B\u202E"' }, { ...SECOND, key: '"\u001B[2J\u009B\u202E"' }));
  for (const args of [
    ["check"],
    ["check", "--format", "json"],
    ["check", "--format", "github"],
    ["test"],
    ["convert", FILE, "--to", "widget"],
  ]) {
    const { stdout, stderr } = cli(...args);
    expect(stdout).toContain("\\u001b");
    expect((stdout + stderr).replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202E]/u);
  }
});

test("test passes, fails with expected beside actual, and skips", () => {
  const { cli } = withSkill(TALL, {
    "bad/SKILL.md": wired(block({ options: '["A | B", "C"]' })),
    "none/SKILL.md": plain(""),
    "notes/side.md": "",
  });
  expect(cli("test")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(
      /bad\/SKILL.md:7:3.*Which tone fits.*expected:.*actual:.*SKIP none.*1 passed, 1 failed, 1 skipped/s,
    ),
  });
  const skipped = cli("test", "none", "--format", "json");
  expect([skipped.status, JSON.parse(skipped.stdout)]).toMatchObject([
    0,
    { passed: 0, files: [{ status: "skipped" }] },
  ]);
});

test("format --check changes nothing, and format settles in one run", () => {
  const folder = withSkill(block({}, SECOND));
  expect([folder.cli("format", "--check").status, folder.read(FILE)]).toEqual([1, wired(block({}, SECOND))]);
  expect([folder.cli("format").status, folder.read(FILE), folder.cli("format", "--check").status]).toEqual([
    0,
    wired(TALL),
    0,
  ]);
});

test("convert prints the result, and its losses apart", () => {
  const { stdout, stderr, status } = withSkill(TALL).cli("convert", FILE, "--to", "request-user-input");
  expect([stdout, stderr, status]).toEqual([
    expect.stringMatching(/^```js\nrequest_user_input\(.*id: "tone"/s),
    expect.stringContaining("another shape"),
    0,
  ]);
});

test("an old Node is named, in place of a stack trace", () => {
  const { path } = project({ "old.cjs": 'Object.defineProperty(process.versions, "node", { value: "18.20.5" });' });
  expect(spawnSync(process.execPath, ["-r", path("old.cjs"), CLI, "check"], { encoding: "utf8" })).toMatchObject({
    status: 2,
    stderr: "skill-intake: this is Node 18.20.5. Install Node 20.19 or later.\n",
  });
});
