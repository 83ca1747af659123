import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI } from "../support/files";
import { TALL } from "../support/skills";
import { answerAll, exportAs, named, openWithPreview, ownWorkbench, textOf, textsOf } from "../support/ui";

const editor = ownWorkbench({
  // The VSIX is installed as it is, and this runs it in the browser's extension host.
  settings: { "remote.extensionKind": { "skill-intake.skill-intake": ["web"] } },
  files: {
    "faulty/SKILL.md": named("faulty", TALL.replace("single_select", "single-select")),
    "writing/SKILL.md": named("writing", `${TALL}\n\nUse answers["Tone"] and answers["Length"].\n\n`),
    "packed/SKILL.md": named("packed", TALL),
    "packed/assets/logo.png": Buffer.from([0x89, 0, 0xff]),
    // `tmp:` is a file system that the browser editor keeps in memory.
    "both.code-workspace": '{ "folders": [{ "path": "." }, { "uri": "tmp:/", "name": "virtual" }] }',
  },
  prepare: (folder) => join(folder, "both.code-workspace"),
});

test("a finding is underlined and its quick-fix mends it, with no server process", async () => {
  const { page, home } = editor();
  await editor().open("faulty/SKILL.md");
  await page.locator(".squiggly-error").waitFor();
  await editor().goTo(10, 18);
  await editor().applyAction('Change to "single_select"');
  await page.locator(".squiggly-error").waitFor({ state: "detached" });
  const processes = execFileSync("ps", ["-axww", "-o", "args="], { encoding: "utf8" }).split("\n");
  expect(processes.filter((line) => line.includes(home) && line.includes("dist/server.js"))).toEqual([]);
});

test("completion, hover and the preview work", async () => {
  const { page } = editor();
  const view = await openWithPreview(editor(), "writing/SKILL.md");
  await editor().goTo(21, 15);
  await editor().command("Show or Focus Hover");
  await textOf(page.locator(".monaco-hover")).toContain("Which tone fits?");
  await editor().goTo(23);
  await page.keyboard.type('answers["');
  await page.locator(".suggest-widget .monaco-list-row", { hasText: "Length" }).waitFor();
  await page.keyboard.type("Tone");
  await answerAll(view);
  await textOf(view.locator("main")).toContain("Tone: Formal | Length: Short");
});

test("the export gives the command line's bytes", async () => {
  const { folder, page } = editor();
  await editor().open("packed/SKILL.md");
  await exportAs(editor(), "packed.zip");
  await textOf(page.locator(".notifications-toasts")).toContain("Exported");
  execFileSync(process.execPath, [CLI, "pack", "packed", "--out", "cli.zip"], { cwd: folder });
  expect(readFileSync(join(folder, "packed.zip"))).toEqual(readFileSync(join(folder, "cli.zip")));
});

test("the self-test passes, also after a restart", async () => {
  await editor().command("Skill Intake: Restart Language Server");
  await editor().command("Skill Intake: Run Self-Test");
  await answerAll(editor().webview);
  await editor().webview.getByText("Self-test PASSED.").first().waitFor();
});

test("an untitled document in the Skill language is checked and previewed", async () => {
  const { page } = editor();
  await editor().command("File: New Untitled Text File");
  await editor().command("Change Language Mode");
  await editor().pickIn("Select Language Mode", "Skill", "(skill)");
  await page.locator('.monaco-editor.focused[data-uri^="untitled"]').waitFor();
  await page.evaluate((text) => navigator.clipboard.writeText(text), named("draft", TALL.replace("_select", "")));
  await page.keyboard.press("ControlOrMeta+v");
  await editor().command("Skill Intake: Open Preview to the Side");
  await editor().webview.getByRole("radio", { name: "Casual" }).waitFor();
  await editor().command("Problems: Focus on Problems View");
  await textsOf(editor().problems).toEqual([expect.stringContaining('"single"')]);
  await editor().command("View: Focus First Editor Group");
  await editor().command("View: Revert and Close Editor");
});

test("on a virtual file system, a skill is created, previewed, tested, and checked against its folder", async () => {
  const { page } = editor();
  await editor().command("Skill Intake: New Skill");
  await page.getByPlaceholder("release-notes").fill("remote");
  await page.keyboard.press("Enter");
  await editor().choices.filter({ hasText: "virtual/skills/remote" }).click();
  await editor().webview.getByRole("radio", { name: "Summary" }).waitFor();
  await page.locator('.monaco-editor[data-uri^="tmp:"] .testing-run-glyph').first().click();
  await page.locator(".testing-run-glyph.codicon-testing-passed-icon").waitFor();
  await editor().command("Problems: Focus on Problems View");
  // Only a listing of the folder can tell that the file is there in another letter case.
  await editor().command("View: Focus First Editor Group");
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.insertText("\n[top]: skill.md");
  await textsOf(editor().problems).toEqual([expect.stringContaining("SKILL.md")]);
  await editor().applyAction('Change to "SKILL.md"');
  await textsOf(editor().problems).toEqual([]);
});
