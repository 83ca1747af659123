// The extension holds no knowledge of skills. It starts the language server, and connects it to commands, panels and
// views.

import * as vscode from "vscode";
import { registerCommands } from "./commands";
import { serveRulePages } from "./commands/explain";
import { PREVIEW_VIEW, Previews } from "./panels/previews";
import { REHEARSAL_VIEW, RehearsalPanel } from "./rehearsal/panel";
import { type CreateClient, Server } from "./server";
import { WorkspaceCheck } from "./workspace/check";
import { startOnNeed } from "./workspace/start-on-need";
import { WorksOnStatus } from "./workspace/works-on-status";

let server: Server | undefined;

/** All of activation, under Node and in the browser. They differ only in how the server is run. */
export function activateWith(context: vscode.ExtensionContext, createClient: CreateClient): void {
  server = new Server(createClient);
  const previews = new Previews(context.extensionUri, server);
  const workspaceCheck = new WorkspaceCheck(server);
  context.subscriptions.push(
    workspaceCheck,
    serveRulePages(server),
    vscode.window.registerWebviewPanelSerializer(PREVIEW_VIEW, previews),
    vscode.window.registerWebviewPanelSerializer(
      REHEARSAL_VIEW,
      RehearsalPanel.serializer(context.extensionUri, server),
    ),
    ...registerCommands(context.extensionUri, server, previews, workspaceCheck),
    startOnNeed(server),
    new WorksOnStatus(server),
  );
}

export async function deactivate(): Promise<void> {
  await server?.dispose();
}
