import * as vscode from "vscode";
import { asNotice } from "../../server/protocol/wording";
import { verdictOf } from "../../server/protocol/works-on";
import { applyEdits, displayName, exists, reveal } from "../editor";
import type { Server } from "../server";

const OPEN = "Open the Config";

/** Makes a host one of a skill's targets, in the project's config. With no host, it offers those that are none yet. */
export async function addTarget(server: Server, uri: vscode.Uri, given: string | undefined): Promise<void> {
  const host = given ?? (await pickHost(server, uri));
  if (!host) return;
  const folder = vscode.workspace.getWorkspaceFolder(uri)?.uri.toString();
  const result = await server.request("skillIntake/addTarget", { uri: uri.toString(), host, folder });
  if ("refusal" in result) throw new Error(result.refusal);

  const config = vscode.Uri.parse(result.config);
  if (!(await exists(config))) await vscode.workspace.fs.writeFile(config, new Uint8Array());
  const document = await vscode.workspace.openTextDocument(config);
  const name = vscode.workspace.asRelativePath(config);
  // Saving would also save what the author is still typing there.
  if (document.isDirty) throw new Error(`${name} has unsaved changes. Save it, and try again.`);
  await applyEdits(document, document.version, result.edits);
  if (!(await document.save())) throw new Error(`${name} could not be saved.`);

  const whose = result.isForAll ? "the project's targets" : `the targets of ${displayName(uri)}`;
  void vscode.window
    .showInformationMessage(asNotice(`${result.name} was added to ${whose}, in ${name}.`), OPEN)
    .then((choice) => choice && reveal(config, result.edits[0]?.range));
}

async function pickHost(server: Server, uri: vscode.Uri): Promise<string | undefined> {
  const hosts = await server.request("skillIntake/worksOn", { uri: uri.toString() });
  if (!hosts) throw new Error(`Only a skill has targets, and this is ${vscode.workspace.asRelativePath(uri)}.`);
  const choices = hosts
    .filter(({ target }) => !target)
    .map((host) => ({ label: host.name, detail: verdictOf(host).reason, id: host.id }));
  if (choices.length === 0) throw new Error("Every host is already a target of this skill.");
  const placeHolder = `Which host must ${displayName(uri)} work on?`;
  return (await vscode.window.showQuickPick(choices, { title: "Add a Target", placeHolder }))?.id;
}
