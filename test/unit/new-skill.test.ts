import { expect, test } from "vitest";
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
  const analysis = await serviceOn({ ...files, [file]: text }).service.load(uriOf(file));
  expect(analysis.document.asked.map(({ host, questions }) => [host.tool, questions.length])).toEqual([[tool, 2]]);
  expect(await analysis.diagnostics()).toEqual([]);
  expect((await testFile(analysis)).status).toBe("passed");
});
