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

/** The server's CommonJS modules, each after those that it requires. */
const MODULES = ["./yaml.js", "./core.js", "./web/server.js"];

/** One script that runs them in turn, since a worker has no `require`. */
async function joinModules(folder: vscode.Uri): Promise<Blob> {
  const modules = await Promise.all(
    MODULES.map(async (name) => [
      `modules["${name}"] = ((module) => {`,
      await vscode.workspace.fs.readFile(vscode.Uri.joinPath(folder, name)),
      "\nreturn module.exports; })({});\n",
    ]),
  );
  const prelude = '"use strict"; const modules = {}, require = (name) => modules[name];\n';
  return new Blob([prelude, ...modules.flat()], { type: "text/javascript" });
}

/** In the browser, the server is a worker. */
export function activate(context: vscode.ExtensionContext): void {
  let script: string | undefined;
  let worker: Worker | undefined;

  async function startWorker(): Promise<MessageTransports> {
    // A worker may not be started from the address of an extension that is installed on a server.
    script ??= URL.createObjectURL(await joinModules(vscode.Uri.joinPath(context.extensionUri, "dist")));
    worker?.terminate();
    worker = new Worker(script);
    // The client would take the worker itself, but fails to know one that the editor's own `Worker` has made.
    return { reader: new BrowserMessageReader(worker), writer: new BrowserMessageWriter(worker) };
  }

  context.subscriptions.push({ dispose: () => worker?.terminate() });
  activateWith(context, (id, name, options) => new LanguageClient(id, name, startWorker, options));
}
