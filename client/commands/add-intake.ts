import * as vscode from "vscode";
import { applyEdits, isSkillFile, reveal } from "../editor";
import type { Server } from "../server";

/** Gives a skill whichever of a block and Step 0 it lacks. */
export async function addIntake(server: Server, uri: vscode.Uri): Promise<void> {
  if (!isSkillFile(uri))
    throw new Error(`Only a SKILL.md has a Step 0, and this is ${vscode.workspace.asRelativePath(uri)}.`);
  if (!(await insert(server, "skillIntake/addIntake", uri)))
    void vscode.window.showInformationMessage("This skill already has its questions and Step 0.");
}

/** Gives a skill a first call to the question tool of its place. */
export async function addCall(server: Server, uri: vscode.Uri): Promise<void> {
  await insert(server, "skillIntake/addCall", uri);
}

/** Whether there was anything to insert. */
async function insert(
  server: Server,
  request: "skillIntake/addIntake" | "skillIntake/addCall",
  uri: vscode.Uri,
): Promise<boolean> {
  const { document } = await reveal(uri);
  const { version } = document;
  const edits = await server.request(request, { uri: uri.toString() });
  if (!edits[0]) return false;
  await applyEdits(document, version, edits);
  await reveal(uri, edits[0].range);
  return true;
}
