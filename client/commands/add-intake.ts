import * as vscode from "vscode";
import { applyEdits, isSkillFile, reveal } from "../editor";
import type { Server } from "../server";

/** Gives a skill whichever of a block and Step 0 it lacks. */
export async function addIntake(server: Server, uri: vscode.Uri): Promise<void> {
  if (!isSkillFile(uri))
    throw new Error(`Only a SKILL.md has a Step 0, and this is ${vscode.workspace.asRelativePath(uri)}.`);
  const { document } = await reveal(uri);
  const { version } = document;
  const edits = await server.request("skillIntake/addIntake", { uri: uri.toString() });
  if (!edits[0]) return void vscode.window.showInformationMessage("This skill already has its questions and Step 0.");
  await applyEdits(document, version, edits);
  await reveal(uri, edits[0].range);
}
