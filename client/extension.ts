import * as vscode from "vscode";
import { SKILL_FILE } from "../server/protocol/requests";
import { registerCommands } from "./commands";
import { serveRulePages } from "./commands/explain";
import { exists, isMarkdown, isSkillFile } from "./editor";
import { PREVIEW_VIEW, Previews } from "./panels/previews";
import { Server } from "./server";
import { WorkspaceCheck } from "./workspace/check";
import { TestExplorer } from "./workspace/test-explorer";

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const running = new Server(context);
  server = running;
  const previews = new Previews(context.extensionUri, running);
  const workspaceCheck = new WorkspaceCheck(running);

  // The Testing view should not appear for someone who merely opens a README.
  let explorer: TestExplorer | undefined;
  function listTests(): void {
    if (explorer) return;
    explorer = new TestExplorer(running);
    context.subscriptions.push(explorer);
  }

  async function startIfNeeded({ uri }: vscode.TextDocument): Promise<void> {
    if (!running.hasStarted && isMarkdown(uri) && (await belongsToSkill(uri))) await running.start();
  }

  context.subscriptions.push(
    workspaceCheck,
    running.onDidChangeState(listTests),
    serveRulePages(running),
    vscode.window.registerWebviewPanelSerializer(PREVIEW_VIEW, previews),
    vscode.workspace.onDidOpenTextDocument(startIfNeeded),
    ...registerCommands(context.extensionUri, running, previews, workspaceCheck),
  );
  void vscode.workspace.findFiles(`**/${SKILL_FILE}`, "**/node_modules/**", 1).then(([found]) => found && listTests());
  for (const document of vscode.workspace.textDocuments) void startIfNeeded(document);
}

export async function deactivate(): Promise<void> {
  await server?.dispose();
}

async function belongsToSkill(uri: vscode.Uri): Promise<boolean> {
  if (isSkillFile(uri)) return true;
  const folder = vscode.Uri.joinPath(uri, "..");
  if (uri.scheme !== "file" || folder.path === uri.path) return false;
  return (await exists(vscode.Uri.joinPath(folder, SKILL_FILE))) || belongsToSkill(folder);
}
