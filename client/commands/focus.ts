import * as vscode from "vscode";
import { isMarkdown, isSameUri, type Target, targetOf, urisIn } from "../editor";
import type { Previews } from "../panels/previews";
import type { Server } from "../server";

/** Decides which file a command is about. No command changes or tests a file that the author did not point at. */
export class Focus implements vscode.Disposable {
  /** The files that have had the focus, the latest first. */
  private recent: vscode.Uri[] = [];
  private readonly subscription = vscode.window.onDidChangeActiveTextEditor((editor) => this.remember(editor));

  constructor(
    private readonly server: Server,
    private readonly previews: Previews,
  ) {
    this.remember(vscode.window.activeTextEditor);
  }

  /** The file that was given, or the one in focus. Failing that, the open ones are offered by name. */
  async choose(title: string, file?: unknown, position?: unknown): Promise<Target | undefined> {
    const pointedAt = file ? targetOf(file, position) : await this.inFocus();
    if (pointedAt) return pointedAt;
    const choices = (await this.open()).map((uri) => ({ label: vscode.workspace.asRelativePath(uri), uri }));
    if (choices.length === 0) throw new Error("Open a SKILL.md first.");
    const placeHolder = "The active editor is not a skill. Which file do you mean?";
    const picked = await vscode.window.showQuickPick(choices, { title, placeHolder, ignoreFocusOut: true });
    return picked && targetOf(picked.uri);
  }

  /** The same without asking, for a command that only shows a file, under its name. */
  async guess(file?: unknown, position?: unknown): Promise<Target | undefined> {
    if (file) return targetOf(file, position);
    const inFocus = await this.inFocus();
    if (inFocus) return inFocus;
    const [latest] = await this.open();
    return latest && targetOf(latest);
  }

  dispose(): void {
    this.subscription.dispose();
  }

  private remember(editor: vscode.TextEditor | undefined): void {
    const uri = editor?.document.uri;
    if (uri) this.recent = [uri, ...this.recent.filter((each) => !isSameUri(each, uri))];
  }

  private async inFocus(): Promise<Target | undefined> {
    const preview = this.previews.active;
    if (preview) return preview.openCall ?? (preview.uri && targetOf(preview.uri));
    const uri = vscode.window.activeTextEditor?.document.uri;
    const target = uri && targetOf(uri);
    return target && (await this.isRead(target.uri)) ? target : undefined;
  }

  /** The files with a tab that the server reads, the latest first. */
  private async open(): Promise<vscode.Uri[]> {
    const inTabs = vscode.window.tabGroups.all.flatMap(({ tabs }) => urisIn(tabs));
    const latest = this.recent.filter((uri) => inTabs.some((each) => isSameUri(each, uri)));
    const uris = [...new Map([...latest, ...inTabs].map((uri) => [uri.toString(), uri])).values()];
    const areRead = await Promise.all(uris.map((uri) => this.isRead(uri)));
    return uris.filter((_, index) => areRead[index]);
  }

  private async isRead(uri: vscode.Uri): Promise<boolean> {
    if (!isMarkdown(uri)) return false;
    // A preview must still open when the server is down, since it offers the restart.
    const model = await this.server.request("skillIntake/preview", { uri: uri.toString() }).catch(() => undefined);
    return model !== null;
  }
}
