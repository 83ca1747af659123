// Translates between the Language Server Protocol and the core, so that any editor can use it.

import { version } from "../../package.json";
import { ACTION_KINDS, type FileSystem, Service } from "../core/service";
import { byScheme, editorFiles } from "../platform/editor-files";
import { SOURCE } from "../protocol/requests";
import { type Client, describeClient } from "./client";
import { Documents } from "./documents";
import { APPLY_EDIT, serveActions } from "./handlers/actions";
import { serveRequests } from "./handlers/requests";
import { serveSymbols } from "./handlers/symbols";
import { serveSync } from "./handlers/sync";
import { serveWorkspaceCheck } from "./handlers/workspace-check";
import { serveWriting } from "./handlers/writing";
import { type Connection, type ConnectionOptions, type ServerCapabilities, TextDocumentSyncKind } from "./library";
import { connectInOrder } from "./lifecycle";
import type { Session } from "./session";
import { Settings } from "./settings";
import { Watchers } from "./watchers";

/** The language server, on any transport. In the browser it has no files of its own. */
export function startServer(connect: (options: ConnectionOptions) => Connection, localFiles?: FileSystem): void {
  const connection = connectInOrder(connect);
  connection.onInitialize((params) => {
    const client = describeClient(params);
    const settings = new Settings(connection, client);
    const remoteFiles = editorFiles((method, file) => connection.sendRequest(method, file));
    const service = new Service({
      files: localFiles ? byScheme(localFiles, remoteFiles) : remoteFiles,
      watchesFiles: client.registers.watchers,
      settingsFor: (uri) => settings.forFile(uri),
      onConfig: (uri, error) => settings.report(uri, error),
    });
    const session: Session = {
      connection,
      client,
      settings,
      service,
      documents: new Documents(),
      watchers: new Watchers(connection, client, params),
    };
    serveSync(session, serveWorkspaceCheck(session));
    for (const serve of [serveWriting, serveSymbols, serveActions, serveRequests]) serve(session);
    return { serverInfo: { name: SOURCE, version }, capabilities: capabilitiesFor(client) };
  });
  connection.listen();
}

function capabilitiesFor(client: Client): ServerCapabilities {
  return {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    diagnosticProvider: client.pullsDiagnostics
      ? { identifier: SOURCE, interFileDependencies: true, workspaceDiagnostics: false }
      : undefined,
    completionProvider: { triggerCharacters: ['"', "'"] },
    hoverProvider: true,
    definitionProvider: true,
    referencesProvider: true,
    documentHighlightProvider: true,
    renameProvider: client.preparesRename ? { prepareProvider: true } : true,
    documentSymbolProvider: { label: "Skill Intake" },
    foldingRangeProvider: true,
    codeActionProvider: client.hasActionLiterals ? { codeActionKinds: ACTION_KINDS } : client.appliesEdits,
    executeCommandProvider: !client.hasActionLiterals && client.appliesEdits ? { commands: [APPLY_EDIT] } : undefined,
    codeLensProvider: client.isExtension ? { resolveProvider: false } : undefined,
  };
}
