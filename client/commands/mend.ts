import * as vscode from "vscode";
import { COMMANDS } from "../../server/protocol/requests";
import type { Mend } from "../../server/protocol/works-on";
import { applyEdits, reveal } from "../editor";
import type { Server } from "../server";

/** Takes the step that Works on offers for a No or a Caveat on one host. */
export async function mend(server: Server, uri: vscode.Uri, step: Mend, host: string): Promise<void> {
  const file = uri.toString();
  if (step === "port") return vscode.commands.executeCommand(COMMANDS.port, file, host);
  if (step === "convert") {
    const tool = (await server.request("skillIntake/worksOn", { uri: file }))?.find(({ id }) => id === host)?.tool;
    // No call stands at the top of a file, so this is the whole skill.
    return vscode.commands.executeCommand(COMMANDS.convert, file, { line: 0, character: 0 }, tool);
  }
  const fallback = await server.request("skillIntake/addFallback", { uri: file });
  if (!fallback) throw new Error("No place was found for a fallback. Write one above the first question.");
  const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(fallback.uri));
  await applyEdits(document, fallback.version ?? document.version, fallback.edits);
  await reveal(document.uri, fallback.edits[0]?.range);
}
