import type * as vscode from "vscode";
import { LanguageClient, TransportKind } from "vscode-languageclient/node";
import { activateWith } from "./activate";

export { deactivate } from "./activate";

const DEBUG_PORT = 6009;

/** Under Node, the server is a process of its own. */
export function activate(context: vscode.ExtensionContext): void {
  const run = { module: context.asAbsolutePath("dist/server.js"), transport: TransportKind.ipc };
  const debug = { ...run, options: { execArgv: [`--inspect=${DEBUG_PORT}`] } };
  activateWith(context, (id, name, options) => new LanguageClient(id, name, { run, debug }, options));
}
