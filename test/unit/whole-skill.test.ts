// biome-ignore-all lint/suspicious/noTemplateCurlyInString: a skill writes its variables like this
import { expect, test } from "vitest";
import { filesOf } from "../../server/core/model/skill";
import { answerers } from "../../server/core/service";
import { pathOf, serviceOn, uriOf } from "../support/memory-files";
import { call, plain } from "../support/skills";

const MAIN = "kit/skills/notes/SKILL.md";
const MENU = "Use AskUserQuestion: Which tree? Options: A) Oak B) Elm C) Ash D) Fir E) Yew\n";
const REPOSITORY = {
  "kit/.git/HEAD": "",
  "kit/.gitignore": "private/",
  "kit/.claude-plugin/plugin.json": "{}",
  "kit/flows/plan.md": MENU,
  "kit/flows/my plan.md": "",
  "kit/src/steps/one.md": "",
  "kit/a/twin/two.md": "",
  "kit/b/twin/two.md": "",
  "kit/private/state.md": "",
  "kit/skills/other/SKILL.md": plain(""),
  "kit/skills/notes/CHANGELOG.md": "",
  "elsewhere.md": "",
};

async function filesFrom(service, path) {
  const { surroundings } = await (await service.analyse(uriOf(path))).whole();
  return filesOf(surroundings.skill).map(({ file }) => pathOf(file.uri));
}

test.each([
  ["Follow [the plan](../../flows/plan.md#top).", "kit/flows/plan.md"],
  ["Follow [the plan](../../flows/my%20plan.md).", "kit/flows/my plan.md"],
  ["[plan]: ../../flows/plan.md", "kit/flows/plan.md"],
  ["Read `../../flows/plan.md`.", "kit/flows/plan.md"],
  ["@flows/plan.md", "kit/flows/plan.md"],
  ["Follow @${CLAUDE_PLUGIN_ROOT}/flows/plan.md.", "kit/flows/plan.md"],
  ['cat "$CLAUDE_PLUGIN_ROOT"/flows/plan.md', "kit/flows/plan.md"],
  ["Read `${CLAUDE_SKILL_DIR}/../../flows/plan.md`", "kit/flows/plan.md"],
  ["<context>@~/.claude/kit/steps/one.md</context>", "kit/src/steps/one.md"],
  ["@$HOME/.claude/steps/one.md", "kit/src/steps/one.md"],
  ["@../other/SKILL.md", "kit/skills/other/SKILL.md"],
  ["Read CHANGELOG.md first.", "kit/skills/notes/CHANGELOG.md"],
  ["Update CHANGELOG.md.", undefined],
  ["See also [the other skill](../other/SKILL.md).", undefined],
  ["@~/.claude/twin/two.md", undefined],
  ["Write it to flows/plan.md.", undefined],
  ["<!-- @flows/plan.md -->", undefined],
  ["@private/state.md", undefined],
  ["@../../../elsewhere.md", undefined],
  ["[a](https://example.com/flows/plan.md)", undefined],
])("%s loads %s", async (body, loaded) => {
  const { service } = serviceOn({ ...REPOSITORY, [MAIN]: plain(body) });
  expect(await filesFrom(service, MAIN)).toEqual([MAIN, loaded ?? []].flat());
});

test("a skill has the same files from each of them: depth first, and then the rest of its folder", async () => {
  const { service } = serviceOn({
    ...REPOSITORY,
    [MAIN]: plain("Read `z.md`, and then `b.md`."),
    "kit/skills/notes/z.md": "@flows/plan.md and back to [the top](SKILL.md) and z.md",
    "kit/skills/notes/a.md": "",
    "kit/skills/notes/b.md": "",
  });
  const order = [MAIN, "kit/skills/notes/z.md", "kit/flows/plan.md", "kit/skills/notes/b.md", "kit/skills/notes/a.md"];
  for (const path of order.toReversed()) expect(await filesFrom(service, path)).toEqual(order);
});

test("a file that two commands load is found once", async () => {
  const { service } = serviceOn({
    ...REPOSITORY,
    "kit/commands/a.md": "@flows/plan.md",
    "kit/commands/b.md": "@flows/plan.md",
  });
  const { files } = await service.find([uriOf("kit/commands")]);
  expect((await service.loadedBy(files)).map(pathOf)).toEqual(["kit/flows/plan.md"]);
});

test("an open file has findings for as long as a command loads it", async () => {
  const texts = { ...REPOSITORY, "kit/commands/a.md": "Plan." };
  const { service } = serviceOn(texts);
  const [plan, command] = [uriOf("kit/flows/plan.md"), uriOf("kit/commands/a.md")];
  const edit = (uri, text) => service.setOpen(uri, { text, version: 1, languageId: "markdown" });
  const rules = async () => (await (await service.analyse(plan))?.diagnostics())?.map(({ rule }) => rule);
  edit(plan, MENU);
  expect(await rules()).toBeUndefined();
  texts["kit/commands/a.md"] = "@flows/plan.md";
  expect(service.filesChanged([{ uri: command, type: "changed" }])).toEqual([plan]);
  expect(await rules()).toEqual(["too-many-options"]);
  expect(edit(command, "Plan.")).toEqual([plan]);
  expect(await rules()).toBeUndefined();
});

const ask = (text, labels = ["Yes", "No"]) =>
  call(`question: "${text}", options: [${labels.map((label) => `{ label: "${label}" }`)}]`);
const request = (texts, method, path, params = {}) =>
  answerers(serviceOn(texts).service)[`skillIntake/${method}`]({ uri: uriOf(path), ...params });
const SIDE = "kit/skills/notes/steps/one.md";

