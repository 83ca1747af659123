import * as vscode from "vscode";
import { isSameUri, toPosition } from "../editor";
import type { Edit } from "../identity/places";

/** Records the edits to one file, so that places in an earlier version of it can be found again. */
export class EditLog implements vscode.Disposable {
  private uri: vscode.Uri | undefined;
  /** Undefined while the file is not loaded in the editor, since it can then change unseen. */
  private recorded: Edit[] | undefined;
  private readonly listeners = vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (!isSameUri(document.uri, this.uri)) return;
      for (const { range, text } of contentChanges)
        this.recorded?.push({ range: { start: toPosition(range.start), end: toPosition(range.end) }, text });
    }),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => {
      if (isSameUri(uri, this.uri)) this.forget();
    }),
  );

  /** The edits since the last `take`, if all were seen. */
  get edits(): readonly Edit[] | undefined {
    return this.recorded;
  }

  /** Returns the edits to this file since the last `take`, if all were seen, and records from here on. */
  take(uri: vscode.Uri): Edit[] | undefined {
    const edits = isSameUri(uri, this.uri) ? this.recorded : undefined;
    this.uri = uri;
    this.recorded = vscode.workspace.textDocuments.some((each) => isSameUri(each.uri, uri)) ? [] : undefined;
    return edits;
  }

  /** Puts back edits that were taken for a version that never arrived. */
  putBack(edits: readonly Edit[] | undefined): void {
    this.recorded = edits && this.recorded && [...edits, ...this.recorded];
  }

  forget(): void {
    this.recorded = undefined;
  }

  dispose(): void {
    this.listeners.dispose();
  }
}
