import { describe, expect, test } from "vitest";
import { canonical, FileError, WorkspaceCheck } from "../../server/core/service";
import { pathOf, serviceOn, uriOf } from "../support/memory-files";
import { block, call, plain, wired } from "../support/skills";

const ASK = call('question: "A?", options: []');
const named = (name, body = "") => plain(body).replace("notes", name);
const config = (value) => ({ ".skill-intake.json": JSON.stringify(value) });

describe("which files are read", () => {
  test.each([
    [".claude/commands/go.md", "command"],
    [".claude/commands/git/go.md", "command"],
    [".claude/commands/skill.md", "command"],
    [".gemini/agents/go.md", "agent"],
    [".config/opencode/agents/go.md", "agent"],
    ["plugin/commands/go.md", "command"],
    ["beside/agents/go.md", "agent"],
    ["docs/go.prompt.md", "prompt"],
    ["docs/go.agent.md", "agent"],
    ["guides/deep/go.md", "included"],
    ["prompts/go.txt", "included"],
  ])("%s is a %s, and gets the question rules only", async (path, kind) => {
    const { found, rules, service } = serviceOn({
      ...config({ include: ["guides", "prompts/*.txt"] }),
      "plugin/.claude-plugin/plugin.json": "{}",
      "beside/skills/x": "",
      [path]: `---\nname: Not A Skill\n---\n\n[a](gone.md)\n\n${ASK}\n\n<!-- A note`,
    });
    expect(await found()).toEqual([path]);
    expect((await service.load(uriOf(path))).document.file.kind).toBe(kind);
    expect((await rules(path)).filter((rule) => rule !== "question-tool-unavailable")).toEqual(["too-few-options"]);
  });

  test.each(["commands/go.md", "src/agents/go.md", ".claude/commands/go.sh", "guides/go.png", "guides/old/go.md"])(
    "%s is not",
    async (path) => {
      expect(await serviceOn({ ...config({ include: ["guides", "!guides/old"] }), [path]: ASK }).found()).toEqual([]);
    },
  );

  test("commands/skill.md is no skill even outside a plugin, and a skill may be called commands", async () => {
    const text = "---\ndescription: Manages skills.\n---\n";
    const { found, rules } = serviceOn({
      "a/commands/skill.md": text,
      "a/commands/other.md": ASK,
      "skills/commands/skill.md": named("commands"),
    });
    expect(await found()).toEqual(["a/commands/skill.md", "skills/commands/skill.md"]);
    expect([await rules("a/commands/skill.md"), await rules("skills/commands/skill.md")]).toEqual([
      [],
      ["wrong-file-name"],
    ]);
  });

  test("where the disk ignores case, a name is taken as the disk spells it", async () => {
    const texts = { "notes/SKILL.md": plain("") };
    expect(await serviceOn(texts, { ignoresCase: true }).found("notes/skill.md")).toEqual(["notes/SKILL.md"]);
    expect(await serviceOn(texts).found("notes/skill.md")).toEqual([]);
  });

  test("a found file has the URI that an editor would send", async () => {
    const { files } = await serviceOn({ "in/C:/a b#%41é's (1)*!/SKILL.md": "" }).service.find([uriOf("")]);
    expect(files).toEqual([canonical(uriOf("in/C:/a b%23%2541é's (1)*!/SKILL.md"))]);
  });

  test("each folder is listed once, however many are named", async () => {
    const names = ["a", "b", "c"];
    const { found, rules, calls } = serviceOn(
      Object.fromEntries(names.map((name) => [`skills/${name}/SKILL.md`, named(name, "[a](../a/SKILL.md)")])),
    );
    for (const path of await found(...names.map((name) => `skills/${name}`))) expect(await rules(path)).toEqual([]);
    expect(calls.filter((each) => each.startsWith("list")).sort()).toEqual([
      "list ",
      "list skills",
      ...names.map((name) => `list skills/${name}`),
    ]);
  });

  test("a side file with nothing of ours is parsed only for the editor, or if its skill has keys to mention", async () => {
    const text = "# Voice\n\nKeep to the **Tone**.";
    const { service } = serviceOn({
      "plain/SKILL.md": plain(""),
      "plain/a.md": text,
      "keyed/SKILL.md": wired(block({})),
      "keyed/a.md": text,
    });
    const leavesIn = async (path, open) => (await service.load(uriOf(path), open)).document.markdown.leaves.length;
    const open = { text, version: 1, languageId: "markdown" };
    expect([await leavesIn("plain/a.md"), await leavesIn("plain/a.md", open), await leavesIn("keyed/a.md")]).toEqual([
      0, 2, 2,
    ]);
  });

  test("a link into a folder that cannot be listed is not called broken", async () => {
    const { rules } = serviceOn({
      "notes/SKILL.md": plain("[a](../locked/a.md)"),
      locked: new FileError("permission denied"),
    });
    expect(await rules("notes/SKILL.md")).toEqual([]);
  });
});

