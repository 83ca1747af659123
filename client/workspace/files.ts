import * as vscode from "vscode";
import { CONFIG_FILE } from "../../server/protocol/requests";
import { isMarkdown, isSkillFile, workspaceFolderUris } from "../editor";
import type { Server } from "../server";

/** Every skill in the workspace and the Markdown beside it, found by the same walk as on the command line. */
export async function findSkillFiles(server: Server, token?: vscode.CancellationToken): Promise<vscode.Uri[]> {
  const folders = workspaceFolderUris();
  return (await server.request("skillIntake/findFiles", { folders }, token)).map((uri) => vscode.Uri.parse(uri));
}

export function isAtOrBelow(uri: vscode.Uri, folder: vscode.Uri): boolean {
  return `${uri.toString()}/`.startsWith(`${folder.toString()}/`);
}

export interface FileListener {
  /** A Markdown file has new content, or has come or gone. */
  changed(uri: vscode.Uri): void;
  /** A file or a whole folder is gone. */
  deleted(uri: vscode.Uri): void;
  /** The set of files may have changed, or the settings for them changed. */
  reshaped(token: vscode.CancellationToken): void;
}

/** Bursts such as a checkout create many files, and one search afterwards is enough. */
const SETTLE_MS = 300;
const MOST_CHANGED = 50;

export function watchSkillFiles(server: Server, listener: FileListener): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher("**/*");
  let timer: ReturnType<typeof setTimeout> | undefined;
  let search = new vscode.CancellationTokenSource();
  const reshape = (): void => {
    clearTimeout(timer);
    search.cancel();
    search = new vscode.CancellationTokenSource();
    timer = setTimeout(() => listener.reshaped(search.token), SETTLE_MS);
  };
  const isSetting = ({ path }: vscode.Uri): boolean => path.endsWith(`/${CONFIG_FILE}`) || path.endsWith("/.gitignore");
  return vscode.Disposable.from(
    watcher,
    watcher.onDidChange((uri) => isSetting(uri) && reshape()),
    server.onDidChangeFiles((uris) => {
      const changed = uris.filter(isMarkdown);
      if (changed.length > MOST_CHANGED) reshape();
      else for (const uri of changed) listener.changed(uri);
    }),
    watcher.onDidCreate(async (uri) => (isSetting(uri) || (await mayHoldSkills(uri))) && reshape()),
    watcher.onDidDelete((uri) => {
      listener.deleted(uri);
      // Without its SKILL.md, the Markdown beside it is no longer a skill's.
      if (isSetting(uri) || isSkillFile(uri)) reshape();
    }),
    vscode.workspace.onDidChangeWorkspaceFolders(reshape),
    server.onDidChangeState(() => server.isStopped || reshape()),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("skillIntake") && reshape()),
    { dispose: () => clearTimeout(timer) },
  );
}

/** A folder that is moved in is one event, with no event for the files inside it. */
async function mayHoldSkills(uri: vscode.Uri): Promise<boolean> {
  if (/\/(?:\.git|node_modules)\//.test(uri.path)) return false;
  const isFolder = ({ type }: vscode.FileStat): boolean => (type & vscode.FileType.Directory) !== 0;
  return isMarkdown(uri) || vscode.workspace.fs.stat(uri).then(isFolder, () => false);
}
