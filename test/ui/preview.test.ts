import { rmSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import { expect, test } from "vitest";
import { example } from "../support/files";
import { block, fence, plain, SECOND, TALL } from "../support/skills";
import { answerAll, chosenIn, named, openWithPreview, sharedWorkbench, textOf, textsOf } from "../support/ui";

const MARKUP = "<img src=x onerror=alert(1)>";
const rows = (count) =>
  block(
    ...Array.from({ length: count }, (_, row) => ({ key: `"Row ${row}"`, question: `"What goes in row ${row}?"` })),
  );
const RANKING = 'ask_user_input_v0([{ question: "Rank these.", type: "rank_priorities", options: ["Speed", "Cost"] }])';
const files = {
  "live/SKILL.md": named("live", TALL),
  "keys/SKILL.md": named("keys", `${TALL}\n\nUse answers["Length"] and answers["Tone"].`),
  "many/SKILL.md": named("many", rows(500)),
  "markup/SKILL.md": named(
    "markup",
    block({ key: `"${MARKUP}"`, question: `"${MARKUP}?"`, options: `["${MARKUP}", "B"]` }),
  ),
  "awkward/SKILL.md": named(
    "awkward",
    block(
      { options: `["${"Unbreakable".repeat(9)}", "B"]` },
      { ...SECOND, question: '"ما هو الطول المناسب؟"', options: '["قصير", "طويل"]', type: '"x"' },
    ),
  ),
  "deploy-check/SKILL.md": `${example("deploy-check")}\n${fence(RANKING)}\n`,
  "notes/SKILL.md": plain("# Notes"),
  "empty/SKILL.md": named("empty", "QUESTIONS = []"),
};
const editor = sharedWorkbench({
  files,
  settings: {
    "editor.autoClosingBrackets": "never",
    "editor.autoClosingQuotes": "never",
    "[skill]": { "editor.quickSuggestions": { other: "off", strings: "off" } },
  },
});
const cursorLine = () => textOf(editor().page.locator("#status\\.editor\\.selection"));

async function focusPreview(view) {
  await editor().page.keyboard.press("Control+2");
  await expect.poll(() => view.locator("body").evaluate(() => document.hasFocus())).toBe(true);
}

test("the title button opens the cards, and Submit shows what the skill receives", async () => {
  const { page } = editor();
  await editor().open("keys/SKILL.md");
  await page.locator(".editor-actions .codicon-checklist").click();
  const view = editor().webview;
  await textOf(view.locator(".opening")).toBe("Let me gather a few details before we get started.");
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
  await textOf(view.locator(".uses code").first()).toContain("Now: Use");
  await view.getByRole("button", { name: "Start over" }).click();
  await chosenIn(view).toEqual([]);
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
  await view.getByRole("heading", { name: "What goes in row 399?" }).click();
  await cursorLine().toContain("Ln 406,");
});

test("it can be filled in with the keyboard alone", async () => {
  const { keyboard } = editor().page;
  const view = await openWithPreview(editor(), "keys/SKILL.md");
  await focusPreview(view);
  for (const key of ["Tab", "Tab", "Tab", "ArrowDown", "Tab", "Tab", "Space", "Tab", "Tab", "Enter"])
    await keyboard.press(key);
  await textOf(view.locator(".result:focus")).toContain("Tone: Casual | Length: Short");
});

test("it follows the active skill unless locked, and comes back after a reload", async () => {
  const view = await openWithPreview(editor(), "markup/SKILL.md");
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
  await view.getByRole("heading", { name: "How long should it be?" }).click();
  await cursorLine().toContain("Ln 13,");
  expect(await editor().page.locator(".editor-group-container").count()).toBe(2);
  await closeSkill();
  rmSync(join(editor().folder, "doomed"), { recursive: true });
  await textOf(view.locator(".notice h2")).toBe("No skill is open");
  await editor().command("View: New Editor Group to the Left");
  await editor().open("keys/SKILL.md");
  await textOf(view.getByRole("heading", { level: 1 })).toBe("keys");
});

test("markup in a skill is shown as its characters", async () => {
  const view = await openWithPreview(editor(), "markup/SKILL.md");
  await answerAll(view);
  await textOf(view.locator("pre").first()).toContain(`${MARKUP}: ${MARKUP}`);
  await chosenIn(view).toEqual([MARKUP]);
  expect(await view.locator("img").count()).toBe(0);
});

test("a call is drawn as its host asks it, and the cursor picks the call", async () => {
  const view = await openWithPreview(editor(), "deploy-check/SKILL.md");
  await view.getByRole("radio", { name: "Other" }).check();
  await view.getByRole("textbox").fill("My laptop");
  for (const name of ["Unit tests About a minute", "Smoke tests"]) await view.getByRole("checkbox", { name }).check();
  await view.getByRole("button", { name: "Submit" }).click();
  await textOf(view.locator("pre")).toMatch(/"Where should this build go\?": "My laptop".*"Unit tests, Smoke tests"/s);
  await editor().goTo(36, 30);
  await view.getByRole("button", { name: "Move Cost up" }).click();
  await view.getByRole("button", { name: "Submit" }).click();
  await textOf(view.locator("pre")).toBe("Q: Rank these.\nA: Cost, Speed");
});

test("Test This Skill, run from the preview, tests the call that is picked there", async () => {
  const view = await openWithPreview(editor(), "deploy-check/SKILL.md");
  await view.getByRole("combobox").selectOption({ index: 1 });
  await view.getByRole("button", { name: "Move Cost up" }).waitFor();
  await focusPreview(view);
  await editor().command("Skill Intake: Test This Skill");
  await view.getByRole("heading", { name: "Skill Test: deploy-check" }).waitFor();
  await textsOf(view.locator(".question")).toEqual(["Rank these."]);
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

test.each([
  ["Dark Modern", "vscode-dark"],
  ["Light Modern", "vscode-light"],
  ["Dark High Contrast", "vscode-high-contrast"],
  ["Light High Contrast", "vscode-high-contrast-light"],
])("in %s at 300 px, nothing overflows and axe finds nothing", async (theme, kind) => {
  await editor().setTheme(theme);
  const view = await openWithPreview(editor(), "awkward/SKILL.md");
  await view.locator(`body[data-vscode-theme-kind="${kind}"]`).waitFor();
  await editor().resizeSide(300);
  const body = view.locator("body");
  await (await (await body.elementHandle()).ownerFrame()).evaluate(axe.source);
  const audit = async () => {
    const { violations } = await body.evaluate(() => globalThis.axe.run(document));
    expect(
      violations.map(({ id, nodes }) => [id, nodes.map(({ html, failureSummary }) => html + failureSummary)]),
    ).toEqual([]);
    expect(await body.evaluate(() => [innerWidth <= 305, document.documentElement.scrollWidth <= innerWidth])).toEqual([
      true,
      true,
    ]);
  };
  await answerAll(view);
  await view.locator("pre").first().waitFor();
  await audit();
  for (const [name, shown] of [
    ["deploy-check", "select"],
    ["empty", ".notice"],
  ]) {
    await editor().command("View: Focus First Editor Group");
    await editor().open(`${name}/SKILL.md`);
    await view.locator(shown).waitFor();
    await audit();
  }
});
