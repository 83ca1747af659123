import * as vscode from "vscode";
import { asNotice } from "../../server/protocol/wording";
import { applyEdits, type Target } from "../editor";
import type { Server } from "../server";

/** Writes the questions at the cursor for another host: in place where that is possible, else in a new editor. */
export async function convert(server: Server, { uri, position }: Target, given?: string): Promise<void> {
  const document = await vscode.workspace.openTextDocument(uri);
  // The position, too, holds only for this version.
  const { version } = document;
  const to = given ?? (await pickHost(server, uri));
  if (!to) return;
  const result = await server.request("skillIntake/convert", { uri: uri.toString(), position, to });
  if ("refusal" in result) throw new Error(result.refusal);
  if (!(await acceptsLoss(uri, result.lostOptions))) return;
  if (result.edits) await applyEdits(document, version, result.edits);
  else {
    const converted = await vscode.workspace.openTextDocument({ language: result.language, content: result.text });
    await vscode.window.showTextDocument(converted, vscode.ViewColumn.Beside);
  }
  if (result.losses.length > 0)
    void vscode.window.showWarningMessage(asNotice(`Converted. ${result.losses.join(" ")}`), "OK");
}

async function pickHost(server: Server, uri: vscode.Uri): Promise<string | undefined> {
  const hosts = (await server.request("skillIntake/conversions", {})).map(({ id, title }) => ({ id, label: title }));
  const title = `Convert ${vscode.workspace.asRelativePath(uri)}`;
  return (await vscode.window.showQuickPick(hosts, { title, placeHolder: "Write these questions for…" }))?.id;
}

async function acceptsLoss(uri: vscode.Uri, lostOptions: readonly string[]): Promise<boolean> {
  if (lostOptions.length === 0) return true;
  const answer = await vscode.window.showWarningMessage(
    asNotice(`Not every option in ${vscode.workspace.asRelativePath(uri)} fits this host. Convert without them?`),
    { modal: true, detail: asNotice(lostOptions.join("\n")) },
    "Convert Without Them",
  );
  return answer !== undefined;
}
