import { execFileSync, spawn } from "node:child_process";
import { createMessageConnection } from "vscode-languageserver/node";

/** Starts a language server over stdio, as a client that pulls diagnostics. */
export async function startServer(args) {
  const spawned = performance.now();
  const child = spawn(process.execPath, args, { stdio: ["pipe", "pipe", "inherit"] });
  const connection = createMessageConnection(child.stdout, child.stdin);
  connection.listen();
  await connection.sendRequest("initialize", {
    processId: null,
    rootUri: null,
    capabilities: { textDocument: { diagnostic: {} } },
  });
  const startup = performance.now() - spawned;
  await connection.sendNotification("initialized", {});
  return {
    connection,
    startup,
    residentMiB: () => Number(execFileSync("ps", ["-o", "rss=", "-p", String(child.pid)])) / 1024,
    stop() {
      connection.dispose();
      child.kill();
    },
  };
}

/** Opens a document, and returns a function that times one edit. Edits break and mend the `type` of `row` in turn. */
export async function openForEditing({ connection }, { uri, languageId, text, row }) {
  const countFindings = async () =>
    (await connection.sendRequest("textDocument/diagnostic", { textDocument: { uri } })).items.length;
  await connection.sendNotification("textDocument/didOpen", { textDocument: { uri, languageId, version: 1, text } });
  const standing = await countFindings();
  const lines = text.slice(0, text.indexOf("single_select", text.indexOf(`"Row ${row}"`))).split("\n");
  const start = { line: lines.length - 1, character: lines.at(-1).length };
  let version = 1;
  return async () => {
    const breaks = version++ % 2 === 1;
    const change = {
      range: { start, end: { ...start, character: start.character + Number(!breaks) } },
      text: breaks ? "x" : "",
    };
    const began = performance.now();
    connection.sendNotification("textDocument/didChange", { textDocument: { uri, version }, contentChanges: [change] });
    const found = await countFindings();
    const elapsed = performance.now() - began;
    const expected = standing + Number(breaks);
    if (found !== expected) throw new Error(`${uri} got ${found} findings, not ${expected}`);
    return elapsed;
  };
}
