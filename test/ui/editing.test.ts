import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { block, plain, TALL } from "../support/skills";
import { answerAll, named, sharedWorkbench, textOf } from "../support/ui";

const USES = `${TALL}\n\nUse answers["Tone"] and answers["Length"].`;
const PROSE = "Use `AskUserQuestion`:\n\n> Which crop?\n\n- A) Peas\n- B) Kale\n- C) Leeks\n- D) Chard\n- E) Beets";
const files = {
  "typing/SKILL.md": named("typing", TALL),
  "adding/SKILL.md": named("adding", TALL),
  "completing/SKILL.md": named("completing", TALL.replace('type:     "single_select",', "")),
  "renaming/SKILL.md": named("renaming", USES),
  "mentions/SKILL.md": named("mentions", `${USES}\n\nThe **Tone** matters.`),
  "saving/SKILL.md": named("saving", TALL.replace("},", "}").replace("question:", "qestion: ")),
  "failing/SKILL.md": named("failing", block({ options: '["Formal | stiff", "Casual"]' })),
  "prose/SKILL.md": plain(PROSE).replace("name: notes", "name: prose"),
  "skills/taken/SKILL.md": "Mine.",
};
const editor = sharedWorkbench({
  files,
  settings: { "editor.codeActionsOnSave": { "source.fixAll.skillIntake": "explicit" } },
});
const onDisk = (path) => () => readFileSync(join(editor().folder, path), "utf8");

async function openServed(path) {
  await editor().open(path);
  await editor().page.locator(".codelens-decoration", { hasText: "Preview" }).waitFor();
}

test("the self-test passes with no file open", async () => {
  await editor().command("Skill Intake: Run Self-Test");
  const view = editor().webview;
  await textOf(view.locator(".announcement")).toContain("not in a live Claude chat");
  await answerAll(view);
  await textOf(view.getByRole("region", { name: "Report" })).toMatch(
    /Self-test PASSED\.\s+Questions presented: 5\s+Questions answered: 5\s+Delivery method: Single batched.*\[Elicitation complete\]\nProject type: Website \| Build stage/s,
  );
});

test("a typed fault is underlined, and its quick-fix mends it", async () => {
  const { page } = editor();
  await openServed("typing/SKILL.md");
  await editor().goTo(10, 18);
  await page.keyboard.type("x");
  await page.locator(".squiggly-error").waitFor();
  await editor().applyAction('Change to "single_select"');
  await page.locator(".squiggly-error").waitFor({ state: "detached" });
  await expect.poll(() => editor().editorText()).toContain(TALL);
});

test("a question in prose is split, and then turned into a call", async () => {
  const { page } = editor();
  await openServed("prose/SKILL.md");
  await page.locator(".squiggly-warning").waitFor();
  await editor().goTo(14, 5);
  await editor().applyAction("Split the question");
  await page.locator(".squiggly-warning").waitFor({ state: "detached" });
  await expect.poll(() => editor().editorText()).toMatch(/- D\) More options\n.*- A\) Chard\n- B\) Beets/s);
  await editor().goTo(10, 5);
  await editor().applyAction("Turn this into an exact AskUserQuestion call", () => editor().command("Refactor..."));
  await expect.poll(() => editor().editorText()).toContain('header: "<header>"');
  await page.locator(".snippet-placeholder").first().waitFor();
  await page.keyboard.type("Crop");
  await expect.poll(() => editor().editorText()).toMatch(/header: "Crop".*\{ label: "Peas" \}/s);
});

test("completion adds the field that is missing", async () => {
  const { page } = editor();
  await openServed("completing/SKILL.md");
  await editor().goTo(10, 5);
  await page.keyboard.type("ty");
  await page.locator(".suggest-widget .monaco-list-row.focused", { hasText: "single_select" }).waitFor();
  await page.keyboard.press("Tab");
  await expect.poll(() => editor().editorText()).toContain(TALL);
});

async function renameTone(path) {
  const { page } = editor();
  await openServed(path);
  await editor().goTo(8, 18);
  await page.keyboard.press("F2");
  await page.locator(".rename-input:focus").fill("Voice");
  await page.keyboard.press("Enter");
}

test("F2 renames a key and its references, in one undo step", async () => {
  await renameTone("renaming/SKILL.md");
  await expect.poll(() => editor().editorText()).toContain(USES.replaceAll("Tone", "Voice"));
  await editor().page.keyboard.press("ControlOrMeta+z");
  await expect.poll(() => editor().editorText()).toContain(USES);
});

test("F2 asks before it touches the prose", async () => {
  await renameTone("mentions/SKILL.md");
  const panel = editor().page.locator(".bulk-edit-panel");
  await panel.locator(".monaco-list-row", { hasText: "matters" }).locator("input:not(:checked)").waitFor();
  await panel.getByRole("button", { name: "Apply" }).click();
  await expect
    .poll(() => editor().editorText())
    .toContain('answers["Voice"] and answers["Length"].\n\nThe **Tone** matters.');
});

