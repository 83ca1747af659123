import * as vscode from "vscode";
import { SKILL_FILE } from "../../server/protocol/requests";
import { exists } from "../editor";
import type { Server } from "../server";

const PLACES = [
  [".claude/skills", "Claude Code"],
  [".github/skills", "GitHub Copilot"],
  [".agents/skills", "Codex and others"],
  ["skills", "A collection to publish"],
] as const;

/** Asks for a name and a place, and writes the skill. Returns nothing if the author backs out. */
export async function createSkill(server: Server): Promise<vscode.Uri | undefined> {
  const draft = (typed: string): ReturnType<typeof server.request<"skillIntake/newSkill">> =>
    server.request("skillIntake/newSkill", { name: typed.trim() });
  const name = await vscode.window.showInputBox({
    title: "New Skill",
    prompt: "The skill's name, which is also its folder's",
    placeHolder: "release-notes",
    async validateInput(typed): Promise<string | undefined> {
      const result = await draft(typed);
      return "refusal" in result ? result.refusal : undefined;
    },
  });
  const parent = name && (await pickPlace(name.trim()));
  if (!name || !parent) return undefined;

  const result = await draft(name);
  if ("refusal" in result) throw new Error(result.refusal);
  const folder = vscode.Uri.joinPath(parent, name.trim());
  const uri = vscode.Uri.joinPath(folder, SKILL_FILE);
  const isTaken =
    (await exists(folder)) &&
    (await vscode.workspace.fs.readDirectory(folder)).some(
      ([entry]) => entry.toLowerCase() === SKILL_FILE.toLowerCase(),
    );
  if (isTaken)
    throw new Error(
      `${vscode.workspace.asRelativePath(uri)} already exists, and was left as it is. Choose another name.`,
    );
  const edit = new vscode.WorkspaceEdit();
  edit.createFile(uri, { overwrite: false, contents: new TextEncoder().encode(result.text) });
  if (!(await vscode.workspace.applyEdit(edit)))
    throw new Error(`${vscode.workspace.asRelativePath(uri)} could not be created.`);
  return uri;
}

async function pickPlace(name: string): Promise<vscode.Uri | undefined> {
  const places = (vscode.workspace.workspaceFolders ?? []).flatMap((folder) =>
    PLACES.map(([path, description]) => {
      const uri: vscode.Uri | undefined = vscode.Uri.joinPath(folder.uri, path);
      return { label: `${vscode.workspace.asRelativePath(uri)}/${name}`, description, uri };
    }),
  );
  const elsewhere = { label: "Another folder…", uri: undefined };
  const picked =
    places.length > 0
      ? await vscode.window.showQuickPick([...places, elsewhere], {
          title: "New Skill",
          placeHolder: "Where should it go?",
        })
      : elsewhere;
  if (picked !== elsewhere) return picked?.uri;
  return (
    await vscode.window.showOpenDialog({
      canSelectFiles: false,
      canSelectFolders: true,
      openLabel: "Create the skill here",
    })
  )?.[0];
}
