import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { rehearse } from "../../server/core/service";
import { example } from "../support/files";
import { rehearsal, SKILL } from "../support/rehearsal";
import { planOf } from "../support/runs";
import { plain } from "../support/skills";

const inSkill = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`release-notes/${path}`, text]));
const names = (files) => files.map(({ name }) => name);
const promptOf = (plan, opening = "Go.") => rehearse(plan, opening, []).news[0].text;
const WIDGET = "---\nname: elicitation-widget\ndescription: Asks.\n---\n\nThe workspace's own engine.";

describe("the files", () => {
  test("are the skill's own text files, and nothing that is withheld is anywhere in the plan", async () => {
    const { plan } = rehearsal({
      files: {
        ".git/HEAD": "",
        ".gitignore": "*.local.json",
        "outside.md": "SECRET",
        ...inSkill({
          "style.md": "Be brief.",
          "scripts/run.py": "print(1)",
          ".env": "SECRET",
          ".ENV.local": "SECRET",
          "scripts/prod.env": "SECRET",
          "scripts/id_rsa": "SECRET",
          ".hidden/a.md": "SECRET",
          "config.local.json": "SECRET",
          "inner/SKILL.md": "SECRET",
          "logo.png": Buffer.from([0x89, 0xff, 0]),
          "large.txt": "SECRET".repeat(50_000),
        }),
      },
    });
    const made = await plan();
    expect(names(made.disclosure.readable)).toEqual(["style.md", "scripts/run.py"]);
    expect(Object.fromEntries(made.disclosure.withheld.map(({ name, reason }) => [name, reason]))).toEqual({
      ".ENV.local": "may hold secrets",
      ".env": "may hold secrets",
      ".hidden/a.md": "hidden",
      "config.local.json": "ignored by .gitignore",
      "inner/SKILL.md": "not this skill's",
      "large.txt": "over 256 KB",
      "logo.png": "not text",
      "scripts/id_rsa": "may hold secrets",
      "scripts/prod.env": "may hold secrets",
    });
    expect(JSON.stringify(made)).not.toContain("SECRET");
    expect(promptOf(made)).toContain("- scripts/run.py");
    expect(promptOf(made)).not.toMatch(/Be brief|\.env/);
  });

  test.skipIf(process.platform === "win32")("take in a link only if it leads to another of them", async () => {
    const { plan, disk } = rehearsal({
      files: { "out/a.md": "SECRET", ...inSkill({ "style.md": "Be brief.", ".env": "SECRET", "my.pem": "SECRET" }) },
    });
    const links = {
      "alias.md": "style.md",
      "env.md": ".env",
      "pem.md": "my.pem",
      "file.md": "../out/a.md",
      folder: "../out",
      "gone.md": "none",
    };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, disk.path(`release-notes/${name}`));
    const made = await plan();
    expect(names(made.disclosure.readable)).toEqual(["alias.md", "style.md"]);
    expect(names(made.disclosure.withheld)).toEqual([
      ".env",
      "env.md",
      "file.md",
      "folder",
      "gone.md",
      "my.pem",
      "pem.md",
    ]);
    expect(JSON.stringify(made)).not.toContain("SECRET");
  });

  test("take in what the skill loads from its repository, unless git ignores that or it holds a key", async () => {
    const key = `-----BEGIN PRIVATE KEY-----\n${"SECRETab".repeat(16)}\n-----END PRIVATE KEY-----`;
    const files = {
      ".git/HEAD": "",
      ".gitignore": "private/",
      [SKILL]: plain("Read ~/.claude/kit/flow.md, [mine](../private/a.md) and [this](../kit/key.md)."),
      "kit/flow.md": "The flow.",
      "kit/unused.md": "SECRET",
      "kit/key.md": key,
      "private/a.md": "SECRET",
    };
    const made = await rehearsal({ files }).plan();
    expect(names(made.disclosure.readable)).toEqual(["../kit/flow.md"]);
    expect(JSON.stringify(made)).not.toContain("SECRET");
    const calls = [{ id: "1", name: "Read", input: { file_path: "/home/me/.claude/kit/flow.md" } }];
    expect(rehearse(made, "Go.", [{ kind: "response", text: "", calls }]).news[0].results[0].text).toBe("The flow.");
  });

  test("are offered although git ignores the whole skill", async () => {
    const files = { ".git/HEAD": "", ".gitignore": "release-notes/", ...inSkill({ "style.md": "" }) };
    expect(names((await rehearsal({ files }).plan()).disclosure.readable)).toEqual(["style.md"]);
  });

  test("stop at 200, and the rest are said to be withheld", async () => {
    const files = inSkill(Object.fromEntries(Array.from({ length: 205 }, (_, index) => [`${index}.txt`, ""])));
    const { readable, withheld } = (await rehearsal({ files }).plan()).disclosure;
    expect([readable.length, names(withheld)]).toEqual([200, ["All other files"]]);
  });

  test("are taken as they stand in the editor, from whichever file the author starts", async () => {
    const { plan, type } = rehearsal({ files: inSkill({ "style.md": "Saved." }), skill: "release-notes/style.md" });
    type(SKILL, example("release-notes").replace("Friendly", "Cheerful"));
    type("release-notes/style.md", "Unsaved.");
    const made = await plan();
    const { files } = made;
    expect([promptOf(made).includes("Cheerful"), files.map(({ path }) => path), files[1].text]).toEqual([
      true,
      ["SKILL.md", "style.md"],
      "Unsaved.",
    ]);
  });

  test("are refused with the cause if the skill is not text", async () => {
    await expect(rehearsal({ files: { [SKILL]: Buffer.from([0xe9, 0x20]) } }).plan()).rejects.toThrow(
      "not valid UTF-8",
    );
  });
});

