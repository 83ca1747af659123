import * as vscode from "vscode";
import { asNotice } from "../../server/protocol/wording";
import { applyEdits, type Target } from "../editor";
import type { Server } from "../server";

/** Writes the questions at the cursor for another host: in place where that is possible, else in a new editor. */
export async function convert(server: Server, { uri, position }: Target, given?: string): Promise<void> {
  const to = given ?? (await pickTarget(server));
  if (!to) return;
  const document = await vscode.workspace.openTextDocument(uri);
  const { version } = document;
  const result = await server.request("skillIntake/convert", { uri: uri.toString(), position, to });
  if ("refusal" in result) throw new Error(result.refusal);
  if (result.edits) await applyEdits(document, version, result.edits);
  else {
    const converted = await vscode.workspace.openTextDocument({ language: result.language, content: result.text });
    await vscode.window.showTextDocument(converted, vscode.ViewColumn.Beside);
  }
  if (result.losses.length > 0)
    void vscode.window.showWarningMessage(asNotice(`Converted. ${result.losses.join(" ")}`), "OK");
}

async function pickTarget(server: Server): Promise<string | undefined> {
  const targets = (await server.request("skillIntake/conversions", {})).map(({ id, title }) => ({ id, label: title }));
  return (await vscode.window.showQuickPick(targets, { placeHolder: "Write these questions for…" }))?.id;
}
