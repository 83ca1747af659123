import { once } from "node:events";
import { describe, expect, test } from "vitest";
import { MODERN, spawnServer, startServer } from "../support/lsp";
import { block, SECOND, TALL, wired } from "../support/skills";

const MISSPELT = wired(block({ type: '"single¦-select"' }));

test("requests before initialize and after shutdown get the specified errors", async () => {
  const { child, connection } = spawnServer();
  connection.listen();
  const codeOf = (method, params = {}) =>
    connection.sendRequest(method, params).then(
      () => "answered",
      ({ code }) => code,
    );
  const hover = { textDocument: { uri: "file:///a/SKILL.md" }, position: { line: 0, character: 0 } };
  const start = { processId: null, rootUri: null, capabilities: {} };
  expect([await codeOf("textDocument/hover", hover), await codeOf("shutdown")]).toEqual([-32002, -32002]);
  expect([await codeOf("initialize", start), await codeOf("initialize", start)]).toEqual(["answered", -32600]);
  expect([await codeOf("textDocument/hover", hover), await codeOf("no/such")]).toEqual(["answered", -32601]);
  expect(await codeOf("shutdown")).toBe("answered");
  expect([await codeOf("textDocument/hover", hover), await codeOf("skillIntake/rules")]).toEqual([-32600, -32600]);
  await connection.sendNotification("exit");
  expect((await once(child, "exit"))[0]).toBe(0);
});

describe("a client with no capabilities", () => {
  test("gets flat symbols, plain text, and no offer to prepare a rename", async () => {
    const server = await startServer({ capabilities: {} });
    expect(server.capabilities).toMatchObject({ renameProvider: true, codeActionProvider: false });
    const file = await server.open(wired(`${TALL.replace("Casual", "**C`a`s**")}\n\nanswers["¦Tone"]`));
    expect(
      (await file.ask("documentSymbol")).map(({ name, containerName, location }) => [
        name,
        containerName,
        location.uri,
      ]),
    ).toEqual([
      ["QUESTIONS", undefined, file.uri],
      ["Tone", "QUESTIONS", file.uri],
      ["Length", "QUESTIONS", file.uri],
    ]);
    const text = { kind: "plaintext", value: "Which tone fits?\n\n- Formal\n- **C`a`s**" };
    expect((await file.ask("hover")).contents).toEqual(text);
    expect((await file.ask("completion")).items[0].documentation).toEqual(text);
  });

  test.each([
    [{ textDocument: { diagnostic: {} } }, []],
    [MODERN, ["relatedInformation", "tags"]],
  ])("gets related information and tags only on saying so: %#", async (capabilities, expected) => {
    const server = await startServer({ capabilities });
    const file = await server.open(
      wired(`${block({}, { ...SECOND, key: '"Tone"' })}\n\n<!-- skill-intake-ignore long-option -->\nText.`),
    );
    const fields = (await file.diagnostics()).flatMap((finding) => Object.keys(finding));
    expect(["relatedInformation", "tags"].filter((field) => fields.includes(field))).toEqual(expected);
  });

  test("that can apply an edit gets its fixes as commands", async () => {
    const server = await startServer({ capabilities: { workspace: { applyEdit: true } } });
    const file = await server.open(MISSPELT);
    const edited = [];
    server.connection.onRequest("workspace/applyEdit", ({ edit }) => ({ applied: edited.push(file.after(edit)) > 0 }));
    const [command] = await file.actions();
    expect(server.capabilities.executeCommandProvider.commands).toEqual([command.command]);
    await server.connection.sendRequest("workspace/executeCommand", command);
    expect(edited).toEqual([wired(block({}))]);
  });
});

test("a request that an edit overtakes is answered for its own version, or with ContentModified", async () => {
  const server = await startServer();
  const { promise: settings, resolve } = promiseWithResolve();
  server.connection.onRequest("workspace/configuration", () => settings);
  const text = wired(block({ key: '"To¦ne"' }, SECOND));
  const file = await server.open(text);
  const answers = Promise.allSettled([file.ask("rename", { newName: "Voice" }), file.ask("prepareRename")]);
  await file.change(0, text.length - 1, wired(block(SECOND, {})));
  resolve([{}]);
  expect(await answers).toMatchObject([{ reason: { code: -32801 } }, { value: { placeholder: "Tone" } }]);
});

function promiseWithResolve() {
  const result = {};
  result.promise = new Promise((resolve) => Object.assign(result, { resolve }));
  return result;
}
