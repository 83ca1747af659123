import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { launchBrowser } from "./browser.mjs";
import { startCodeServer, writeSettings, writeUserFile } from "./code-server.mjs";

const PATIENCE_MS = 60_000;

const STEADY_EDITOR = {
  "editor.minimap.enabled": false,
  "editor.stickyScroll.enabled": false,
  "files.autoSave": "off",
  "git.openRepositoryInParentFolders": "never",
  "workbench.editor.enablePreview": false,
  "workbench.reduceMotion": "on",
};

/** One key for all that `reset` does, since each trip through the palette takes a second. */
const RESET_BINDING = {
  key: "shift+alt+f6",
  command: "runCommands",
  args: {
    commands: [
      "workbench.action.files.saveFiles",
      "workbench.action.closePanel",
      "workbench.explorer.fileView.focus",
      "notifications.clearAll",
      "workbench.action.closeAllGroups",
    ],
  },
};

/** A real VS Code in a real browser, with the packaged extension, driven as a person would. */
export class Workbench {
  /** `files` maps paths in the workspace to their text. `prepare` may add to it, and return a workspace file. */
  static async start({
    files,
    open,
    prepare,
    release,
    settings,
    isRestricted = false,
    payload,
    viewport = { width: 1400, height: 860 },
  }) {
    const workbench = new Workbench();
    const home = realpathSync(mkdtempSync(join(tmpdir(), "skill-intake-")));
    workbench.home = home;
    try {
      const place = workbench.fillNewFolder(files, prepare);
      writeUserFile(home, "keybindings.json", [RESET_BINDING]);
      const flags = isRestricted ? [] : ["--disable-workspace-trust"];
      workbench.server = await startCodeServer({
        home,
        release,
        flags,
        installsVsix: !payload,
        settings: { ...STEADY_EDITOR, ...settings },
      });
      workbench.browser = await launchBrowser();
      const context = await workbench.browser.newContext({
        viewport,
        permissions: ["clipboard-read", "clipboard-write"],
      });
      workbench.page = await context.newPage();
      workbench.page.setDefaultTimeout(PATIENCE_MS);
      await workbench.page.goto(workbench.server.url(place, payload));
      await workbench.ready();
      if (open) await workbench.open(open);
      return workbench;
    } catch (error) {
      await workbench.stop();
      throw error;
    }
  }

  /** Opens another folder, with other settings and a new extension host. That is quicker than a start. */
  async reopen({ files, prepare, settings }) {
    const place = this.fillNewFolder(files, prepare);
    writeSettings(this.home, { ...STEADY_EDITOR, ...settings });
    await this.page.goto(this.server.url(place));
    await this.ready();
  }

  /** The editor remembers a workspace by its path, so each gets a new one. Returns what to open. */
  fillNewFolder(files = {}, prepare = undefined) {
    this.folder = join(mkdtempSync(join(this.home, "w")), "skills");
    mkdirSync(this.folder);
    for (const [path, text] of Object.entries(files)) this.write(path, text);
    return prepare?.(this.folder) ?? this.folder;
  }

