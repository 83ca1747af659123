import * as vscode from "vscode";
import {
  BrowserMessageReader,
  BrowserMessageWriter,
  LanguageClient,
  type MessageTransports,
} from "vscode-languageclient/browser";
import { activateWith } from "./activate";

export { deactivate } from "./activate";

declare class Worker {
  constructor(url: string);
  terminate(): void;
}

/** In the browser, the server is a worker. */
export function activate(context: vscode.ExtensionContext): void {
  let script: string | undefined;
  let worker: Worker | undefined;

  async function startWorker(): Promise<MessageTransports> {
    // A worker may not be started from the address of an extension that is installed on a server.
    const bundle = vscode.Uri.joinPath(context.extensionUri, "dist/web/server.js");
    script ??= URL.createObjectURL(new Blob([await vscode.workspace.fs.readFile(bundle)], { type: "text/javascript" }));
    worker?.terminate();
    worker = new Worker(script);
    // The client would take the worker itself, but fails to know one that the editor's own `Worker` has made.
    return { reader: new BrowserMessageReader(worker), writer: new BrowserMessageWriter(worker) };
  }

  context.subscriptions.push({ dispose: () => worker?.terminate() });
  activateWith(context, (id, name, options) => new LanguageClient(id, name, startWorker, options));
}
