import * as vscode from "vscode";
import { asNotice, plural } from "../../server/protocol/wording";
import type { Server } from "../server";
import { isAtOrBelow } from "../workspace/files";

/**
 * The folder of the skill that owns `uri`, once its files on disk are what the author sees: a zip or a copy is made of
 * those. Undefined if the author does not want them saved.
 */
export async function savedSkillFolder(
  server: Server,
  uri: vscode.Uri,
  verb: "Export" | "Port",
): Promise<vscode.Uri | undefined> {
  const owner = await server.request("skillIntake/skillFolder", { uri: uri.toString() });
  const noun = verb.toLowerCase();
  if (!owner) throw new Error(`Only a skill that is saved as SKILL.md in a folder of its own can be ${noun}ed.`);
  const folder = vscode.Uri.parse(owner);
  const unsaved = vscode.workspace.textDocuments.filter((each) => each.isDirty && isAtOrBelow(each.uri, folder));
  if (unsaved.length === 0) return folder;
  const detail = asNotice(unsaved.map((each) => vscode.workspace.asRelativePath(each.uri)).join("\n"));
  const question = `Save ${plural(unsaved.length, "changed file")} before the ${noun}?`;
  if (!(await vscode.window.showWarningMessage(question, { modal: true, detail }, `Save and ${verb}`)))
    return undefined;
  return (await Promise.all(unsaved.map((document) => document.save()))).every(Boolean) ? folder : undefined;
}
