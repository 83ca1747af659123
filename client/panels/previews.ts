import * as vscode from "vscode";
import { isSameUri, type Target } from "../editor";
import { readSavedState } from "../saved-state";
import type { Server } from "../server";
import { createPanel } from "./page-host";
import { Preview } from "./preview";

export const PREVIEW_VIEW = "skillIntake.preview";

/** Opens previews, reuses them, and brings them back after a reload. */
export class Previews implements vscode.WebviewPanelSerializer {
  private readonly all = new Set<Preview>();

  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly server: Server,
  ) {}

  open(target: Target | undefined): void {
    const previews = [...this.all];
    let preview = previews.find(({ uri }) => isSameUri(uri, target?.uri)) ?? previews.find(({ isLocked }) => !isLocked);
    const wouldCover = preview?.panel.viewColumn === vscode.window.activeTextEditor?.viewColumn;
    preview?.panel.reveal(wouldCover ? vscode.ViewColumn.Beside : undefined, true);
    preview ??= this.add(createPanel(PREVIEW_VIEW, "Preview", true), target?.uri, false);
    if (!target) return;
    preview.follow(target.uri);
    preview.moveTo(target.position);
  }

  toggleLock(): void {
    (this.active ?? [...this.all].find(({ panel }) => panel.visible))?.toggleLock();
  }

  /** The preview that has the focus. A command that is run from there is about what it shows. */
  get active(): Preview | undefined {
    return [...this.all].find(({ panel }) => panel.active);
  }

  async deserializeWebviewPanel(panel: vscode.WebviewPanel, state: unknown): Promise<void> {
    const { uri, isLocked } = readSavedState(state);
    const preview = this.add(panel, uri ? vscode.Uri.parse(uri) : undefined, isLocked);
    const active = vscode.window.activeTextEditor?.document.uri;
    if (active) preview.follow(active);
  }

  private add(panel: vscode.WebviewPanel, uri: vscode.Uri | undefined, isLocked: boolean): Preview {
    const preview = new Preview(panel, this.extensionUri, this.server, uri, isLocked);
    this.all.add(preview);
    panel.onDidDispose(() => this.all.delete(preview));
    return preview;
  }
}
