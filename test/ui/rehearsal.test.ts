import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scriptedModelsFolder } from "../../scripts/editor/scripted-models.mjs";
import { example } from "../support/files";
import { SIGNATURE } from "../support/models/scripts";
import { answerAll, sharedWorkbench, textOf, textsOf } from "../support/ui";

const SKILL = "release-notes/SKILL.md";
const options = {
  files: {
    [SKILL]: example("release-notes"),
    "release-notes/style.md": "Be brief.",
    "release-notes/.env": "SECRET",
    "secret.md": "SECRET",
    "branch-cleanup/SKILL.md": example("branch-cleanup"),
    "edited/SKILL.md": example("release-notes").replace("name: release-notes", "name: edited"),
  },
};

/** All that the scripted models have been sent. */
function requestsTo({ folder }) {
  const log = join(scriptedModelsFolder(folder), "requests.jsonl");
  return existsSync(log) ? readFileSync(log, "utf8").split("\n").filter(Boolean).map(JSON.parse) : [];
}

async function openRehearsal(workbench, path = SKILL) {
  await workbench.open(path);
  await workbench.command("Skill Intake: Rehearse This Skill");
  await workbench.webview.getByRole("heading", { level: 1, name: "Rehearsal" }).waitFor();
  return workbench.webview;
}

const press = (view, name) => view.getByRole("button", { name, exact: true }).click();
const faultsIn = (view) => textsOf(view.locator(".lines > li:has(> .warning) strong"));
const alertIn = (view) => textOf(view.getByRole("alert").last());

/** Starts a run with no earlier answers, in a panel that is new or has had one. */
async function start(view, model, target = "claude.ai") {
  const isNew = (await view.locator(".dock").count()) === 0;
  if (!isNew) await press(view, "Change setup");
  await view.getByLabel("Model").selectOption(`scripted/${model}`);
  await view.getByLabel("Target").selectOption({ label: target });
  await view.getByRole("heading", { name: `What goes to ${model} (scripted)` }).waitFor();
  if (!isNew) await view.getByLabel("Give the same answers").uncheck();
  await view.getByLabel("Opening message").fill(`Notes, please, ${model}.`);
  await press(view, "Start");
  await view.locator(".bubble", { hasText: model }).waitFor();
}

