import * as vscode from "vscode";
import { fromBase64 } from "../../server/protocol/base64";
import { type Archive, describeArchive, type Exported, type ExportProblem } from "../../server/protocol/export";
import { countNotes, describeNotes } from "../../server/protocol/port-notes";
import { asNotice, describePlace, messageOf, plural } from "../../server/protocol/wording";
import { reveal } from "../editor";
import type { Server } from "../server";
import { savedSkillFolder } from "./saved-skill";

const TITLE = "Export for Upload";
const DETAILS = "List All Files";
const PORTED = "Export a Ported Copy";
const MENDED_BY_PORT = ["host-specific", "question-tool-unavailable"];
const MOST_NAMES_SHOWN = 5;

/** Writes the zip that claude.ai takes, of the skill that owns `uri`, or of its ported copy. */
export async function exportSkill(server: Server, uri: vscode.Uri, isPorted = false): Promise<void> {
  const folder = await savedSkillFolder(server, uri, "Export");
  if (!folder) return;
  const exportPorted = (): Promise<void> => exportSkill(server, uri, true).catch(showFailure);

  const first = await pack(server, folder, isPorted);
  if ("refusal" in first) return void showRefusal(first, exportPorted);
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
  const result = await pack(server, folder, isPorted, out);
  if ("refusal" in result) return void showRefusal(result, exportPorted);
  const archive = { ...result, zip: fromBase64(result.zip) };
  await vscode.workspace.fs.writeFile(out, archive.zip).then(undefined, (error: unknown) => {
    throw new Error(`${vscode.workspace.asRelativePath(out)} could not be written: ${messageOf(error)}`);
  });
  void showResult(server, out, archive, result.problems, exportPorted);
}

function showFailure(error: unknown): void {
  void vscode.window.showErrorMessage(asNotice(messageOf(error)));
}

function pack(server: Server, folder: vscode.Uri, isPorted: boolean, out?: vscode.Uri): Thenable<Exported<string>> {
  return vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: TITLE }, () =>
    server.request("skillIntake/export", { uri: folder.toString(), out: out?.toString(), isPorted }),
  );
}

async function showRefusal(
  { refusal, problems, isPortable }: Extract<Exported<string>, { refusal: string }>,
  exportPorted: () => Promise<void>,
): Promise<void> {
  const errors = problems.filter(({ severity }) => severity === "error");
  const [first] = errors;
  const text = asNotice(`Nothing was exported. ${refusal}${first ? ` ${describePlace(first)}: ${first.message}` : ""}`);
  const buttons = first ? [errors.length > 1 ? "Show Errors" : "Go to Error"] : [];
  const answer = await vscode.window.showErrorMessage(text, ...(isPortable ? [PORTED] : []), ...buttons);
  if (answer === PORTED) return exportPorted();
  if (!answer) return;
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
  exportPorted: () => Promise<void>,
): Promise<void> {
  const { files, leftOut, notes, ported } = archive;
  const headline = `Exported ${vscode.workspace.asRelativePath(out)}: ${describeArchive(archive)}.`;
  server.log(
    [
      headline,
      ...files.map((path) => `  packed ${path}`),
      ...leftOut.map(({ path, reason }) => `  left out ${path}: ${reason}`),
      ...warnings.map((warning) => `  warning ${describePlace(warning)}: ${warning.message}`),
      ...describeNotes(ported ?? [], ({ path }) => path),
      ...notes,
    ].join("\n"),
  );
  const names = leftOut.slice(0, MOST_NAMES_SHOWN).map(({ path }) => path);
  const more = leftOut.length > names.length ? ` and ${leftOut.length - names.length} more` : "";
  const sentences = [
    headline,
    ported ? `It holds a ported copy, which has not been run: ${countNotes(ported)}.` : [],
    names.length > 0 ? `Left out: ${names.join(", ")}${more}.` : [],
    warnings.length > 0 ? `It has ${plural(warnings.length, "warning")}.` : [],
    notes.slice(0, MOST_NAMES_SHOWN),
  ];
  const offer = !ported && warnings.some(({ rule }) => MENDED_BY_PORT.includes(rule)) ? [PORTED] : [];
  const answer = await vscode.window.showInformationMessage(
    asNotice(sentences.flat().join(" ")),
    ...offer,
    "Show File",
    DETAILS,
  );
  if (answer === PORTED) await exportPorted();
  else if (answer === DETAILS) server.showLog();
  else if (answer)
    await vscode.commands.executeCommand(
      out.scheme === "file" && !vscode.env.remoteName ? "revealFileInOS" : "revealInExplorer",
      out,
    );
}
