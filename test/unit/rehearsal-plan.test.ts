import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { example } from "../support/files";
import { rehearsal, SKILL } from "../support/rehearsal";
import { plain } from "../support/skills";

const inSkill = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`release-notes/${path}`, text]));
const names = (files) => files.map(({ name }) => name);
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
    expect(made.prompt).toContain("- scripts/run.py");
    expect(made.prompt).not.toMatch(/Be brief|\.env/);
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
    const { prompt, files } = await plan();
    expect([prompt.includes("Cheerful"), files.map(({ path }) => path), files[1].text]).toEqual([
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
      const { disclosure, prompt } = await rehearsal({ files: { [`${folder}/SKILL.md`]: WIDGET } }).plan();
      expect(names(disclosure.sent)).toEqual(["SKILL.md", `${folder}/SKILL.md`]);
      expect([prompt.includes("own engine"), prompt.includes("Never show it")]).toEqual([true, false]);
    },
  );

  test("is our own statement where the workspace has only a look-alike", async () => {
    const { disclosure, prompt } = await rehearsal({ files: { "chart-widget/SKILL.md": plain("Draws.") } }).plan();
    expect([disclosure.sent[1].uri, prompt.includes("Never show it")]).toEqual([undefined, true]);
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

  test("gives the model its question tool and one other, whichever it is", async () => {
    const { plan } = rehearsal();
    for (const { id, tool } of (await plan()).disclosure.targets) {
      const { tools, disclosure } = await plan(id);
      expect(names(tools)).toEqual([tool, "read_skill_file"]);
      expect(disclosure.caveat === undefined).toBe(id === "claude-ai");
    }
  });
});
