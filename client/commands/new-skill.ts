import * as vscode from "vscode";
import { SKILL_FILE } from "../../server/protocol/requests";
import { asNotice, messageOf } from "../../server/protocol/wording";
import { exists } from "../editor";
import type { Server } from "../server";

const TITLE = "New Skill";
const PLACES = [
  [".claude/skills", "Claude Code"],
  [".github/skills", "GitHub Copilot"],
  [".agents/skills", "Codex and others"],
  [".gemini/skills", "Gemini CLI"],
  [".opencode/skills", "OpenCode"],
  ["skills", "A collection to publish, or to upload to claude.ai"],
] as const;

/** Asks for a name and a place, and writes the skill. Returns nothing if the author backs out. */
export async function createSkill(server: Server): Promise<vscode.Uri | undefined> {
  const box = vscode.window.createInputBox();
  // The box stays until the list replaces it. Between two prompts the walkthrough would take the focus back.
  const name = await askName(server, box);
  const parent = name && (await pickPlace(name, box));
  box.dispose();
  if (!name || !parent) return undefined;

  const folder = vscode.Uri.joinPath(parent, name);
  const uri = vscode.Uri.joinPath(folder, SKILL_FILE);
  const result = await server.request("skillIntake/newSkill", { name, uri: uri.toString() });
  if ("refusal" in result) throw new Error(result.refusal);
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

function askName(server: Server, box: vscode.InputBox): Promise<string | undefined> {
  const prompt = "The skill's name, which is also its folder's";
  Object.assign(box, { title: TITLE, prompt, placeholder: "release-notes", ignoreFocusOut: true });
  async function isValid(typed: string): Promise<boolean> {
    const result = await server
      .request("skillIntake/newSkill", { name: typed.trim() })
      .catch((error: unknown) => ({ refusal: messageOf(error) }));
    const refusal = "refusal" in result ? result.refusal : undefined;
    if (box.value === typed) box.validationMessage = refusal && asNotice(refusal);
    return !refusal;
  }
  return new Promise((resolve) => {
    box.onDidChangeValue(isValid);
    box.onDidAccept(async () => {
      const typed = box.value;
      if (await isValid(typed)) resolve(typed.trim());
    });
    box.onDidHide(() => resolve(undefined));
    box.show();
  });
}

async function pickPlace(name: string, box: vscode.InputBox): Promise<vscode.Uri | undefined> {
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
          title: TITLE,
          ignoreFocusOut: true,
          matchOnDescription: true,
          placeHolder: "Where should it go?",
        })
      : elsewhere;
  if (picked !== elsewhere) return picked?.uri;
  box.hide();
  return (
    await vscode.window.showOpenDialog({
      canSelectFiles: false,
      canSelectFolders: true,
      openLabel: "Create the skill here",
    })
  )?.[0];
}