test("the commands of a kit with no manifest are checked", async () => {
  const texts = { "kit/.git/HEAD": "", "kit/commands/go.md": "", "kit/agents/help.md": "" };
  expect(await serviceOn(texts).found()).toEqual(["kit/agents/help.md", "kit/commands/go.md"]);
});

test("a side file's questions stand where it is first loaded", async () => {
  const texts = {
    [MAIN]: plain([ask("One?"), "Read steps/one.md.", ask("Three?"), "steps/one.md"].join("\n\n")),
    [SIDE]: ask("Two?"),
  };
  for (const path of [MAIN, SIDE]) {
    const model = await request(texts, "preview", path);
    const forms = [model, ...model.others].flatMap(({ forms }) => forms).sort((a, b) => a.rank - b.rank);
    expect(forms.map(({ cards }) => cards[0].question)).toEqual(["One?", "Two?", "Three?"]);
  }
});

test("the preview of a file that two commands load stays with the one on show", async () => {
  const texts = {
    ...REPOSITORY,
    "kit/commands/a.md": "@flows/plan.md",
    "kit/commands/b.md": "@flows/plan.md",
    "kit/commands/c.md": "",
  };
  const mainFrom = async (name) =>
    pathOf((await request(texts, "preview", "kit/flows/plan.md", { main: uriOf(`kit/commands/${name}`) })).main);
  expect([await mainFrom("b.md"), await mainFrom("c.md")]).toEqual(["kit/commands/b.md", "kit/commands/a.md"]);
});

test("a skill's test and its row cover all of its files", async () => {
  const texts = { [MAIN]: plain("Read steps/one.md."), [SIDE]: ask("Two?") };
  expect(await request(texts, "runTest", MAIN)).toMatchObject({ status: "passed", questions: 1 });
  expect(await request(texts, "testTarget", SIDE)).toMatchObject({
    uri: uriOf(MAIN),
    questions: 1,
    files: [{ path: "steps/one.md", questions: 1 }],
  });
  texts[SIDE] = ask("Two?", ["Yes"]);
  expect(await request(texts, "runTest", MAIN)).toMatchObject({ status: "failed", failures: [{ uri: uriOf(SIDE) }] });
});

test("a tool that the main file names is in scope in its side files, as that file changes", async () => {
  const menu = "## Crop\n\nWhich crop?\n\nA) Peas (Recommended)\nB) Kale\n";
  const { service } = serviceOn({ [MAIN]: plain("Always use AskUserQuestion. Read steps/one.md."), [SIDE]: menu });
  const read = async () => (await service.load(uriOf(SIDE))).document.asked.map(({ confidence }) => confidence);
  expect(await read()).toEqual(["likely"]);
  service.setOpen(uriOf(SIDE), { text: menu, version: 1, languageId: "markdown" });
  expect((await service.analyse(uriOf(SIDE))).document.asked).toHaveLength(1);
  service.setOpen(uriOf(MAIN), { text: plain("Read steps/one.md."), version: 1, languageId: "skill" });
  expect((await service.analyse(uriOf(SIDE))).document.asked).toEqual([]);
});

test("a place that asks where nothing was read is listed, and its list can be marked", async () => {
  const side =
    "Use AskUserQuestion to go on.\n\n- Show the bed\n- Store the answer\n\n## Name\n\nUse AskUserQuestion to get a name.";
  const texts = { [MAIN]: plain("Read steps/one.md."), [SIDE]: side };
  const { unread } = (await request(texts, "preview", MAIN)).others[0];
  expect(unread.map(({ hasList }) => hasList)).toEqual([true, false]);
  expect(await request(texts, "markQuestion", SIDE, { position: unread[0].range.start })).toMatchObject([
    { range: { start: { line: 2 } }, newText: "<!-- skill-intake-question -->\n" },
  ]);
});

test("a skill that is told to update another does not load it", async () => {
  const other = { "kit/.git/HEAD": "", "kit/skills/other/SKILL.md": plain(ask("Two?")) };
  const othersAfter = async (verb) =>
    (await request({ ...other, [MAIN]: plain(`${verb} \`~/.claude/skills/other/SKILL.md\`.`) }, "preview", MAIN))
      .others;
  expect([(await othersAfter("Read")).length, (await othersAfter("Update")).length]).toEqual([1, 0]);
});

test("the list that is marked follows the tool's name, and is not the steps around it", async () => {
  const side = "1. Dig\n2. Use AskUserQuestion to go on.\n   - Show the bed\n   - Store the answer\n3. Sow";
  const texts = { [MAIN]: plain("Read steps/one.md."), [SIDE]: side };
  const [{ range }] = (await request(texts, "preview", SIDE)).unread;
  const [edit] = await request(texts, "markQuestion", SIDE, { position: range.start });
  expect(edit.range.start.line).toBe(2);
});

test.each([
  ["code", ask("Sow?")],
  ["YAML", 'Use AskUserQuestion:\n\n```yaml\nquestion: "Sow?"\noptions:\n  - label: "Yes"\n  - label: "No"\n```'],
  ["Markdown", 'Use AskUserQuestion: "Sow?"\n\n- "Yes"\n- "No"'],
])("a question in %s in a side file shows the branch that its answer takes", async (_, written) => {
  const texts = { [MAIN]: plain("Read steps/one.md."), [SIDE]: `${written}\n\nIf "Yes": dig.\n\nIf "No": rest.` };
  const { uses } = await request(texts, "submit", SIDE, { form: 0, selections: [["No"]] });
  expect(uses.flatMap(({ lines }) => lines.map(({ text }) => text))).toEqual(['If "No": rest.']);
});
