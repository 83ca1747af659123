import { rmSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import { expect, test } from "vitest";
import { example } from "../support/files";
import { block, fence, plain, TALL } from "../support/skills";
import { answerAll, chosenIn, named, openWithPreview, sharedWorkbench, textOf, textsOf } from "../support/ui";

const rows = (count) =>
  block(
    ...Array.from({ length: count }, (_, row) => ({ key: `"Row ${row}"`, question: `"What goes in row ${row}?"` })),
  );
const step = (heading, question) =>
  `## ${heading}\n${fence(`AskUserQuestion({ questions: [{ question: "${question}", header: "Step", options: [{ label: "Yes" }, { label: "No" }] }] })`)}\n`;
/** Four lines a step, the first on line 6. */
const steps = (name, ...each) => plain(each.join("")).replace("name: notes", `name: ${name}`);
const files = {
  "live/SKILL.md": named("live", TALL),
  "keys/SKILL.md": named("keys", `${TALL}\n\nUse answers["Length"] and answers["Tone"].`),
  "many/SKILL.md": named("many", rows(500)),
  "renames/SKILL.md": named("renames", `${TALL}\n\nIf answers["Tone"] == "Casual", relax.`),
  "twins/SKILL.md": steps("twins", step("Step", "Proceed?"), step("Step", "Proceed?"), step("End", "Tag it?")),
  "later/SKILL.md": steps("later", step("Build", "Clean first?"), step("Ship", "Tag it?")),
  "deploy-check/SKILL.md": example("deploy-check"),
  "notes/SKILL.md": plain("# Notes"),
  ".claude/skills/minutes/SKILL.md": plain("# Minutes").replace("name: notes", "name: minutes"),
  "empty/SKILL.md": named("empty", "QUESTIONS = []"),
};
const editor = sharedWorkbench({
  files,
  settings: {
    "editor.autoClosingBrackets": "never",
    "editor.autoClosingQuotes": "never",
    "[skill]": { "editor.wordWrap": "off", "editor.quickSuggestions": { other: "off", strings: "off" } },
  },
});
const cursorLine = () => textOf(editor().page.locator("#status\\.editor\\.selection"));

async function focusPreview(view) {
  await editor().page.keyboard.press("ControlOrMeta+2");
  await expect.poll(() => view.locator("body").evaluate(() => document.hasFocus())).toBe(true);
}

test("the title button opens the cards, and Submit shows what the skill receives", async () => {
  const { page } = editor();
  await editor().open("keys/SKILL.md");
  await page.locator(".editor-actions .codicon-checklist").click();
  const view = editor().webview;
  await textOf(view.locator(".said")).toBe("Let me gather a few details before we get started.");
  await view.getByRole("radio", { name: "Formal" }).check();
  expect([
    await view.getByRole("status").innerText(),
    await view.getByRole("button", { name: "Submit" }).isDisabled(),
  ]).toEqual(["1 of 2 answered", true]);
  await answerAll(view);
  const payload = "[Elicitation complete]\nTone: Formal | Length: Short";
  await textsOf(view.locator("pre")).toEqual([payload, 'answers = {\n  "Tone":   "Formal",\n  "Length": "Short"\n}']);
  await view.getByRole("button", { name: "Copy payload" }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(payload);
  await view.locator(".uses button").first().click();
  await cursorLine().toContain("Ln 21,");
  await page.keyboard.press("Home");
  await page.keyboard.type("Now: ");
  await textOf(view.locator(".uses .statement").first()).toContain("Now: Use");
});

test("typing updates the cards in place, keeps the answers and keeps the focus", async () => {
  const { keyboard } = editor().page;
  const view = await openWithPreview(editor(), "live/SKILL.md");
  for (const name of ["Casual", "Long"]) await view.getByRole("radio", { name }).check();
  const radio = await view.getByRole("radio", { name: "Casual" }).elementHandle();
  await editor().goTo(8, 20);
  await keyboard.type(" of voice");
  await textsOf(view.locator(".tag")).toEqual(["Tone of voice", "Length"]);
  await editor().goTo(12, 5);
  await keyboard.type(' { key: "New", question: "Half');
  await textsOf(view.locator(".faulty .problem")).toEqual([expect.stringContaining("not closed")]);
  await textsOf(view.locator(".question")).toEqual(["Which tone fits?", "Half", "How long should it be?"]);
  await keyboard.type('?", type: "single_select", options: ["A", "B"] },');
  await textOf(view.getByRole("status")).toBe("2 of 3 answered");
  await chosenIn(view).toEqual(["Casual", "Long"]);
  expect(await radio.evaluate((element) => element.isConnected)).toBe(true);
});

test("among 500 cards, the one under the cursor is in view, typing does not scroll, and a card jumps to its source", async () => {
  const view = await openWithPreview(editor(), "many/SKILL.md");
  const current = view.locator("[aria-current]");
  const top = () => current.evaluate((card) => Math.round(card.getBoundingClientRect().top));
  await editor().goTo(407, 15);
  await textOf(current.locator(".tag")).toBe("Row 400");
  const before = await top();
  expect(before).toBeLessThan(860);
  await editor().page.keyboard.type("x");
  await textOf(current.locator(".tag")).toBe("Row x400");
  expect(await top()).toBe(before);
  await view.getByRole("button", { name: "What goes in row 399?" }).click();
  await cursorLine().toContain("Ln 406,");
});

test("an answer follows F2 on its label and on its key", async () => {
  const { page } = editor();
  const view = await openWithPreview(editor(), "renames/SKILL.md");
  await view.getByRole("radio", { name: "Casual" }).check();
  for (const [line, column, name] of [
    [11, 29, "Relaxed"],
    [8, 18, "Voice"],
  ]) {
    await editor().goTo(line, column);
    await page.keyboard.press("F2");
    await page.locator(".rename-input:focus").fill(name);
    await page.keyboard.press("Enter");
    await textOf(view.locator(".card").first()).toContain(name);
    await chosenIn(view).toEqual(["Relaxed"]);
  }
});

test("an answer stays with its call through a deletion, a paste and a reload", async () => {
  const { page } = editor();
  const view = await openWithPreview(editor(), "twins/SKILL.md");
  const summaries = () => expect.poll(() => view.locator(".summary").allTextContents());
  const selectStep = async (line) => {
    await editor().goTo(line);
    for (let count = 0; count < 4; count++) await page.keyboard.press("Shift+ArrowDown");
  };
  await view.getByRole("radio", { name: "Yes" }).check();
  await editor().goTo(16, 5);
  await textOf(view.locator(".question")).toBe("Tag it?");
  await view.getByRole("radio", { name: "No" }).check();
  await selectStep(6);
  await page.keyboard.press("Delete");
  await view.getByRole("button", { name: "Tag it?" }).click();
  await summaries().toEqual(["Proceed?", "Tag it?"]);
  await editor().command("View: Focus First Editor Group");
  await page.keyboard.press("ControlOrMeta+z");
  await summaries().toHaveLength(3);
  await editor().goTo(12, 5);
  await summaries().toEqual(["Proceed?Yes", "Proceed?", "Tag it?No"]);

  await page.evaluate((text) => navigator.clipboard.writeText(text), step("End", "Wipe it?"));
  await selectStep(14);
  await page.keyboard.press("ControlOrMeta+v");
  await summaries().toContain("Wipe it?");
  await editor().goTo(8, 5);
  await chosenIn(view).toEqual(["Yes"]);
  await view.getByRole("button", { name: "Wipe it?" }).click();
  await textOf(view.locator(".question")).toBe("Wipe it?");
  await chosenIn(view).toEqual([]);

  await editor().command("File: Save All Files");
  await Promise.all([page.waitForEvent("load"), editor().command("Developer: Reload Window")]);
  await editor().ready();
  await page.locator(".codelens-decoration").first().waitFor();
  await summaries().toEqual(["Proceed?Yes", "Proceed?", "Wipe it?"]);
  await textOf(view.locator(".question")).toBe("Wipe it?");
});

test("it follows the active skill unless locked, and comes back after a reload", async () => {
  const view = await openWithPreview(editor(), "deploy-check/SKILL.md");
  await editor().open("keys/SKILL.md");
  await view.getByRole("radio", { name: "Long" }).check();
  await view.getByRole("button", { name: "Lock" }).click();
  await view.getByRole("button", { name: "Lock", pressed: true }).waitFor();
  await editor().command("View: Focus First Editor Group");
  await editor().open("empty/SKILL.md");
  await Promise.all([editor().page.waitForEvent("load"), editor().command("Developer: Reload Window")]);
  await editor().ready();
  await textOf(view.getByRole("heading", { level: 1 })).toBe("keys");
  await chosenIn(view).toEqual(["Long"]);
  await view.getByRole("button", { name: "Lock" }).click();
  await textOf(view.locator(".notice h2")).toBe("The list is empty");
});

test("it keeps its answers when the skill's folder is renamed", async () => {
  const { page } = editor();
  editor().write("moving/SKILL.md", named("moving", TALL));
  const view = await openWithPreview(editor(), "moving/SKILL.md");
  await view.getByRole("radio", { name: "Casual" }).check();
  await page.getByRole("treeitem", { name: "moving", exact: true }).click();
  await page.keyboard.press("F2");
  await page.locator(".explorer-folders-view input:focus").fill("moved");
  await page.keyboard.press("Enter");
  await textOf(view.getByRole("heading", { level: 1 })).toBe("moved");
  await chosenIn(view).toEqual(["Casual"]);
});

test("a card opens its closed file beside the preview, and a lock on a deleted file lets go", async () => {
  editor().write("doomed/SKILL.md", named("doomed", TALL));
  const view = await openWithPreview(editor(), "doomed/SKILL.md");
  await view.getByRole("button", { name: "Lock" }).click();
  const closeSkill = () => editor().page.getByRole("tab", { name: "SKILL.md" }).click({ button: "middle" });
  await closeSkill();
  await textsOf(editor().page.locator(".tabs-container .tab")).toEqual(["[Preview] doomed"]);
  await view.getByRole("button", { name: "How long should it be?" }).click();
  await cursorLine().toContain("Ln 13,");
  expect(await editor().page.locator(".editor-group-container").count()).toBe(2);
  await closeSkill();
  rmSync(join(editor().folder, "doomed"), { recursive: true });
  await textOf(view.locator(".notice h2")).toBe("No skill is open");
  await editor().command("View: New Editor Group to the Left");
  await editor().open("keys/SKILL.md");
  await textOf(view.getByRole("heading", { level: 1 })).toBe("keys");
});

test("Test This Skill keeps to the call that is open in the preview, while the file is edited and when run again", async () => {
  const { keyboard } = editor().page;
  const view = await openWithPreview(editor(), "later/SKILL.md");
  await view.getByRole("button", { name: "Tag it?" }).click();
  await textOf(view.locator(".question")).toBe("Tag it?");
  await focusPreview(view);
  await editor().command("Skill Intake: Test This Skill");
  await view.getByRole("heading", { name: "Skill Test: later" }).waitFor();
  await editor().goTo(5);
  await keyboard.type("\nRead the log.\n\nThen wait.\n\n");
  await answerAll(view);
  await textOf(view.locator(".verdict")).toBe("Skill test PASSED.");

  await editor().goTo(17, 50);
  await keyboard.type(" now");
  await view.getByRole("button", { name: "Run again" }).click();
  await textOf(view.locator(".question")).toBe("Tag it now?");
});

test("it shows the questions of a closed side file, and follows that file on disk", async () => {
  editor().write("sided/SKILL.md", steps("sided", "Read steps.md."));
  editor().write("sided/steps.md", step("Step", "Proceed?"));
  const view = await openWithPreview(editor(), "sided/SKILL.md");
  await textsOf(view.locator(".question")).toEqual(["Proceed?"]);
  editor().write("sided/steps.md", step("Step", "Go on?"));
  await textsOf(view.locator(".question")).toEqual(["Go on?"]);
});

test("with no skill it says so, and with no questions it offers a block", async () => {
  await editor().command("Skill Intake: Open Preview to the Side");
  const view = editor().webview;
  await textOf(view.locator(".notice h2")).toBe("No skill is open");
  await editor().command("View: Close All Editor Groups");
  await openWithPreview(editor(), "notes/SKILL.md");
  await view.getByRole("button", { name: "Insert a block" }).click();
  await textsOf(view.locator(".tag")).toEqual(["Output format"]);
});

test("under .claude/skills, a skill with no questions is offered a call to that host's tool", async () => {
  const view = await openWithPreview(editor(), ".claude/skills/minutes/SKILL.md");
  await textOf(view.locator(".notice p")).toContain("AskUserQuestion");
  await view.getByRole("button", { name: "Insert a call" }).click();
  await textsOf(view.locator(".tag")).toEqual(["Format", "Depth"]);
});

test("in the editor's own frame at 300 px, Other takes the words typed next, and axe finds nothing", async () => {
  const view = await openWithPreview(editor(), "deploy-check/SKILL.md");
  await editor().resizeSide(300);
  await view.getByRole("radio", { name: "Other" }).click();
  await editor().page.keyboard.type("My laptop");
  await view.getByRole("checkbox", { name: "Smoke tests" }).check();
  const body = view.locator("body");
  await (await (await body.elementHandle()).ownerFrame()).evaluate(axe.source);
  const { violations } = await body.evaluate(() => globalThis.axe.run(document));
  expect(violations.flatMap(({ nodes }) => nodes.map(({ html, failureSummary }) => html + failureSummary))).toEqual([]);
  const fits = await body.evaluate(() => innerWidth <= 305 && document.documentElement.scrollWidth <= innerWidth);
  expect(fits).toBe(true);
  await view.getByRole("button", { name: "Submit" }).click();
  await textOf(view.locator("pre")).toMatch(/My laptop.*Smoke tests/s);
});
