import { expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { answerers, testFile } from "../../server/core/service";
import { serviceOn, uriOf } from "../support/memory-files";

const targets = (...ids) => ({ ".skill-intake.json": JSON.stringify({ targets: ids }) });

test.each([
  [".claude/skills", {}, "AskUserQuestion"],
  [".github/skills", {}, "vscode_askQuestions"],
  [".agents/skills", {}, "request_user_input"],
  [".codex/skills", {}, "request_user_input"],
  [".gemini/skills", {}, "ask_user"],
  [".opencode/skills", {}, "question"],
  ["skills", {}, "Elicitation Widget"],
  ["skills", { ".claude-plugin/plugin.json": "{}" }, "AskUserQuestion"],
  ["skills", targets("gemini-cli", "opencode"), "ask_user"],
  [".agents/skills", targets("claude-code", "opencode"), "question"],
  ["skills", targets("claude-ai", "vscode"), "Elicitation Widget"],
])("a new skill in %s, with %j, asks with %s, has no finding and passes its test", async (place, files, tool) => {
  const file = `${place}/fresh/SKILL.md`;
  const { text } = await answerers(serviceOn(files).service)["skillIntake/newSkill"]({
    name: "fresh",
    uri: uriOf(file),
  });
  expect(text).toMatch(/is not available, ask .* in plain text/s);
  const { service } = serviceOn({ ...files, [file]: text });
  const analysis = await service.load(uriOf(file));
  expect(analysis.document.asked.map(({ host, questions }) => [host.tool, questions.length])).toEqual([[tool, 2]]);
  expect(await analysis.diagnostics()).toEqual([]);
  expect((await testFile(service, analysis)).status).toBe("passed");
});

const NOTES =
  "---\nname: notes\ndescription: Takes notes. Use when a meeting ends.\n---\n\n# Notes\n\n## Step 1\n\nWrite.\n";

test.each([
  ["with steps", NOTES],
  ["with CRLF", NOTES.replaceAll("\n", "\r\n")],
  ["that is blank", "\n"],
])("a skill %s under .claude/skills is given a call that works there", async (_, before) => {
  const file = ".claude/skills/notes/SKILL.md";
  const ask = answerers(serviceOn({ [file]: before }).service);
  expect((await ask["skillIntake/preview"]({ uri: uriOf(file) })).toolToCall).toBe("AskUserQuestion");
  const edits = await ask["skillIntake/addCall"]({ uri: uriOf(file) });
  const text = TextDocument.applyEdits(TextDocument.create("", "", 0, before), edits);
  const analysis = await serviceOn({ [file]: text }).service.load(uriOf(file));
  expect(analysis.document.asked.map(({ host }) => host.tool)).toEqual(["AskUserQuestion"]);
  expect(await analysis.diagnostics()).toEqual([]);
  expect(text.indexOf("AskUserQuestion")).toBeLessThan(text.lastIndexOf("Write"));
});

test.each([
  ["skills/notes/SKILL.md", NOTES],
  [".claude/skills/notes/SKILL.md", `${NOTES}Load the elicitation-widget skill.\n`],
])("no call is offered to %s, where the widget suits it or is loaded", async (file, text) => {
  const ask = answerers(serviceOn({ [file]: text }).service);
  expect((await ask["skillIntake/preview"]({ uri: uriOf(file) })).toolToCall).toBeUndefined();
});
