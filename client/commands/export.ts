import * as vscode from "vscode";
import { fromBase64 } from "../../server/protocol/base64";
import { type Archive, describeArchive, type Exported, type ExportProblem } from "../../server/protocol/export";
import { asNotice, describePlace, messageOf, plural } from "../../server/protocol/wording";
import { reveal } from "../editor";
import type { Server } from "../server";
import { isAtOrBelow } from "../workspace/files";

const TITLE = "Export for Upload";
const DETAILS = "List All Files";
const MOST_NAMES_SHOWN = 5;

/** Writes the zip that claude.ai takes, of the skill that owns `uri`. */
export async function exportSkill(server: Server, uri: vscode.Uri): Promise<void> {
  const owner = await server.request("skillIntake/skillFolder", { uri: uri.toString() });
  if (!owner) throw new Error("Only a skill that is saved as SKILL.md in a folder of its own can be exported.");
  const folder = vscode.Uri.parse(owner);
  if (!(await saveAllIn(folder))) return;

  const first = await pack(server, folder);
  if ("refusal" in first) return void showRefusal(first.refusal, first.problems);
  const home = vscode.workspace.getWorkspaceFolder(folder)?.uri ?? vscode.Uri.joinPath(folder, "..");
  // The dialog asks before it lets a file be replaced.
  const out = await vscode.window.showSaveDialog({
    title: TITLE,
    saveLabel: "Export",
    defaultUri: vscode.Uri.joinPath(home, first.fileName),
    filters: { Zip: ["zip", "skill"] },
  });
  if (!out) return;
  // The files may have changed while the dialog was up, and the zip must not hold its earlier self.
  const result = await pack(server, folder, out);
  if ("refusal" in result) return void showRefusal(result.refusal, result.problems);
  const archive = { ...result, zip: fromBase64(result.zip) };
  await vscode.workspace.fs.writeFile(out, archive.zip).then(undefined, (error: unknown) => {
    throw new Error(`${vscode.workspace.asRelativePath(out)} could not be written: ${messageOf(error)}`);
  });
  void showResult(server, out, archive, result.problems);
}

function pack(server: Server, folder: vscode.Uri, out?: vscode.Uri): Thenable<Exported<string>> {
  return vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: TITLE }, () =>
    server.request("skillIntake/export", { uri: folder.toString(), out: out?.toString() }),
  );
}

/** The zip is made of the files on disk, which must be what the author sees. */
async function saveAllIn(folder: vscode.Uri): Promise<boolean> {
  const unsaved = vscode.workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && isAtOrBelow(uri, folder));
  if (unsaved.length === 0) return true;
  const detail = unsaved.map(({ uri }) => vscode.workspace.asRelativePath(uri)).join("\n");
  const question = `Save ${plural(unsaved.length, "changed file")} before the export?`;
  if (!(await vscode.window.showWarningMessage(question, { modal: true, detail: asNotice(detail) }, "Save and Export")))
    return false;
  return (await Promise.all(unsaved.map((document) => document.save()))).every(Boolean);
}

/** Unless claude.ai is one of the skill's targets, no editor underlines these errors, so they are listed here. */
async function showRefusal(refusal: string, problems: readonly ExportProblem[]): Promise<void> {
  const errors = problems.filter(({ severity }) => severity === "error");
  const [first] = errors;
  const text = asNotice(`Nothing was exported. ${refusal}${first ? ` ${describePlace(first)}: ${first.message}` : ""}`);
  const buttons = first ? [errors.length > 1 ? "Show Errors" : "Go to Error"] : [];
  if (!(await vscode.window.showErrorMessage(text, ...buttons))) return;
  const choices = errors.map((error) => ({
    label: describePlace(error),
    description: error.rule,
    detail: error.message,
    error,
  }));
  const error = errors.length > 1 ? (await vscode.window.showQuickPick(choices, { title: TITLE }))?.error : first;
  if (error) await reveal(vscode.Uri.parse(error.uri), error.range);
}

async function showResult(
  server: Server,
  out: vscode.Uri,
  archive: Archive<Uint8Array>,
  warnings: readonly ExportProblem[],
): Promise<void> {
  const { files, leftOut, notes } = archive;
  const headline = `Exported ${vscode.workspace.asRelativePath(out)}: ${describeArchive(archive)}.`;
  server.log(
    [
      headline,
      ...files.map((path) => `  packed ${path}`),
      ...leftOut.map(({ path, reason }) => `  left out ${path}: ${reason}`),
      ...warnings.map((warning) => `  warning ${describePlace(warning)}: ${warning.message}`),
      ...notes,
    ].join("\n"),
  );
  const names = leftOut.slice(0, MOST_NAMES_SHOWN).map(({ path }) => path);
  const more = leftOut.length > names.length ? ` and ${leftOut.length - names.length} more` : "";
  const sentences = [
    headline,
    names.length > 0 ? `Left out: ${names.join(", ")}${more}.` : [],
    warnings.length > 0 ? `It has ${plural(warnings.length, "warning")}.` : [],
    notes.slice(0, MOST_NAMES_SHOWN),
  ];
  const answer = await vscode.window.showInformationMessage(asNotice(sentences.flat().join(" ")), "Show File", DETAILS);
  if (answer === DETAILS) server.showLog();
  else if (answer)
    await vscode.commands.executeCommand(
      out.scheme === "file" && !vscode.env.remoteName ? "revealFileInOS" : "revealInExplorer",
      out,
    );
}
