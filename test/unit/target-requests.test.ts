import { expect, test } from "vitest";
import { answerers, Service, Source } from "../../server/core/service";
import { applyEdits } from "../../server/core/text/edit";
import { memoryFiles, pathOf, uriOf } from "../support/memory-files";
import { call, plain } from "../support/skills";

const CONFIG = "app/.skill-intake.json";
const NOTES = "app/.claude/skills/notes [v2]/SKILL.md";
const OTHER = "app/.gemini/skills/notes/SKILL.md";
const SKILL = plain("Write.");

function editorOn(texts, settings = {}) {
  const service = new Service({ files: memoryFiles(texts), settingsFor: () => settings, watchesFiles: true });
  const ask = answerers(service);
  const hostsOf = (path) => ask["skillIntake/worksOn"]({ uri: uriOf(path) });
  return {
    service,
    hostsOf,
    targetsOf: async (path) => (await hostsOf(path)).filter(({ target }) => target).map(({ id }) => id),
    async add(path, host) {
      const result = await ask["skillIntake/addTarget"]({ uri: uriOf(path), host, folder: uriOf("app") });
      if (result.refusal) return result;
      const source = new Source(texts[pathOf(result.config)] ?? "");
      const edits = result.edits.map(({ range, newText }) => ({
        start: source.offsetAt(range.start),
        end: source.offsetAt(range.end),
        text: newText,
      }));
      texts[pathOf(result.config)] = applyEdits(source.original, edits);
      service.reload();
      return result;
    },
  };
}

test("a new config keeps the inferred target, and a second host joins its list", async () => {
  const texts = { [NOTES]: SKILL };
  const editor = editorOn(texts);
  expect(await editor.add(NOTES, "codex")).toMatchObject({ name: "Codex", isForAll: true });
  await editor.add(NOTES, "vscode");
  expect(JSON.parse(texts[CONFIG])).toEqual({ targets: ["claude-code", "codex", "vscode"] });
});

test("a skill that is for another host keeps its target", async () => {
  const editor = editorOn({ [NOTES]: SKILL, [OTHER]: SKILL });
  expect(await editor.add(NOTES, "codex")).toMatchObject({ isForAll: false });
  await editor.add(NOTES, "opencode");
  expect(await editor.targetsOf(NOTES)).toEqual(["claude-code", "codex", "opencode"]);
  expect(await editor.targetsOf(OTHER)).toEqual(["gemini-cli"]);
});

const MINE = '"files": ["a"], "targets": ["vscode"]';
const NEW = [`"files": [${JSON.stringify(".claude/skills/notes \\[v2\\]")}]`, '"targets": ["claude-code", "codex"]'];
const ADDED = `{ ${NEW.join(", ")} }`;

test.each([
  ["", `{\n  "overrides": [\n    ${ADDED}\n  ]\n}\n`],
  [`{\n  "overrides": [{ ${MINE} }]\n}`, `{\n  "overrides": [\n    ${ADDED},\n    { ${MINE} }\n  ]\n}`],
  [`{ "overrides": [ { ${MINE} } ] }`, `{ "overrides": [ ${ADDED}, { ${MINE} } ] }`],
  [
    `{\r\n\t"overrides": [\r\n\t\t{\r\n\t\t\t${MINE}\r\n\t\t}\r\n\t]\r\n}`,
    `{\r\n\t"overrides": [\r\n\t\t{\r\n\t\t\t${NEW.join(",\r\n\t\t\t")}\r\n\t\t},\r\n\t\t{\r\n\t\t\t${MINE}\r\n\t\t}\r\n\t]\r\n}`,
  ],
  [`{\n  "targets": [\n    "vscode" // ours\n  ]\n}`, `{\n  "targets": [\n    "vscode", // ours\n    "codex"\n  ]\n}`],
])("a target is laid out as config %# is", async (before, after) => {
  const texts = { [NOTES]: SKILL, [OTHER]: SKILL, [CONFIG]: before };
  await editorOn(texts).add(NOTES, "codex");
  expect(texts[CONFIG]).toBe(after);
});

test("the setting's targets replace the place's, and are carried into the config", async () => {
  const texts = { [NOTES]: SKILL };
  const editor = editorOn(texts, { targets: ["vscode"] });
  expect(await editor.targetsOf(NOTES)).toEqual(["vscode"]);
  await editor.add(NOTES, "codex");
  expect(await editor.targetsOf(NOTES)).toEqual(["codex", "vscode"]);
  expect(JSON.parse(texts[CONFIG]).targets).toEqual(["vscode", "codex"]);
});

test.each([
  ["{}", "claude-code", "already a target"],
  ["{}", "cursor", "not a host"],
  ['{ "rules": ', "codex", "not valid JSON"],
])("with the config %s, %s is refused", async (config, host, reason) => {
  const { refusal } = await editorOn({ [NOTES]: SKILL, [CONFIG]: config }).add(NOTES, host);
  expect(refusal).toContain(reason);
});

test("a host that does not look in the skill's folder loads its own copy", async () => {
  const loadsOnCodex = async (texts) => (await editorOn({ [OTHER]: SKILL, ...texts }).hostsOf(OTHER))[2].loads.answer;
  expect(await loadsOnCodex({})).toBe("caveat");
  expect(await loadsOnCodex({ "app/.agents/skills/notes/SKILL.md": SKILL })).toBe("yes");
});

test("the verdict counts the byte order mark that an editor hides, and the questions of a side file", async () => {
  const side = OTHER.replace("SKILL.md", "ask.md");
  const editor = editorOn({ [OTHER]: `\uFEFF${SKILL}`, [side]: call('question: "Which?", options: ["A", "B"]') });
  editor.service.setOpen(uriOf(OTHER), { text: SKILL, version: 1, languageId: "skill" });
  const [, , codex, gemini] = await editor.hostsOf(OTHER);
  expect(codex.loads).toMatchObject({ answer: "no", reason: "A byte order mark. Codex skips this skill." });
  expect(gemini.asks).toMatchObject({ answer: "no", uri: uriOf(side) });
});
