import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, plain, TALL } from "../support/skills";
import { answerAll, named, sharedWorkbench, textOf, textsOf } from "../support/ui";

const files = {
  "tabbed/SKILL.md": named("tabbed", TALL),
  "beside/SKILL.md": plain(call('question: "Go?", header: "Go", options: ["Yes", "No"]')).replace("notes", "beside"),
  "misspelt/SKILL.md": named("misspelt", TALL.replace('key:      "Tone",', 'key: "Tone", colour: "red",')),
  "skills/taken/SKILL.md": "Mine.",
};
const editor = sharedWorkbench({ files });
const onDisk = (path) => readFileSync(join(editor().folder, path), "utf8");
const notices = () => editor().page.locator(".notifications-toasts");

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
  await convertTo("Codex");
  await page.locator('.monaco-editor.focused[data-uri^="untitled"]').waitFor();
  await editor().command("Skill Intake: Convert Questions for Another Host…");
  await textsOf(editor().choices).toEqual(["beside/SKILL.md"]);
  await page.keyboard.press("Escape");
  await editor().command("View: Revert and Close Editor");
  expect(await editor().editorText()).toContain("AskUserQuestion");
});

test("a failure in the Testing view shows its sentence", async () => {
  const { page } = editor();
  await editor().open("misspelt/SKILL.md");
  await page.locator(".testing-run-glyph").first().click();
  await textOf(page.locator(".test-error-content-widget")).toMatch(/"colour"/);
});

test("a rule's examples are not set in italics", async () => {
  await editor().command("Skill Intake: Explain a Rule…");
  await editor().pick("unsupported-type", editor().choices.filter({ hasText: "unsupported-type" }));
  await editor().webview.locator("pre", { hasText: "single_select" }).waitFor();
  expect(await editor().webview.locator("pre .hljs-emphasis, em").count()).toBe(0);
});
