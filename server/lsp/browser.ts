import { BrowserMessageReader, BrowserMessageWriter, createConnection } from "vscode-languageserver/browser";
import { startServer } from "./server";

// The global scope of the worker that this runs in.
declare const self: ConstructorParameters<typeof BrowserMessageReader>[0];

startServer((options) => createConnection(new BrowserMessageReader(self), new BrowserMessageWriter(self), options));
