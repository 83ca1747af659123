import { join } from "node:path";
import { afterAll, afterEach, beforeEach, expect, test } from "vitest";
import { installScriptedModels } from "../../scripts/editor/scripted-models.mjs";
import { Workbench } from "../../scripts/editor/workbench.mjs";
import { ROOT } from "./files";
import { wired } from "./skills";

/** The text of a widget skill in the folder `name`. */
export const named = (name, body) => wired(body).replace("name: notes", `name: ${name}`);

function start({ prepare, ...options }) {
  return Workbench.start({
    ...options,
    prepare(folder) {
      installScriptedModels(folder);
      return prepare?.(folder);
    },
  });
}

/** Gives each test the workbench that `slot` holds, set up with `options`. Returns a function that gives it. */
function workbenchIn(slot, options) {
  beforeEach(async () => {
    if (!slot.workbench) slot.workbench = await start(options);
    else if (slot.options !== options) await slot.workbench.reopen(options);
    slot.options = options;
  });
  afterEach(async ({ task }) => {
    const used = slot.workbench;
    // After a failure its files and dialogs are in an unknown state, so the next test gets a new one.
    slot.workbench = undefined;
    try {
      if (task.result.state === "fail")
        await used?.page.screenshot({ path: join(ROOT, "test-results", `${task.name.replace(/\W+/g, "-")}.png`) });
      else {
        await used.reset();
        slot.workbench = used;
      }
    } finally {
      if (!slot.workbench) await used?.stop();
    }
  });
  return () => slot.workbench;
}

// The test files of this project run in one worker, and share its modules.
const SHARED = {};
// biome-ignore lint/correctness/noEmptyPattern: Vitest reads the fixtures that one needs from this pattern.
const untilWorkerEnds = test.extend("stopsWorkbench", { scope: "worker", auto: true }, ({}, { onCleanup }) =>
  onCleanup(() => SHARED.workbench?.stop()),
);

/** The one editor that all test files share, since it is slow to start. It opens a new folder with these `files`. */
export function sharedWorkbench({ files, settings, prepare }) {
  untilWorkerEnds.beforeAll(() => {});
  return workbenchIn(SHARED, { files, settings, prepare });
}

/** An editor for these tests alone, for what only a start can set: a release, an extension host, trust or several roots. */
export function ownWorkbench(options) {
  const slot = {};
  afterAll(() => slot.workbench?.stop());
  return workbenchIn(slot, options);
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