test("saving applies the safe fixes", async () => {
  await openServed("saving/SKILL.md");
  await editor().page.keyboard.press("ControlOrMeta+s");
  await expect.poll(onDisk("saving/SKILL.md")).toBe(named("saving", TALL));
});

test.each([
  ["typing", /Skill test PASSED\.\s+Questions presented: 2/],
  ["failing", /Skill test FAILED\.\s+"Which tone fits\?" does not read back/],
])("Test This Skill, from the code lens of %s", async (name, expected) => {
  await openServed(`${name}/SKILL.md`);
  await editor().page.locator(".codelens-decoration a", { hasText: "Test" }).click();
  await answerAll(editor().webview);
  await textOf(editor().webview.getByRole("region", { name: "Report" })).toMatch(expected);
});

test("Test This Skill does not pass questions that have changed since", async () => {
  const { page, webview } = editor();
  editor().write("changing/SKILL.md", named("changing", TALL));
  await openServed("changing/SKILL.md");
  await editor().command("Skill Intake: Test This Skill");
  await webview.getByRole("heading", { name: "Skill Test: changing" }).waitFor();
  await editor().goTo(8, 20);
  await page.keyboard.press("Backspace");
  await answerAll(webview);
  await textOf(webview.getByRole("region", { name: "Report" })).toMatch(/FAILED\.\s+The questions changed/);
});

test("Enter after a finished type starts a new line", async () => {
  const { page } = editor();
  editor().write("entering/SKILL.md", named("entering", TALL.replace('"single_select",', "")));
  await openServed("entering/SKILL.md");
  await editor().goTo(10, 15);
  await page.keyboard.type('"single_sel');
  await page.locator(".suggest-widget.visible").waitFor();
  await page.keyboard.type('ect"');
  await page.locator(".suggest-widget.visible").waitFor({ state: "hidden" });
  await page.keyboard.press("Enter");
  await textOf(page.locator("#status\\.editor\\.selection")).toContain("Ln 11,");
});

test("Add a Question opens a question to type into, which one undo takes back", async () => {
  const { page } = editor();
  await openServed("adding/SKILL.md");
  const before = await editor().editorText();
  const add = async () => {
    await editor().command("Skill Intake: Add a Question");
    await expect.poll(() => editor().editorText()).toContain('"Question?"');
  };
  await add();
  await page.keyboard.press("ControlOrMeta+z");
  await expect.poll(() => editor().editorText()).toBe(before);
  await add();
  await page.keyboard.type("Soil");
  await expect
    .poll(() => editor().editorText())
    .toContain('  },\n  {\n    key:      "Soil",\n    question: "Question?"');
});

test("the Test Explorer lists every skill with questions, runs them and keeps up with the files", async () => {
  const { page } = editor();
  const row = (name) => page.locator(".test-explorer .monaco-list-row", { hasText: `${name}/SKILL.md` });
  await editor().command("Testing: Focus on Test Explorer View");
  await row("failing").waitFor();
  await editor().command("Test: Run All Tests");
  await row("typing").locator(".codicon-testing-passed-icon").waitFor();
  await row("failing").locator(".codicon-testing-failed-icon").waitFor();
  expect(await row("taken").count()).toBe(0);
  // The terminal draws only its last rows, so no one skill is sure to be among them.
  await textOf(page.locator(".test-output-peek-message-container .xterm-rows")).toMatch(
    /PASS\s\w+\/SKILL\.md:\s2\squestions/,
  );
  editor().write("added/SKILL.md", named("added", TALL));
  await row("added").waitFor();
  editor().write("added/SKILL.md", plain("It asks nothing."));
  await row("added").waitFor({ state: "detached" });
  await editor().open("failing/SKILL.md");
  await page.locator(".testing-run-glyph").first().waitFor();
  const outdated = row("failing").locator(".retired");
  expect(await outdated.count()).toBe(0);
  await page.keyboard.press("Enter");
  await outdated.waitFor();
});

test("the self-test fails when the page does not draw in time", async () => {
  editor().write(".vscode/settings.json", '{ "skillIntake.test.drawTimeout": 0 }');
  // Nothing shows when the editor has read the settings, so the test is run until it has.
  await expect
    .poll(async () => {
      await editor().command("Skill Intake: Run Self-Test");
      await editor().webview.getByRole("heading", { name: "Self-Test", exact: true }).waitFor();
      return editor().webview.locator("main").innerText();
    })
    .toMatch(/Self-test FAILED\.\s+The page did not draw.*Questions presented: 0/s);
});