describe("names", () => {
  test.each([
    [["skills/notes", "skills/copy"], true],
    [["skills/notes", "skills/group/notes"], true],
    [["plugin/skills/notes", "plugin/extra/notes"], true],
    [["plugin/skills/notes", "plugin/fixtures/notes"], false],
    [[".claude/skills/notes", ".agents/skills/notes"], false],
    [["skills/notes", "skills/notes/template"], false],
    [["one/notes", "two/notes"], false],
  ])("%j clash: %s", async (folders, clash) => {
    const paths = folders.map((folder) => `${folder}/SKILL.md`);
    const { rules } = serviceOn({
      "plugin/.claude-plugin/plugin.json": '{ "skills": "./extra/" }',
      [paths[0]]: plain(""),
      [paths[1]]: named('"notes" # quoted').replaceAll("\n", "\r\n"),
    });
    for (const path of paths) expect((await rules(path)).includes("duplicate-name"), path).toBe(clash);
  });

  test("a sub-document need not be named after its folder, but a skill of a skills folder must", async () => {
    const { rules } = serviceOn({
      "notes/SKILL.md": plain(""),
      "notes/part/SKILL.md": named("notes-part"),
      "notes/skills/own/SKILL.md": named("other"),
    });
    expect([await rules("notes/part/SKILL.md"), await rules("notes/skills/own/SKILL.md")]).toEqual([
      [],
      ["name-mismatch"],
    ]);
  });
});