describe("with scripted models", () => {
  const editor = sharedWorkbench(options);

  test("one that obeys: nothing is sent before the start, and an unsaved edit is run with the same answers", async () => {
    const { page } = editor();
    const before = requestsTo(editor()).length;
    const view = await openRehearsal(editor(), "edited/SKILL.md");
    await view.getByRole("heading", { name: /What goes to .*scripted/ }).waitFor();
    await view.locator("textarea:focus").waitFor();
    expect(requestsTo(editor())).toHaveLength(before);

    await start(view, "Obeys");
    await textOf(view.locator(".said")).toBe("Let me gather a few details before we get started.");
    await answerAll(view);
    await textOf(view.locator(".report .verdict")).toBe("3 of 3 questions were asked with the tool.");
    const { tools, messages } = requestsTo(editor()).at(-1);
    expect(tools.map(({ name }) => name)).toEqual([
      "ask_user_input_v0",
      "bash_tool",
      "view",
      "create_file",
      "str_replace",
    ]);
    expect(messages.map(({ role }) => role)).toEqual(["user", "user", "model", "tools", "user"]);
    expect(messages[2].parts[0]).toEqual(SIGNATURE);

    await view.getByRole("button", { name: "line 14", exact: true }).last().click();
    await page.locator(".statusbar").getByText("Ln 14, Col 15").waitFor();
    await editor().goTo(7);
    await page.keyboard.insertText("Be brief.\n");
    await view.getByText("The skill was edited").waitFor();
    await view.getByRole("button", { name: "line 15", exact: true }).last().waitFor();
    await press(view, "Run again");
    await view.getByText("Same answers as before").waitFor();
    await textOf(view.locator(".report")).toContain("3 of 3 questions");
    expect(requestsTo(editor()).at(-1).messages[0].text).toContain("Be brief.");

    await view.getByLabel("Reply", { exact: true }).fill("Thanks");
    await page.keyboard.press("Enter");
    await expect.poll(() => requestsTo(editor()).at(-1).messages.at(-1).text).toBe("Thanks");
    await press(view, "Copy transcript");
    await expect
      .poll(() => page.evaluate(() => navigator.clipboard.readText()))
      .toMatch(/^Rehearsal of edited.*A: End users/s);
  });

  test("each that strays from the skill gets its line in the report", async () => {
    const view = await openRehearsal(editor());
    for (const [model, forms, faults, target] of [
      ["Drops", 1, ["All questions in it", "Not asked with the tool"]],
      ["Rewords", 1, ["Reworded"]],
      ["Invents", 1, ["All questions in it"]],
      ["Splits the call", 2, ["Exactly one call", "All questions in it"]],
      ["Shows the payload", 1, ["Payload not shown"]],
      ["Pauses", 1, ["No pause"]],
      ["Is rejected", 1, ["Exactly one call", "Call rejected"], "Claude Code"],
    ]) {
      await start(view, model, target);
      for (let form = 0; form < forms; form++) {
        await answerAll(view);
        await view.locator(".answers").nth(form).waitFor();
      }
      await faultsIn(view).toEqual(faults);
    }
    await view.getByText("Claude Code would reject this call.").waitFor();
    expect(requestsTo(editor()).at(-2).messages.at(-1).results[0].text).toMatch(/^Error: .*2 to 4 options/);
  });

  test("one that reaches for other files gets none, and one that writes markup shows as text", async () => {
    const view = await openRehearsal(editor());
    await textsOf(view.getByRole("list", { name: "Never" })).toEqual([".env (may hold secrets)"]);
    await start(view, "Reads files");
    await view.locator(".report").waitFor();
    expect(requestsTo(editor()).at(-1).messages.at(-1).results[0].text).toBe("Be brief.");
    expect(JSON.stringify(requestsTo(editor()))).not.toContain("SECRET");

    await start(view, "Writes markup");
    await answerAll(view);
    await textOf(view.locator(".report")).toContain("<img src=x");
    expect(await view.locator("img, a").count()).toBe(0);
  });

  test("each way of being cut short has its state, and keeps the transcript", async () => {
    const view = await openRehearsal(editor());
    await start(view, "Hangs");
    await view.getByText("Let me think").waitFor();
    await press(view, "Stop");
    await alertIn(view).toContain("Stopped.");

    await start(view, "Takes little");
    await alertIn(view).toContain("too long for this model");

    await start(view, "Loops");
    await alertIn(view).toContain("Stopped after 20 turns.");

    await start(view, "Fails in mid-stream");
    await view.getByText("Let me gather a few").waitFor();
    await editor().command("Break the Scripted Stream");
    await alertIn(view).toMatch(/The response failed.*The connection was reset/s);
    await textOf(view.locator(".assistant .said")).toBe("Let me gather a few");
    await press(view, "Try again");
    await view.getByRole("radio", { name: "Developers" }).waitFor();

    await start(view, "Runs out of quota");
    await answerAll(view);
    await alertIn(view).toMatch(/quota.*this month's requests/s);

    await editor().command("Toggle Scripted Models");
    await press(view, "Run again");
    await view.getByText("No language model is available.").waitFor();
    await textsOf(view.locator(".bubble dd")).toEqual(["End users", "Patch", "Plain"]);
    await editor().command("Toggle Scripted Models");
    await press(view, "Look again");
    await view.getByRole("heading", { name: /What goes to .*scripted/ }).waitFor();
  });

  test("a run is kept across a reload, saved as a scenario, and run from the Testing view", async () => {
    const { page, folder } = editor();
    const view = await openRehearsal(editor(), "branch-cleanup/SKILL.md");
    await start(view, "Waits", "Claude Code");
    await view.getByLabel("What the command prints").fill("old-1");
    await press(view, "Print");
    await answerAll(view);
    await press(view, "Nothing");
    await view.locator(".report").waitFor();

    await Promise.all([page.waitForEvent("load"), editor().command("Developer: Reload Window")]);
    await editor().ready();
    await alertIn(editor().webview).toContain("The window was reloaded.");
    await textOf(view.locator(".report")).toContain('The model then ran "git branch -D old-1".');
    await press(view, "Save as Scenario");
    await page.getByPlaceholder("deletes only after a yes").fill("waits");
    await page.keyboard.press("Enter");
    await page.locator(".tab.active:not(.dirty)", { hasText: "intake.yaml" }).waitFor();
    expect(readFileSync(join(folder, "branch-cleanup/evals/intake.yaml"), "utf8")).toContain("before: git branch -D*");

    const glyph = page.locator('.monaco-editor[data-uri$="intake.yaml"] .testing-run-glyph');
    const dialog = page.locator(".monaco-dialog-box");
    for (const [model, state] of [
      ["Waits", "passed"],
      ["Acts first", "failed"],
    ]) {
      const before = requestsTo(editor()).length;
      await glyph.click();
      await editor().pickIn("Which model?", model);
      await textOf(dialog).toContain("branch-cleanup, as Claude Code: its scenarios, SKILL.md.");
      expect(requestsTo(editor())).toHaveLength(before);
      await dialog.getByRole("button", { name: "Send" }).click();
      await glyph.and(page.locator(`.codicon-testing-${state}-icon`)).waitFor();
    }
    await textOf(page.locator(".test-error-content-widget")).toMatch(/^waits: The model ran "git branch -D old-1"/);

    const before = requestsTo(editor()).length;
    await editor().command("Testing: Focus on Test Explorer View");
    await editor().command("Test: Run All Tests");
    await page
      .locator(".test-explorer .monaco-list-row", { hasText: SKILL })
      .locator(".codicon-testing-passed-icon")
      .waitFor();
    expect([requestsTo(editor()).length, await page.getByPlaceholder("Which model?").isVisible()]).toEqual([
      before,
      false,
    ]);
  });

  test("one that needs consent is sent nothing without it", async () => {
    const view = await openRehearsal(editor());
    const dialog = editor().page.locator(".monaco-dialog-box");
    await start(view, "Needs consent");
    await dialog.getByRole("button", { name: "Cancel" }).click();
    await alertIn(view).toContain("may not use this model");
    expect(requestsTo(editor()).filter(({ model }) => model === "Needs consent")).toEqual([]);
    await press(view, "Try again");
    await dialog.getByRole("button", { name: "Allow" }).click();
    await view.getByRole("radio", { name: "Developers" }).waitFor();
  });
});