describe("the widget", () => {
  test.each(["elicitation-widget", "vendor/elicitation-widget-main"])(
    "is the workspace's own, in %s",
    async (folder) => {
      const plan = await rehearsal({ files: { [`${folder}/SKILL.md`]: WIDGET } }).plan();
      expect(names(plan.disclosure.sent)).toEqual(["SKILL.md", `${folder}/SKILL.md`]);
      expect([promptOf(plan).includes("own engine"), promptOf(plan).includes("Never show it")]).toEqual([true, false]);
    },
  );

  test("is our own statement where the workspace has only a look-alike", async () => {
    const plan = await rehearsal({ files: { "chart-widget/SKILL.md": plain("Draws.") } }).plan();
    expect([plan.disclosure.sent[1].uri, promptOf(plan).includes("Never show it")]).toEqual([undefined, true]);
  });

  test("is not sent with a skill that does not use it", async () => {
    const files = { [SKILL]: example("deploy-check"), "elicitation-widget/SKILL.md": WIDGET };
    expect(names((await rehearsal({ files }).plan()).disclosure.sent)).toEqual(["SKILL.md"]);
  });
});

describe("the target", () => {
  test.each([
    [example("release-notes"), "claude-ai"],
    [example("deploy-check"), "claude-code"],
    [plain("Use request_user_input if anything is unclear."), "codex"],
    [plain("Ask nothing."), "claude-code"],
  ])("is at first one that has the skill's tool (%#)", async (text, id) => {
    const { target, caveat } = (await rehearsal({ files: { [SKILL]: text } }).plan()).disclosure;
    expect([target.id, caveat]).toEqual([id, undefined]);
  });

  test("gives the model its question tool and its shell, by their real names", async () => {
    const { plan } = rehearsal();
    const SHELLS = {
      "claude-code": "Bash",
      "claude-ai": "bash_tool",
      codex: "exec_command",
      "gemini-cli": "run_shell_command",
      opencode: "bash",
      vscode: "run_in_terminal",
    };
    for (const { id, tool } of (await plan()).disclosure.targets) {
      const { tools, disclosure } = await plan(id);
      expect(names(tools).slice(0, 2)).toEqual([tool, SHELLS[id]]);
      expect(disclosure.caveat === undefined).toBe(id === "claude-ai");
    }
  });
});

test("a skill that may be for a host that is no target is told whose tool it gets", async () => {
  const { disclosure } = await planOf(plain("Use `ask_user` to ask which language they want."));
  expect(disclosure.caveat).toBe("Several hosts have a tool named ask_user. The model gets that of Gemini CLI.");
});

describe("the main file is filled in as the host would", () => {
  const BODY = `All $ARGUMENTS, zero $0, one $1, five $5, cost $1.50 in \${CLAUDE_SKILL_DIR}. On !\`git log $1\`.`;
  const scenario = {
    opening: '/notes north "sweet peas"',
    commands: { "git log*": "main" },
    files: { "notes.md": "Sown." },
  };

  test.each([
    [
      "claude-code",
      'All north "sweet peas", zero north, one sweet peas, five $5, cost $1.50 in /plugin/skills/release-notes. On main.',
    ],
    ["opencode", `All north "sweet peas", zero , one north, five , cost north.50 in \${CLAUDE_SKILL_DIR}. On main.`],
    ["codex", BODY],
  ])("on %s", async (target, expected) => {
    expect(promptOf(await planOf(plain(BODY), { target }), scenario)).toContain(expected);
  });

  test("an inline command with no stand-in waits for the author", async () => {
    const { turn, entries } = rehearse(await planOf(plain(BODY)), "a b", []);
    expect([turn, entries[1]]).toEqual(["command", { kind: "action", verb: "run", subject: "git log b", response: 0 }]);
  });

  test("an include is taken from the project or through a variable, and is said to go at the start", async () => {
    const sides = { "a.md": "From A.", "b.md": "From B." };
    const plan = await planOf(plain(`See @notes.md and @\${CLAUDE_SKILL_DIR}/a.md and @b.md too.`), { sides });
    const prompt = promptOf(plan, scenario);
    expect(["Sown.", "From A.", "From B."].map((text) => prompt.includes(text))).toEqual([true, true, false]);
    expect(names(plan.disclosure.sent)).toEqual(["SKILL.md", "a.md"]);
  });
});
