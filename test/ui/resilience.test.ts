import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { OLDEST } from "../../scripts/editor/install.mjs";
import { commitAll } from "../support/files";
import { block, TALL } from "../support/skills";
import {
  answerAll,
  chosenIn,
  named,
  openWithPreview,
  ownWorkbench,
  sharedWorkbench,
  textOf,
  textsOf,
} from "../support/ui";

const faulty = (name) => named(name, TALL.replace("single_select", "single-select"));

describe("in a repository", () => {
  const editor = sharedWorkbench({
    files: { "crash/SKILL.md": named("crash", TALL), "diffed/SKILL.md": faulty("diffed") },
    prepare(cwd) {
      commitAll(cwd);
      writeFileSync(join(cwd, "diffed/SKILL.md"), faulty("diffed").replace("fits?", "suits?"));
    },
  });

  /** The language server that this test's editor started, known by its temporary folder. */
  function serverPid() {
    const lines = execFileSync("ps", ["-axww", "-o", "pid=,args="], { encoding: "utf8" }).split("\n");
    const line = lines.find((each) => each.includes(editor().home) && each.includes("dist/server.js"));
    return line && Number.parseInt(line, 10);
  }

  test("a git diff shows each finding once", async () => {
    const { page } = editor();
    await editor().open("diffed/SKILL.md");
    // Unlike the palette's command, this button shows only once git has seen the change.
    await page.locator(".editor-actions .codicon-compare-changes").click();
    await page.locator(".monaco-diff-editor .modified .squiggly-error").waitFor();
    await editor().command("Problems: Focus on Problems View");
    await textsOf(editor().problems).toEqual([expect.stringContaining("single-select")]);
    expect(await page.locator(".monaco-diff-editor .original .squiggly-error").count()).toBe(0);
  });

  test("the workspace check can be cancelled", async () => {
    const notices = editor().page.locator(".notifications-toasts");
    await openWithPreview(editor(), "crash/SKILL.md");
    // A paused server cannot finish before the click.
    const pid = serverPid();
    process.kill(pid, "SIGSTOP");
    try {
      await editor().command("Skill Intake: Check All Skills in the Workspace");
      await notices.getByRole("button", { name: "Cancel" }).click();
      await notices.getByText("Checking skills").first().waitFor({ state: "detached" });
    } finally {
      process.kill(pid, "SIGCONT");
    }
    await textOf(notices).toContain("Cancelled after 0 files");
  });

  test("a killed server comes back with the preview, and one that keeps dying can be restarted", async () => {
    const view = await openWithPreview(editor(), "crash/SKILL.md");
    await view.getByRole("radio", { name: "Casual" }).check();
    let key = await view.locator(".tag").first().innerText();
    async function killAndType() {
      const pid = serverPid();
      process.kill(pid, "SIGKILL");
      await editor().goTo(8, 20);
      await editor().page.keyboard.type("s");
      key += "s";
      await textOf(view.locator(".tag").first()).toBe(key);
      expect(serverPid()).not.toBe(pid);
    }

    // The language client gives up at the fifth crash in three minutes.
    for (let crashes = 1; crashes < 5; crashes++) await killAndType();
    process.kill(serverPid(), "SIGKILL");
    await view.getByRole("button", { name: "Restart" }).waitFor();
    await editor().command("Notifications: Clear All Notifications");
    await view.getByRole("button", { name: "Restart" }).click();
    await chosenIn(view).toEqual(["Casual"]);
    // A restart by hand starts that count afresh.
    await killAndType();
    await answerAll(view);
    await textOf(view.locator("pre").first()).toContain(`${key}: Formal`);
  });
});

describe("in Restricted Mode, with two roots", () => {
  const long = (name) => named(name, block({ options: '["A", "One two three four five"]' }));
  const editor = ownWorkbench({
    isRestricted: true,
    settings: { "security.workspace.trust.startupPrompt": "never" },
    files: {
      "one/first/SKILL.md": long("first"),
      "two/second/SKILL.md": long("second"),
      "two/third/SKILL.md": faulty("third"),
      "two/.vscode/settings.json": '{ "skillIntake.rules": { "long-option": "off" } }',
      "both.code-workspace": '{ "folders": [{ "path": "one" }, { "path": "two" }] }',
    },
    prepare: (folder) => join(folder, "both.code-workspace"),
  });

  test("every root is checked with its own settings, and the preview works", async () => {
    await editor().page.locator(".statusbar").getByText("Restricted Mode").waitFor();
    await editor().command("Skill Intake: Check All Skills in the Workspace");
    await textsOf(editor().problems).toEqual([
      expect.stringContaining("single-select"),
      expect.stringContaining("5 words"),
    ]);
    rmSync(join(editor().folder, "two/third"), { recursive: true });
    const view = await openWithPreview(editor(), "one/first/SKILL.md");
    await textOf(view.locator(".problem")).toContain("5 words");
    await textsOf(editor().problems).toEqual([expect.stringContaining("5 words")]);
  });

  test("a rehearsal is off, and offers the way to trust the folder", async () => {
    await editor().open("one/first/SKILL.md");
    await editor().command("Skill Intake: Rehearse This Skill");
    const view = editor().webview;
    await view.getByRole("heading", { name: "Off in Restricted Mode" }).waitFor();
    expect(await view.getByRole("textbox").count()).toBe(0);
    await view.getByRole("button", { name: "Manage Workspace Trust" }).click();
    await editor().page.locator(".workspace-trust-editor").waitFor();
  });
});

describe(`on code-server ${OLDEST}, where SKILL.md is plain Markdown`, () => {
  const editor = ownWorkbench({ release: OLDEST, files: { "old/SKILL.md": faulty("old") } });

  test("the VSIX underlines, previews and passes its self-test", async () => {
    const view = await openWithPreview(editor(), "old/SKILL.md");
    await editor().page.locator(".squiggly-error").waitFor();
    await answerAll(view);
    await textOf(view.locator("pre").first()).toContain("Tone: Formal | Length: Short");
    await editor().reset();
    await editor().command("Skill Intake: Run Self-Test");
    await answerAll(editor().webview);
    await textOf(editor().webview.locator(".verdict")).toBe("Self-test PASSED.");
  });
});