  async stop() {
    await this.browser?.close();
    await this.server?.stop();
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  async ready() {
    await this.page.locator(".monaco-workbench .statusbar .codicon-error").first().waitFor();
  }

  write(path, text) {
    mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    writeFileSync(join(this.folder, path), text);
  }

  /** The rows that the quick input offers. */
  get choices() {
    return this.page.locator(".quick-input-list-entry");
  }

  /** Types into the quick input until the wanted row shows, since commands and files are indexed late at first. */
  async pick(typed, wanted) {
    const { page } = this;
    const input = page.locator(".quick-input-widget .quick-input-box input");
    for (const deadline = Date.now() + PATIENCE_MS; ; ) {
      try {
        if (!(await input.isVisible())) await page.keyboard.press("F1");
        await input.fill("", { timeout: 3000 });
        await input.fill(typed, { timeout: 3000 });
        return await wanted.click({ timeout: 4000 });
      } catch (error) {
        if (Date.now() > deadline) throw error;
      }
    }
  }

  /** Runs the one command with exactly this title. Where two share it, their order is chance, so this fails. */
  async command(title) {
    await this.pick(`>${title}`, this.choices.getByText(title, { exact: true }));
  }

  /** Picks in the list that a command opens. It waits for that list, since `pick` would open the palette over it. */
  async pickIn(placeholder, typed, label = typed) {
    await this.page.getByPlaceholder(placeholder).waitFor();
    await this.pick(typed, this.choices.filter({ hasText: label }).first());
  }

  async open(path) {
    // Every skill's file has one name, so only its folder tells the wanted row from a recent one.
    const [name, folder] = path.split("/").reverse();
    await this.pick(
      join(this.folder, path),
      this.choices.filter({ hasText: new RegExp(`${name}.*${folder}`) }).first(),
    );
    await this.page
      .locator(`.editor-group-container.active .monaco-editor.focused[data-uri$="${path}"] .view-line`)
      .first()
      .waitFor();
  }

  async goTo(line, column = 1) {
    await this.command("View: Focus First Editor Group");
    await this.pick(`:${line}:${column}`, this.choices.filter({ hasText: new RegExp(`line ${line}\\b`, "i") }));
    await this.page.locator(".statusbar").getByText(`Ln ${line}, Col`).waitFor();
  }

  /**
   * Opens a menu of code actions, whose first must be `title`. For a moment after the cursor moves, VS Code's own look for a
   * light bulb can cancel the request, and it then leaves out the answer that our server gave.
   */
  async showAction(title, open = () => this.page.keyboard.press("ControlOrMeta+.")) {
    const response = this.page.locator(".action-widget .focused, .monaco-editor-overlaymessage").first();
    let shown;
    for (let tries = 3; tries > 0; tries--) {
      await open();
      shown = await response.textContent();
      if (shown.includes(title)) return;
      await this.page.keyboard.press("Escape");
      await response.waitFor({ state: "detached" });
    }
    throw new Error(`The editor shows "${shown}" in place of "${title}"`);
  }

  async applyAction(title, open) {
    await this.showAction(title, open);
    await this.page.keyboard.press("Enter");
  }

  /** The text that the first editor shows, line by line from the top. */
  async editorText() {
    const lines = this.page.locator(".editor-instance .monaco-editor .view-lines").first();
    // In one step: a line that is redrawn between being found and being read has no position.
    const rows = await lines.evaluate(({ children }) =>
      [...children].map((line) => [line.offsetTop, line.textContent]),
    );
    return rows
      .sort(([a], [b]) => a - b)
      .map(([, text]) => text.replaceAll("\u00A0", " "))
      .join("\n");
  }

  /** The page inside the webview that is on show. */
  get webview() {
    return this.page
      .locator("iframe.webview")
      .filter({ visible: true })
      .last()
      .contentFrame()
      .frameLocator("#active-frame");
  }

  /** Our rows in the Problems panel. VS Code adds its own for a SKILL.md. */
  get problems() {
    return this.page
      .locator(".markers-panel .monaco-list-row")
      .filter({ has: this.page.locator(".marker-source", { hasText: "skill-intake" }) });
  }

  async setTheme(name) {
    await this.command("Preferences: Color Theme");
    await this.pickIn("Select Color Theme", name);
  }

  /** Drags the divider between the two editor groups until the right one is `width` wide. */
  async resizeSide(width) {
    const { mouse } = this.page;
    const side = await this.page.locator(".editor-group-container").nth(1).boundingBox();
    await mouse.move(side.x, side.y + 200);
    await mouse.down();
    await mouse.move(side.x + side.width - width, side.y + 200, { steps: 4 });
    await mouse.up();
  }

  /** Saves and closes every editor, and leaves the Explorer alone on show. */
  async reset() {
    await this.page.keyboard.press("Escape");
    await this.page.locator(".part.statusbar").press("Shift+Alt+F6");
    await this.page.locator(".tabs-container .tab").first().waitFor({ state: "detached" });
  }
}
