import { CONFIG_FILE, isSkillFileName } from "../../protocol/requests";
import {
  DidChangeConfigurationNotification,
  DidChangeWatchedFilesNotification,
  DocumentFormattingRequest,
  DocumentRangeFormattingRequest,
  FileChangeType,
  WatchKind,
} from "../library";
import type { Session } from "../session";
import { SECTION } from "../settings";
import { Diagnostics } from "./diagnostics";

/** Keeps documents, settings and findings in step with the editor. */
export function serveSync(session: Session): void {
  const { connection, client, workspace } = session;
  const diagnostics = new Diagnostics(session);
  const reload = (): void => {
    workspace.reload();
    diagnostics.updateAll();
  };

  connection.onDidOpenTextDocument(({ textDocument }) => {
    workspace.settings.configs.forget();
    workspace.open(textDocument);
    diagnostics.update(textDocument.uri);
  });
  connection.onDidChangeTextDocument(({ textDocument: { uri, version }, contentChanges }) => {
    workspace.change(uri, version, contentChanges);
    diagnostics.update(uri);
  });
  connection.onDidCloseTextDocument(({ textDocument: { uri } }) => {
    workspace.close(uri);
    diagnostics.update(uri);
  });
  // A save is the only sign of the outside world from a client that watches no files.
  connection.onDidSaveTextDocument(reload);
  connection.onDidChangeConfiguration(({ settings }) => {
    if (!client.hasSettings) workspace.settings.push(settings);
    reload();
  });
  connection.onDidChangeWatchedFiles(({ changes }) => {
    const matters = changes.some(({ uri, type }) => {
      const name = uri.slice(uri.lastIndexOf("/") + 1);
      return (
        name === CONFIG_FILE ||
        (type !== FileChangeType.Changed && (isSkillFileName(name) || workspace.isAffectedBy(uri)))
      );
    });
    if (matters) reload();
  });
  connection.onInitialized(() => register(session));
}

function register({ connection, client: { registers } }: Session): void {
  const watchers = [
    { globPattern: `**/${CONFIG_FILE}` },
    { globPattern: "**/*", kind: WatchKind.Create | WatchKind.Delete },
  ];
  // For `markdown`, a formatter of ours would displace the author's own.
  const forSkills = { documentSelector: [{ language: "skill", pattern: "**/[Ss][Kk][Ii][Ll][Ll].[Mm][Dd]" }] };
  void Promise.allSettled([
    registers.watchers && connection.client.register(DidChangeWatchedFilesNotification.type, { watchers }),
    registers.settings && connection.client.register(DidChangeConfigurationNotification.type, { section: SECTION }),
    registers.formatting && connection.client.register(DocumentFormattingRequest.type, forSkills),
    registers.rangeFormatting && connection.client.register(DocumentRangeFormattingRequest.type, forSkills),
  ]);
}
