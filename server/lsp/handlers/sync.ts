import { canonical, type FileChange, type WorkspaceCheck } from "../../core/service";
import {
  DidChangeConfigurationNotification,
  DocumentFormattingRequest,
  DocumentRangeFormattingRequest,
  FileChangeType,
} from "../library";
import type { Session } from "../session";
import { SECTION } from "../settings";
import { Diagnostics } from "./diagnostics";

const CHANGE_TYPES: Record<FileChangeType, FileChange["type"]> = {
  [FileChangeType.Created]: "created",
  [FileChangeType.Changed]: "changed",
  [FileChangeType.Deleted]: "deleted",
};

/** Keeps documents, settings and findings in step with the editor and the disk. */
export function serveSync(session: Session, workspaceCheck: WorkspaceCheck): void {
  const { connection, client, documents, settings, service } = session;
  const diagnostics = new Diagnostics(session);
  service.onOutdated = (uris) => diagnostics.refresh(uris);

  function textChanged(spelt: string): void {
    const uri = canonical(spelt);
    const document = documents.get(uri);
    const file = document && { text: document.getText(), version: document.version, languageId: document.languageId };
    const others = service.setOpen(uri, file);
    diagnostics.update(spelt);
    diagnostics.refresh(others);
    workspaceCheck.update([{ uri, type: "changed", isUnsaved: true }]);
  }

  connection.onDidOpenTextDocument(({ textDocument }) => {
    // It may lie where nothing is watched.
    service.distrustDisk();
    documents.open(textDocument);
    textChanged(textDocument.uri);
  });
  connection.onDidChangeTextDocument(({ textDocument: { uri, version }, contentChanges }) => {
    documents.change(uri, version, contentChanges);
    textChanged(uri);
  });
  connection.onDidCloseTextDocument(({ textDocument: { uri } }) => {
    documents.close(uri);
    textChanged(uri);
  });
  // A save is the only sign of the outside world from a client that watches no files.
  connection.onDidSaveTextDocument(({ textDocument: { uri } }) => {
    const changes = [{ uri: canonical(uri), type: "changed" as const }];
    diagnostics.refresh([...service.reload(), ...service.filesChanged(changes)]);
    workspaceCheck.update(client.registers.watchers ? changes : undefined);
  });
  connection.onDidChangeConfiguration((change) => {
    settings.change(change.settings);
    diagnostics.refresh(service.reload());
    workspaceCheck.update();
  });
  connection.onDidChangeWatchedFiles((params) => {
    const changes = params.changes.map(({ uri, type }) => ({ uri: canonical(uri), type: CHANGE_TYPES[type] }));
    diagnostics.refresh(service.filesChanged(changes));
    workspaceCheck.update(changes);
    const uris = params.changes.map(({ uri }) => uri);
    if (client.isExtension) void connection.sendNotification("skillIntake/filesChanged", { uris });
  });
  connection.onInitialized(() => register(session));
}

function register({ connection, client: { registers }, watchers }: Session): void {
  watchers.watchWorkspace();
  // For `markdown`, a formatter of ours would displace the author's own.
  const forSkills = {
    documentSelector: [
      { language: "skill", pattern: "**/[Ss][Kk][Ii][Ll][Ll].[Mm][Dd]" },
      { language: "skill", scheme: "untitled" },
    ],
  };
  void Promise.allSettled([
    registers.settings && connection.client.register(DidChangeConfigurationNotification.type, { section: SECTION }),
    registers.formatting && connection.client.register(DocumentFormattingRequest.type, forSkills),
    registers.rangeFormatting && connection.client.register(DocumentRangeFormattingRequest.type, forSkills),
  ]);
}
