import * as vscode from "vscode";
import type { Position } from "../../server/protocol/geometry";
import { COMMANDS } from "../../server/protocol/requests";
import { messageOf } from "../../server/protocol/wording";
import { displayName, exists, hasTab, isMarkdown, isSameUri, reveal, targetOf, toPosition, urisIn } from "../editor";
import type { FromPage, ToPage, View } from "../messages";
import type { Server } from "../server";
import { hostPage } from "./page-host";

/** One preview panel, and the file that it shows. */
export class Preview {
  /** Where the block or call on show begins. */
  position: Position | undefined;
  private readonly post: (message: ToPage) => void;
  private isReady = false;
  private isRefreshing = false;
  private isStale = false;
  private lastShown = "";
  private isEmpty = false;
  /** A file that has just become the active one. It is adopted only if it turns out to have something to show. */
  private candidate: vscode.Uri | undefined;
  private cursor: Position | undefined;

  constructor(
    readonly panel: vscode.WebviewPanel,
    extensionUri: vscode.Uri,
    private readonly server: Server,
    public uri: vscode.Uri | undefined,
    public isLocked: boolean,
  ) {
    this.post = hostPage(panel, extensionUri, (message) => this.receive(message));
    const refreshIfOurs = (uris: readonly vscode.Uri[]): unknown =>
      uris.some((each) => isSameUri(each, this.uri)) && this.refresh();
    const watcher = vscode.workspace.createFileSystemWatcher("**/*");
    const subscriptions = [
      watcher,
      watcher.onDidChange((changed) => refreshIfOurs([changed])),
      watcher.onDidCreate((created) => refreshIfOurs([created])),
      watcher.onDidDelete((deleted) => this.uri?.path.startsWith(deleted.path) && this.refresh()),
      server.onDidChangeState(() => this.refresh()),
      vscode.workspace.onDidChangeTextDocument(({ document }) => refreshIfOurs([document.uri])),
      vscode.workspace.onDidCloseTextDocument((document) => refreshIfOurs([document.uri])),
      vscode.workspace.onDidRenameFiles(({ files }) => this.followRenames(files)),
      vscode.languages.onDidChangeDiagnostics(({ uris }) => refreshIfOurs(uris)),
      vscode.window.tabGroups.onDidChangeTabs(({ closed }) => refreshIfOurs(urisIn(closed))),
      vscode.window.onDidChangeActiveTextEditor((editor) => editor && this.follow(editor.document.uri)),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
        if (isSameUri(textEditor.document.uri, this.uri)) this.moveTo(toPosition(textEditor.selection.active));
      }),
    ];
    panel.onDidDispose(() => vscode.Disposable.from(...subscriptions).dispose());
  }

  follow(uri: vscode.Uri): void {
    // A lock on a file that is gone holds nothing.
    if (this.isEmpty) this.isLocked = false;
    if (this.isLocked || !isMarkdown(uri)) return;
    this.candidate = isSameUri(uri, this.uri) ? undefined : uri;
    this.refresh();
  }

  /** The cursor goes out after any pending text, so that it is read against the right cards. */
  moveTo(position: Position): void {
    this.cursor = position;
    if (!this.isRefreshing) this.sendCursor();
  }

  toggleLock(): void {
    this.isLocked = !this.isLocked;
    this.candidate = undefined;
    const active = targetOf()?.uri;
    if (active) this.follow(active);
    this.refresh();
  }

  private followRenames(files: vscode.FileRenameEvent["files"]): void {
    const { uri } = this;
    const moved = files.find(({ oldUri }) => `${uri?.path}/`.startsWith(`${oldUri.path}/`));
    if (!uri || !moved) return;
    this.uri = uri.with({ path: moved.newUri.path + uri.path.slice(moved.oldUri.path.length) });
    this.post({ type: "renamed", from: uri.toString(), to: this.uri.toString() });
    this.refresh();
  }

  /** At most one request is under way. Changes that arrive meanwhile are answered by the next. */
  private refresh(): void {
    this.isStale = true;
    if (this.isRefreshing || !this.isReady) return;
    this.isRefreshing = true;
    // The language client hears of the same change, and must send it first.
    setTimeout(async () => {
      this.isStale = false;
      const view = await this.load().catch((error: unknown) => this.failure(error));
      this.isRefreshing = false;
      if (view) this.show(view);
      if (this.isStale) this.refresh();
      else this.sendCursor();
    });
  }

  private async load(): Promise<View> {
    const { candidate, server } = this;
    if (server.isStopped) return { state: "stopped" };
    let model = candidate && (await server.request("skillIntake/preview", { uri: candidate.toString() }));
    const isWanted = this.candidate === candidate;
    if (isWanted) this.candidate = undefined;
    if (isWanted && candidate && model && (model.isSkill || model.forms.length > 0)) {
      this.uri = candidate;
      this.cursor ??= targetOf(candidate)?.position;
    } else model = this.uri && (await server.request("skillIntake/preview", { uri: this.uri.toString() }));
    // The editor keeps a document loaded for minutes after its tab and its file have gone.
    if (this.uri && !hasTab(this.uri) && !(await exists(this.uri))) model = null;
    if (!this.uri || !model) return { state: "no-skill" };
    return { state: "skill", uri: this.uri.toString(), name: displayName(this.uri), isLocked: this.isLocked, ...model };
  }

  /** A request that dies with the server leaves the cards as they are: its restart brings the next refresh. */
  private failure(error: unknown): View | undefined {
    this.server.log(`The preview could not be updated: ${messageOf(error)}`);
    return this.server.isStopped ? { state: "stopped" } : undefined;
  }

  private show(view: View): void {
    const shown = JSON.stringify(view);
    this.isEmpty = view.state === "no-skill";
    // The cards may be the same while the prose that uses their answers is not.
    this.post(shown === this.lastShown ? { type: "touched" } : { type: "show", view });
    this.lastShown = shown;
    if (view.state !== "stopped") this.setTitle(view.state === "skill" ? view.name : "Skill Intake");
  }

  private setTitle(name: string): void {
    try {
      this.panel.title = this.isLocked ? `[Preview] ${name}` : `Preview ${name}`;
    } catch {
      // The panel was closed while the server was answering.
    }
  }

  private sendCursor(): void {
    if (!this.cursor || !this.isReady) return;
    this.post({ type: "cursor", position: this.cursor });
    this.cursor = undefined;
  }

  private async receive(message: FromPage): Promise<void> {
    const { uri } = this;
    if (message.type === "ready") {
      this.isReady = true;
      this.lastShown = "";
      this.refresh();
    } else if (message.type === "showing") {
      this.position = message.position;
    } else if (message.type === "action") {
      if (message.action === "toggleLock") this.toggleLock();
      else
        await vscode.commands.executeCommand(
          COMMANDS[message.action],
          message.action === "addIntake" ? uri : undefined,
        );
    } else if (uri && message.type === "reveal") {
      await reveal(uri, message.range);
    } else if (uri && message.type === "submit") {
      const reply = await this.server.request("skillIntake/submit", {
        uri: uri.toString(),
        form: message.form,
        selections: message.selections,
      });
      if (reply) this.post({ type: "reply", reply });
    }
  }
}
