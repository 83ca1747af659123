import * as vscode from "vscode";
import { Utils } from "vscode-uri";
import type { Position, Range } from "../server/protocol/geometry";
import { isMarkdownFileName, isSkillFileName, type TextEdit } from "../server/protocol/requests";

/** VS Code gives prompt files, agents and instructions a language each. */
export const MARKDOWN_LANGUAGES = ["markdown", "prompt", "chatagent", "instructions"];

export const NOT_EDITED = "The file changed or cannot be edited, so it was left as it is.";

/** The file and place that a command is about. */
export interface Target {
  uri: vscode.Uri;
  position: Position;
}

export function toRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

export function toPosition({ line, character }: Position): Position {
  return { line, character };
}

export function isSameUri(a: vscode.Uri | undefined, b: vscode.Uri | undefined): boolean {
  return a !== undefined && a.toString() === b?.toString();
}

/** Whether an author's own files have this scheme. The other side of a diff has one that cannot be written to. */
function isOwnScheme(scheme: string): boolean {
  const isOfFolder = vscode.workspace.workspaceFolders?.some(({ uri }) => uri.scheme === scheme);
  return scheme === "untitled" || isOfFolder || vscode.workspace.fs.isWritableFileSystem(scheme) === true;
}

export function documentOf(uri: vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((document) => isSameUri(document.uri, uri));
}

/** Known only for a file that is open. */
function languageOf(uri: vscode.Uri): string {
  return documentOf(uri)?.languageId ?? "";
}

/** A document that has no name yet is a skill if its language says so. */
export function isSkillFile(uri: vscode.Uri): boolean {
  return isSkillFileName(Utils.basename(uri)) || (uri.scheme === "untitled" && languageOf(uri) === "skill");
}

export function isMarkdown(uri: vscode.Uri): boolean {
  const looksIt = isMarkdownFileName(uri.path) || isSkillFile(uri) || MARKDOWN_LANGUAGES.includes(languageOf(uri));
  return looksIt && isOwnScheme(uri.scheme);
}

/** Every skill's file has the same name, so it goes by its folder. */
export function displayName(uri: vscode.Uri): string {
  const name = Utils.basename(uri);
  return (isSkillFileName(name) && Utils.basename(Utils.dirname(uri))) || name;
}

export function workspaceFolderUris(): string[] {
  return (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri.toString());
}

export async function exists(uri: vscode.Uri): Promise<boolean> {
  return vscode.workspace.fs.stat(uri).then(
    () => true,
    () => false,
  );
}

/** The files that these tabs edit. */
export function urisIn(tabs: readonly vscode.Tab[]): vscode.Uri[] {
  return tabs.flatMap(({ input }) => {
    if (input instanceof vscode.TabInputTextDiff) return input.modified;
    return input instanceof vscode.TabInputText ? input.uri : [];
  });
}

export function hasTab(uri: vscode.Uri): boolean {
  return vscode.window.tabGroups.all.some(({ tabs }) => urisIn(tabs).some((each) => isSameUri(each, uri)));
}

/** A menu passes a URI, and a code lens a string and a position. With no file, it is the Markdown on show. */
export function targetOf(file?: unknown, position?: unknown): Target | undefined {
  const given = file instanceof vscode.Uri ? file : typeof file === "string" ? vscode.Uri.parse(file) : undefined;
  const editor = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors].find(
    (each) => each && (given ? isSameUri(each.document.uri, given) : isMarkdown(each.document.uri)),
  );
  const uri = given ?? editor?.document.uri;
  const at =
    typeof (position as Position | undefined)?.line === "number" ? (position as Position) : editor?.selection.active;
  return uri && { uri, position: toPosition(at ?? { line: 0, character: 0 }) };
}

/** Shows a file in the column that it already has, so that it never covers the preview. */
export async function reveal(uri: vscode.Uri, range?: Range): Promise<vscode.TextEditor> {
  const group = vscode.window.tabGroups.all.find(({ tabs }) =>
    tabs.some(({ input }) => input instanceof vscode.TabInputText && isSameUri(input.uri, uri)),
  );
  const selection = range && toRange({ start: range.start, end: range.start });
  const free = vscode.window.tabGroups.all.find(
    ({ activeTab }) => !(activeTab?.input instanceof vscode.TabInputWebview),
  );
  return vscode.window.showTextDocument(uri, {
    viewColumn: (group ?? free)?.viewColumn ?? vscode.ViewColumn.Beside,
    selection,
  });
}

/** Applies edits that were computed for `version`, unless the author has typed since. */
export async function applyEdits(
  document: vscode.TextDocument,
  version: number,
  edits: readonly TextEdit[],
): Promise<void> {
  const edit = new vscode.WorkspaceEdit();
  for (const { range, newText } of edits) edit.replace(document.uri, toRange(range), newText);
  if (document.version !== version || !(await vscode.workspace.applyEdit(edit))) throw new Error(NOT_EDITED);
}
