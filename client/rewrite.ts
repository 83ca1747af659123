import * as vscode from "vscode";
import type { Rewrite } from "../server/protocol/requests";
import { isSameUri, reveal, toRange } from "./editor";

/** Makes a conversion's edits, and starts its tab stops. False if the author discards it in the preview. */
export async function applyRewrite({ files }: Rewrite, inFocus: vscode.Uri, isPreviewed: boolean): Promise<boolean> {
  const edit = new vscode.WorkspaceEdit();
  for (const { uri, version, edits } of files) {
    const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(uri));
    if (version === undefined ? document.isDirty : document.version !== version)
      throw new Error("The file changed, so it was left as it is.");
    for (const { range, newText } of edits)
      edit.replace(document.uri, toRange(range), newText, { label: "Convert questions", needsConfirmation: false });
  }
  // Only an edit that needs confirmation opens the preview, and it starts unticked. So that one changes nothing.
  if (isPreviewed)
    edit.insert(inFocus, new vscode.Position((await vscode.workspace.openTextDocument(inFocus)).lineCount, 0), "", {
      label: "Convert questions",
      needsConfirmation: true,
    });
  if (!(await vscode.workspace.applyEdit(edit, { isRefactoring: false }))) {
    if (isPreviewed) return false;
    throw new Error("The file cannot be edited, so it was left as it is.");
  }
  const withStops = files.filter(({ tabStops }) => tabStops.length > 0);
  const first = withStops.find(({ uri }) => isSameUri(vscode.Uri.parse(uri), inFocus)) ?? withStops[0];
  if (first) await startTabStops(first);
  return true;
}

/** As snippets over text that is already there: a snippet of several lines would be indented anew. */
async function startTabStops({ uri, tabStops }: Rewrite["files"][number]): Promise<void> {
  const { document } = await reveal(vscode.Uri.parse(uri));
  // An edit that was unticked in the preview moves the stops after it.
  const stops = tabStops.filter(({ range, text }) => document.getText(toRange(range)) === text);
  const edit = new vscode.WorkspaceEdit();
  edit.set(
    document.uri,
    stops.map(({ range, number, text }) =>
      vscode.SnippetTextEdit.replace(toRange(range), new vscode.SnippetString().appendPlaceholder(text, number)),
    ),
  );
  await vscode.workspace.applyEdit(edit);
}
