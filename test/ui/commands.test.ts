import { existsSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { call, plain, TALL } from "../support/skills";
import { answerAll, exportAs, named, sharedWorkbench, textOf, textsOf } from "../support/ui";

const files = {
  "tabbed/SKILL.md": named("tabbed", TALL),
  "beside/SKILL.md": plain(call('question: "Go?", header: "Go", options: ["Yes", "No"]')).replace("notes", "beside"),
  "misspelt/SKILL.md": named("misspelt", TALL.replace('key:      "Tone",', 'key: "Tone", colour: "red",')),
  "spread/SKILL.md": plain(`Read [more](more.md).\n\n${call('question: "Go?", options: ["Yes", "No"]')}`).replace(
    "notes",
    "spread",
  ),
  "spread/more.md": 'Use AskUserQuestion: "Which crop?"\n\n- A) Peas\n- B) Kale\n',
  "crowded/SKILL.md": named("crowded", TALL.replace('"Casual"', '"Casual", "Warm", "Dry", "Playful"')),
  "upload/SKILL.md": named("upload", TALL),
  "upload/.env": "KEY=1",
  "refused/SKILL.md": plain("Write.").replace("name: notes", "name: refused\nmodel: opus"),
  "new.one/unread/SKILL.md": named("unread", TALL.replace("QUESTIONS", "QUESTONS")),
  "skills/taken/SKILL.md": "Mine.",
};
const editor = sharedWorkbench({ files });
const onDisk = (path) => readFileSync(join(editor().folder, path), "utf8");
const notices = () => editor().page.locator(".notifications-toasts");
const dialog = () => editor().page.locator(".monaco-dialog-box");

async function clickInWalkthrough(step, button) {
  const { page } = editor();
  await editor().command("Welcome: Open Walkthrough...");
  await editor().choices.filter({ hasText: "Get started with Skill Intake" }).click();
  await page.locator(".getting-started-step .step-title", { hasText: step }).click();
  await page.locator(".getting-started-step.expanded").getByRole("button", { name: button }).click();
}

/** The walkthrough has a webview of its own, so ours is known by its extension. */
const ourPage = () =>
  editor().page.locator('iframe.webview[src*="skill-intake"]').contentFrame().frameLocator("#active-frame");

async function nameAndPlace(name, place) {
  const { page } = editor();
  await page.getByPlaceholder("release-notes").fill(name);
  await page.keyboard.press("Enter");
  await editor().choices.filter({ hasText: place }).waitFor();
  // With the keyboard, since the list must also have kept the focus.
  await page.keyboard.type(place);
  await editor().page.locator(".quick-input-list .focused", { hasText: place }).waitFor();
  await page.keyboard.press("Enter");
}

test("the walkthrough's New Skill button creates a skill, and shows its preview", async () => {
  await clickInWalkthrough("Create a skill", "New Skill");
  await nameAndPlace("first", ".claude/skills");
  await ourPage().getByRole("heading", { level: 1, name: "first" }).waitFor();
  expect(onDisk(".claude/skills/first/SKILL.md")).toContain("name: first");
});

test("the walkthrough's Open Preview button shows the skill in the next tab", async () => {
  await editor().open("tabbed/SKILL.md");
  await clickInWalkthrough("See the cards", "Open Preview");
  await ourPage().getByRole("heading", { level: 1, name: "tabbed" }).waitFor();
});

test("the walkthrough's Run Self-Test button leads to a pass", async () => {
  await clickInWalkthrough("Test the intake", "Run Self-Test");
  await answerAll(ourPage());
  await ourPage().getByText("Self-test PASSED.").first().waitFor();
});

test("New Skill never overwrites", async () => {
  await editor().command("Skill Intake: New Skill");
  await nameAndPlace("taken", "A collection to publish");
  await textOf(notices()).toContain("already exists");
  expect(onDisk("skills/taken/SKILL.md")).toBe("Mine.");
});

async function convertTo(host) {
  await editor().command("Skill Intake: Convert Questions for Another Host…");
  await editor().choices.filter({ hasText: host }).click();
}

test("Convert, run in the editor that Convert opened, names the skill beside it and asks", async () => {
  const { page } = editor();
  await editor().open("beside/SKILL.md");
  await convertTo("Claude Code");
  await notices().getByRole("button", { name: "Show in a New Editor" }).click();
  await page.locator('.monaco-editor.focused[data-uri^="untitled"]').waitFor();
  await editor().command("Skill Intake: Convert Questions for Another Host…");
  await textsOf(editor().choices).toEqual(["beside/SKILL.md"]);
  await page.keyboard.press("Escape");
  await editor().command("View: Revert and Close Editor");
  await expect.poll(() => editor().editorText()).toContain("AskUserQuestion");
});

test("Convert says why it cannot work in place, and asks before it loses an option", async () => {
  const { page } = editor();
  await editor().open("crowded/SKILL.md");
  await convertTo("Elicitation Widget");
  await textOf(notices()).toContain("Not converted in place.");
  await notices().getByRole("button", { name: "Show in a New Editor" }).click();
  await textOf(dialog()).toContain('"Playful"');
  expect(await page.locator(".tabs-container .tab").count()).toBe(1);
  await dialog().getByRole("button", { name: "Convert Without Them" }).click();
  await page.locator('.monaco-editor.focused[data-uri^="untitled"]').waitFor();
  await editor().command("View: Revert and Close Editor");
});

test("Convert changes a whole skill through the refactor preview", async () => {
  const { page } = editor();
  await editor().open("spread/SKILL.md");
  await editor().goTo(9, 3);
  await convertTo("Gemini CLI");
  await editor().choices.filter({ hasText: "The whole skill" }).click();
  const preview = page.locator(".bulk-edit-panel");
  await textOf(preview).toMatch(/SKILL\.md.*more\.md|more\.md.*SKILL\.md/s);
  expect(await editor().editorText()).toContain("AskUserQuestion");
  await preview.getByRole("button", { name: "Apply" }).click();
  await expect.poll(() => editor().editorText()).toContain("ask_user({");
  // VS Code gives an edited file its tab a moment later, and saves only what has one.
  await page.locator(".tab.dirty", { hasText: "more.md" }).waitFor();
  await editor().command("File: Save All Files");
  await expect.poll(() => onDisk("spread/more.md")).toContain("Use ask_user:");
});

test("the export saves first, lists what it left out, and asks before it replaces a zip", async () => {
  const { page, folder } = editor();
  await editor().open("upload/SKILL.md");
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type("Be brief.");
  await editor().command("Skill Intake: Export for Upload…");
  await dialog().getByRole("button", { name: "Save and Export" }).click();
  await page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();
  await textOf(notices()).toMatch(/upload\.zip: 1 file.*Left out: \.env\..*Install the elicitation-widget skill/s);
  const zipped = unzipSync(readFileSync(join(folder, "upload.zip")));
  expect(Object.keys(zipped)).toEqual(["upload/SKILL.md"]);
  expect(strFromU8(zipped["upload/SKILL.md"])).toContain("Be brief.");
  await exportAs(editor(), "upload.zip");
  await textOf(page.locator(".quick-input-widget")).toContain("already exists");
  await page.keyboard.press("Escape");
});

test("the export writes nothing on an error, leads to its fix, and offers a ported copy", async () => {
  const { page, folder } = editor();
  await editor().open("refused/SKILL.md");
  await editor().command("Skill Intake: Export for Upload…");
  await textOf(notices()).toMatch(/Nothing was exported.*SKILL\.md:3: .*"model"/s);
  await notices().getByRole("button", { name: "Go to Error" }).click();
  await page.locator(".statusbar").getByText("Ln 3, Col 1").waitFor();
  expect(existsSync(join(folder, "refused.zip"))).toBe(false);
  await page.locator(".squiggly-error").first().waitFor();
  await editor().showAction('Move "model" under "metadata"');
  await page.keyboard.press("Escape");

  await editor().command("Skill Intake: Export for Upload…");
  await notices().getByRole("button", { name: "Export a Ported Copy" }).click();
  await page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();
  await textOf(notices()).toContain("It holds a ported copy");
  const zipped = unzipSync(readFileSync(join(folder, "refused.zip")));
  expect(strFromU8(zipped["refused/SKILL.md"])).toContain("metadata:\n  model:");
});

test("a failure in the Testing view shows its sentence", async () => {
  const { page } = editor();
  await editor().open("misspelt/SKILL.md");
  await page.locator(".testing-run-glyph").first().click();
  await textOf(page.locator(".test-error-content-widget")).toMatch(/^The Elicitation Widget takes no field "colour"/);
});

test("the Testing view lists what fails with no question read, and follows a renamed folder", async () => {
  const { page, folder } = editor();
  const row = (path) => page.locator(".test-explorer .monaco-list-row", { hasText: path });
  await editor().command("Testing: Focus on Test Explorer View");
  await row("new.one/unread").waitFor();
  renameSync(join(folder, "new.one"), join(folder, "new.two"));
  await row("new.two/unread").waitFor();
  await editor().command("Test: Run All Tests");
  await row("new.two/unread").locator(".codicon-testing-failed-icon").waitFor();
});

test("a rule's examples are not set in italics", async () => {
  await editor().command("Skill Intake: Explain a Rule…");
  await editor().pickIn("Which rule?", "unsupported-type");
  await editor().webview.locator("pre", { hasText: "single_select" }).waitFor();
  expect(await editor().webview.locator("pre .hljs-emphasis, em").count()).toBe(0);
});
