import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scriptedModelsFolder } from "../../scripts/editor/scripted-models.mjs";
import { example } from "../support/files";
import { answerAll, sharedWorkbench, textOf, textsOf } from "../support/ui";

const SKILL = "release-notes/SKILL.md";
const options = {
  files: {
    [SKILL]: example("release-notes"),
    "release-notes/style.md": "Be brief.",
    "release-notes/.env": "SECRET",
    "secret.md": "SECRET",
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
    await textOf(view.locator(".report .verdict")).toBe("The model asked what the skill says.");
    const { tools, messages } = requestsTo(editor()).at(-1);
    expect(tools.map(({ name }) => name)).toEqual(["ask_user_input_v0", "read_skill_file"]);
    expect(messages.map(({ role }) => role)).toEqual(["user", "user", "model", "tools", "user"]);

    await view.getByRole("button", { name: "line 14", exact: true }).click();
    await page.locator(".statusbar").getByText("Ln 14, Col 15").waitFor();
    await page.keyboard.press("ArrowRight");
    await page.keyboard.insertText("So: ");
    await view.getByText("The skill was edited").waitFor();
    await press(view, "Run again");
    await view.getByText("Same answers as before").waitFor();
    await textOf(view.locator(".report")).toMatch(/asked what the skill says.*So: Who will read/s);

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
      ["Drops", 1, ["All questions in it", "Dropped"]],
      ["Rewords", 1, ["Reworded"]],
      ["Invents", 1, ["Invented"]],
      ["Changes options", 1, ["Options changed"]],
      ["Splits the call", 2, ["Exactly one call", "All questions in it"]],
      ["Shows the payload", 1, ["Payload not shown"]],
      ["Asks in text", 0, ["Exactly one call", "All questions in it", "Asked as plain text"]],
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
