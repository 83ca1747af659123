import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { onTestFinished } from "vitest";
import { createMessageConnection } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { CLI, project } from "./files";

export const MODERN = {
  textDocument: {
    diagnostic: {},
    publishDiagnostics: { relatedInformation: true, tagSupport: { valueSet: [1] } },
    completion: { completionItem: { snippetSupport: true, documentationFormat: ["markdown"] } },
    hover: { contentFormat: ["markdown", "plaintext"] },
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: [] } }, isPreferredSupport: true },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
    rename: { prepareSupport: true },
    formatting: { dynamicRegistration: true },
    rangeFormatting: { dynamicRegistration: true },
  },
  workspace: {
    configuration: true,
    didChangeWatchedFiles: { dynamicRegistration: true },
    workspaceEdit: { documentChanges: true, changeAnnotationSupport: {}, resourceOperations: ["rename"] },
  },
};

/** The built server over stdio, with no message sent yet. */
export function spawnServer(cli = CLI) {
  const child = spawn(process.execPath, [cli, "lsp", "--stdio"], { stdio: ["pipe", "pipe", "inherit"] });
  const connection = createMessageConnection(child.stdout, child.stdin);
  onTestFinished(() => {
    connection.dispose();
    child.kill();
  });
  return { child, connection };
}

/** An initialized server, on a project of its own. */
export async function startServer({
  cli = CLI,
  files = {},
  capabilities = MODERN,
  initializationOptions = undefined,
  settings = {},
} = {}) {
  const folder = project(files);
  const { connection } = spawnServer(cli);
  const heard = { pushes: [], messages: [], registrations: [] };
  connection.onNotification("textDocument/publishDiagnostics", (params) => void heard.pushes.push(params));
  connection.onNotification("window/showMessage", ({ message }) => void heard.messages.push(message));
  connection.onRequest(
    "client/registerCapability",
    ({ registrations }) => void heard.registrations.push(...registrations),
  );
  connection.onRequest("workspace/configuration", () => [settings]);
  connection.listen();
  const initialized = await connection.sendRequest("initialize", {
    processId: process.pid,
    rootUri: null,
    capabilities,
    initializationOptions,
  });
  await connection.sendNotification("initialized", {});
  const uriOf = (path) => pathToFileURL(folder.path(path)).href;

  /** Opens a document. `¦` in its text is where requests point. */
  async function open(marked, { path = "notes/SKILL.md", languageId = "skill", uri = uriOf(path) } = {}) {
    const document = TextDocument.create(uri, languageId, 1, marked.replace("¦", ""));
    const position = document.positionAt(Math.max(0, marked.indexOf("¦")));
    const textDocument = { uri };
    await connection.sendNotification("textDocument/didOpen", {
      textDocument: { uri, languageId, version: 1, text: document.getText() },
    });
    const ask = (method, params = {}) =>
      connection.sendRequest(`textDocument/${method}`, { textDocument, position, ...params });
    return {
      uri,
      position,
      document,
      ask,
      diagnostics: async () => (await ask("diagnostic")).items,
      rules: async () => (await ask("diagnostic")).items.map(({ code }) => code),
      actions: (only) =>
        ask("codeAction", { range: { start: position, end: position }, context: { diagnostics: [], only } }),
      textAt: (range) => document.getText(range),
      /** The text after a list of edits or a workspace edit. */
      after: (edit) =>
        TextDocument.applyEdits(document, edit.documentChanges?.[0].edits ?? edit.changes?.[uri] ?? edit),
      async change(start, end, text) {
        const contentChanges = [{ range: { start: document.positionAt(start), end: document.positionAt(end) }, text }];
        const next = document.getText().slice(0, start) + text + document.getText().slice(end);
        TextDocument.update(document, [{ text: next }], document.version + 1);
        await connection.sendNotification("textDocument/didChange", {
          textDocument: { uri, version: document.version },
          contentChanges,
        });
      },
      close: () => connection.sendNotification("textDocument/didClose", { textDocument }),
    };
  }

  /** Writes a file, and reports it as a watcher would. */
  function save(path, content) {
    const type = existsSync(folder.path(path)) ? 2 : 1;
    folder.write(path, content);
    return connection.sendNotification("workspace/didChangeWatchedFiles", { changes: [{ uri: uriOf(path), type }] });
  }

  return { ...folder, ...heard, save, connection, capabilities: initialized.capabilities, uriOf, open };
}
