import { join } from "node:path";
import { afterAll, afterEach, beforeEach, expect } from "vitest";
import { Workbench } from "../../scripts/editor/workbench.mjs";
import { ROOT } from "./files";
import { wired } from "./skills";

/** The text of a widget skill in the folder `name`. */
export const named = (name, body) => wired(body).replace("name: notes", `name: ${name}`);

/** One workbench for a whole test file, since it is slow to start. Returns a function that gives it. */
export function sharedWorkbench(options) {
  let workbench;
  beforeEach(async () => {
    workbench ??= await Workbench.start(options);
  });
  afterEach(async ({ task }) => {
    const used = workbench;
    // After a failure its files and dialogs are in an unknown state, so the next test gets a new one.
    workbench = undefined;
    try {
      if (task.result.state === "fail")
        await used?.page.screenshot({ path: join(ROOT, "test-results", `${task.name.replace(/\W+/g, "-")}.png`) });
      else {
        await used.reset();
        workbench = used;
      }
    } finally {
      if (!workbench) await used?.stop();
    }
  });
  afterAll(() => workbench?.stop());
  return () => workbench;
}

export const textsOf = (locator) => expect.poll(() => locator.allInnerTexts());
export const textOf = (locator) => expect.poll(async () => (await locator.allInnerTexts()).join("\n"));

export async function answerAll(view) {
  await view.getByRole("radiogroup").first().waitFor();
  for (const group of await view.getByRole("radiogroup").all()) await group.getByRole("radio").first().check();
  await view.getByRole("button", { name: "Submit" }).click();
}

export async function openWithPreview(workbench, path) {
  await workbench.open(path);
  await workbench.command("Skill Intake: Open Preview to the Side");
  await workbench.webview.getByRole("heading", { level: 1, name: path.split("/").at(-2) }).waitFor();
  return workbench.webview;
}

/** Exports the skill in focus under the name that the dialog suggests. */
export async function exportAs(workbench, name) {
  await workbench.command("Skill Intake: Export for Upload…");
  const dialog = workbench.page.locator(".quick-input-widget");
  await expect.poll(() => dialog.locator(".quick-input-box input").inputValue()).toContain(name);
  await dialog.getByRole("button", { name: "OK" }).click();
}

export const chosenIn = (view) => textsOf(view.locator("label:has(:checked)"));
