import * as vscode from "vscode";
import type { TextEdit } from "../../server/protocol/requests";
import { applyEdits, isSkillFile, NOT_EDITED, reveal, type Target, toRange } from "../editor";
import type { Server } from "../server";

/** Gives a skill whichever of a block and Step 0 it lacks. */
export async function addIntake(server: Server, uri: vscode.Uri): Promise<void> {
  if (!isSkillFile(uri))
    throw new Error(`Only a SKILL.md has a Step 0, and this is ${vscode.workspace.asRelativePath(uri)}.`);
  if (!(await insert(uri, () => server.request("skillIntake/addIntake", { uri: uri.toString() }))))
    void vscode.window.showInformationMessage("This skill already has its questions and Step 0.");
}

/** Gives a skill a first call to the question tool of its place. */
export async function addCall(server: Server, uri: vscode.Uri): Promise<void> {
  await insert(uri, () => server.request("skillIntake/addCall", { uri: uri.toString() }));
}

/** Puts the author's marker before the list that follows a tool's name. */
export async function markQuestion(server: Server, { uri, position }: Target): Promise<void> {
  if (!(await insert(uri, () => server.request("skillIntake/markQuestion", { uri: uri.toString(), position }))))
    void vscode.window.showInformationMessage("No list here can be marked. Write the options as a list of their own.");
}

/** Adds a question to fill in. That of a widget skill goes into its block, whichever file the cursor is in. */
export async function addQuestion(server: Server, { uri, position }: Target): Promise<void> {
  const added = await server.request("skillIntake/addQuestion", { uri: uri.toString(), position });
  if (!added) throw new Error(`${vscode.workspace.asRelativePath(uri)} is not part of a skill.`);
  const { edits, snippet } = added;
  const editor = await reveal(vscode.Uri.parse(added.uri), edits[0]?.range);
  const { document } = editor;
  const version = added.version ?? document.version;
  if (!snippet) return applyEdits(document, version, edits);
  // One undo takes back the snippet, and the room that was made for it.
  const hasRoom =
    document.version === version &&
    (await editor.edit(
      (builder) => {
        for (const { range, newText } of edits) builder.replace(toRange(range), newText);
      },
      { undoStopBefore: true, undoStopAfter: false },
    ));
  if (!hasRoom) throw new Error(NOT_EDITED);
  const place = toRange({ start: snippet.position, end: snippet.position });
  await editor.insertSnippet(new vscode.SnippetString(snippet.text), place, {
    undoStopBefore: false,
    undoStopAfter: true,
  });
}

/** Whether there was anything to insert. */
async function insert(uri: vscode.Uri, request: () => Promise<TextEdit[]>): Promise<boolean> {
  const { document } = await reveal(uri);
  const { version } = document;
  const edits = await request();
  if (!edits[0]) return false;
  await applyEdits(document, version, edits);
  await reveal(uri, edits[0].range);
  return true;
}