describe("the workspace check", () => {
  async function checked(texts) {
    const { service, calls } = serviceOn(texts);
    const shown = {};
    const check = new WorkspaceCheck(service, {
      publish(uri, problems) {
        shown[pathOf(uri)] = problems.map(({ rule }) => rule);
        if (problems.length === 0) delete shown[pathOf(uri)];
      },
      watch() {},
      log: expect.unreachable,
      nextTurn: async () => {},
    });
    await check.run([uriOf("")], { isCancelled: () => false, report() {} });
    return {
      shown,
      calls,
      becomes: (expected) => expect.poll(() => shown, { timeout: 30_000 }).toEqual(expected),
      report(types) {
        const changes = Object.entries(types).map(([path, type]) => ({ uri: uriOf(path), type }));
        calls.length = 0;
        service.filesChanged(changes);
        check.update(changes);
      },
    };
  }

  test("each file is read once, and ahead of its turn", async () => {
    const paths = Array.from({ length: 40 }, (_, index) => `n${index + 10}/SKILL.md`);
    const { service, calls } = serviceOn(Object.fromEntries(paths.map((path) => [path, plain("Sow. ".repeat(2000))])));
    const reads = () => calls.filter((call) => call.startsWith("read "));
    const readsSoFar = [];
    const check = new WorkspaceCheck(service, { publish() {}, watch() {}, nextTurn: async () => {} });
    await check.run([uriOf("")], { isCancelled: () => false, report: () => readsSoFar.push(reads().length) });
    expect(readsSoFar[0]).toBe(32);
    expect(reads()).toEqual(paths.map((path) => `read ${path}`));
  });

  test("a link heals when its target appears outside the skill, and no other skill is read again", async () => {
    const texts = {
      "notes/SKILL.md": plain("[a](../shared/new.md)"),
      "shared/old.md": "",
      "other/SKILL.md": named("other"),
    };
    const { shown, becomes, report, calls } = await checked(texts);
    expect(shown).toEqual({ "notes/SKILL.md": ["broken-link"] });
    texts["shared/new.md"] = "";
    report({ "shared/new.md": "created" });
    await becomes({});
    expect(calls.filter((each) => each.startsWith("read")).sort()).toEqual([
      "read notes/SKILL.md",
      "read shared/new.md",
    ]);
  });

  test("a renamed folder with a dot in its name keeps its findings", async () => {
    const texts = { "new.one/notes/SKILL.md": plain(ASK) };
    const { becomes, report } = await checked(texts);
    texts["new.two/notes/SKILL.md"] = plain(ASK);
    delete texts["new.one/notes/SKILL.md"];
    report({ "new.one": "deleted", "new.two": "created" });
    await becomes({ "new.two/notes/SKILL.md": ["too-few-options"] });
  });

  test("a side file follows its SKILL.md", async () => {
    const texts = { "notes/SKILL.md": wired(block({})), "notes/refs/a.md": 'Use `answers["Tone"]`.' };
    const { shown, becomes, report } = await checked(texts);
    expect(shown).toEqual({});
    texts["notes/SKILL.md"] = wired(block({ key: '"Voice"' }));
    report({ "notes/SKILL.md": "changed" });
    await expect.poll(() => shown["notes/refs/a.md"], { timeout: 30_000 }).toEqual(["unknown-answer-key"]);
    delete texts["notes/SKILL.md"];
    report({ "notes/SKILL.md": "deleted" });
    await becomes({});
  });

  test("a name that is taken, and given up, shows on both skills", async () => {
    const texts = { "skills/a/SKILL.md": named("a"), "skills/b/SKILL.md": named("b"), "skills/c/SKILL.md": named("c") };
    const { becomes, report, calls } = await checked(texts);
    texts["skills/b/SKILL.md"] = named("a");
    report({ "skills/b/SKILL.md": "changed" });
    await becomes({
      "skills/a/SKILL.md": ["duplicate-name"],
      "skills/b/SKILL.md": ["name-mismatch", "duplicate-name"],
    });
    expect(calls).not.toContain("read skills/c/SKILL.md");
    delete texts["skills/b/SKILL.md"];
    report({ "skills/b": "deleted" });
    await becomes({});
  });

  test("a burst of changes is followed", async () => {
    const texts = { "notes/SKILL.md": plain(ASK) };
    const { becomes, report } = await checked(texts);
    const burst = (folder) =>
      Object.fromEntries(Array.from({ length: 500 }, (_, index) => [`${folder}/${index}.md`, "deleted"]));
    texts["notes/SKILL.md"] = plain("");
    report({ ...burst("node_modules"), "notes/SKILL.md": "changed" });
    await becomes({});
    texts["other/SKILL.md"] = named("other", ASK);
    report({ ...burst("docs"), other: "created" });
    await becomes({ "other/SKILL.md": ["too-few-options"] });
  });

  test("a config that changes brings files in and out", async () => {
    const texts = { ...config({}), "notes/SKILL.md": plain(ASK), "guide.md": ASK };
    const { becomes, report } = await checked(texts);
    Object.assign(texts, config({ ignore: ["notes"], include: ["guide.md"] }));
    report({ ".skill-intake.json": "changed" });
    await becomes({ "guide.md": ["too-few-options"] });
  });
});
