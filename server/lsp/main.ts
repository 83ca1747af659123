import { version } from "../../package.json";
import { SOURCE } from "../protocol/requests";
import { describeClient } from "./client";
import { ACTION_KINDS, serveActions } from "./handlers/actions";
import { serveRequests } from "./handlers/requests";
import { serveSymbols } from "./handlers/symbols";
import { serveSync } from "./handlers/sync";
import { serveWriting } from "./handlers/writing";
import { type InitializeResult, TextDocumentSyncKind } from "./library";
import { Settings } from "./settings";
import { connect } from "./transport";
import { Workspace } from "./workspace";

const connection = connect();

connection.onInitialize((params): InitializeResult => {
  const client = describeClient(params);
  const session = { connection, client, workspace: new Workspace(new Settings(connection, client)) };
  for (const serve of [serveSync, serveWriting, serveSymbols, serveActions, serveRequests]) serve(session);
  return {
    serverInfo: { name: SOURCE, version },
    capabilities: {
      textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
      diagnosticProvider: client.pullsDiagnostics
        ? { identifier: SOURCE, interFileDependencies: false, workspaceDiagnostics: false }
        : undefined,
      completionProvider: { triggerCharacters: ['"', "'"] },
      hoverProvider: true,
      definitionProvider: true,
      referencesProvider: true,
      documentHighlightProvider: true,
      renameProvider: { prepareProvider: true },
      documentSymbolProvider: { label: "Skill Intake" },
      foldingRangeProvider: true,
      codeActionProvider: { codeActionKinds: ACTION_KINDS },
      codeLensProvider: client.isExtension ? { resolveProvider: false } : undefined,
    },
  };
});

connection.listen();
