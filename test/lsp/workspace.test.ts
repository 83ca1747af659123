import { expect, test } from "vitest";
import { MODERN, startServer } from "../support/lsp";
import { memoryFiles, uriOf } from "../support/memory-files";
import { block, call, plain, wired } from "../support/skills";

const MAIN = wired(`${block({ key: '"To¦ne"' })}\n\nRead answers["Tone"].`);
const SIDE = 'Write in answers["Tone"].\n';
const SKILL = { "notes/SKILL.md": MAIN.replace("¦", ""), "notes/refs/open.md": "", "notes/refs/closed.md": SIDE };
const soon = (read) => expect.poll(read, { timeout: 30_000 });

test("a key is found and renamed in every side file, with the editor's text, in one edit", async () => {
  const server = await startServer({
    files: { ...SKILL, "notes/inner/SKILL.md": plain(SIDE), "notes/inner/a.md": SIDE },
  });
  const main = await server.open(MAIN);
  const side = await server.open(`\n${SIDE.replace("Tone", "¦Tone")}`, {
    path: "notes/refs/open.md",
    languageId: "markdown",
  });
  expect((await side.ask("definition")).uri).toBe(main.uri);
  expect(await side.ask("documentHighlight")).toHaveLength(1);
  const closed = server.uriOf("notes/refs/closed.md");
  expect((await main.ask("references", { context: {} })).map(({ uri }) => uri)).toEqual([main.uri, closed, side.uri]);
  for (const file of [main, side]) {
    const { documentChanges } = await file.ask("rename", { newName: "Voice" });
    const lines = documentChanges.map(({ textDocument: { uri, version }, edits }) => [
      uri,
      [version, ...edits.map(({ range }) => range.start.line)],
    ]);
    expect(Object.fromEntries(lines)).toEqual({ [main.uri]: [1, 6, 9], [closed]: [null, 0], [side.uri]: [1, 1] });
  }
});

test("a rename fits a side file as it is on disk, though no change was reported", async () => {
  const server = await startServer({ files: SKILL });
  const main = await server.open(MAIN);
  await main.rules();
  server.write("notes/refs/closed.md", `\n\n${SIDE}`);
  const { documentChanges } = await main.ask("rename", { newName: "Voice" });
  expect(documentChanges[1].edits).toMatchObject([{ range: { start: { line: 2 } } }]);
});

test("a rename reaches a side file that was never saved", async () => {
  const server = await startServer({ files: SKILL });
  const main = await server.open(MAIN);
  await main.rules();
  const unsaved = await server.open(SIDE, { path: "notes/refs/new.md", languageId: "markdown" });
  const { documentChanges } = await main.ask("rename", { newName: "Voice" });
  expect(documentChanges.map(({ textDocument }) => textDocument)).toContainEqual({ uri: unsaved.uri, version: 1 });
});

test("an open side file's findings follow an unsaved edit to its SKILL.md", async () => {
  const server = await startServer({ files: SKILL, capabilities: {} });
  const side = await server.open(SIDE, { path: "notes/refs/open.md" });
  const rules = () => server.pushes.findLast(({ uri }) => uri === side.uri)?.diagnostics.map(({ code }) => code);
  await soon(rules).toEqual([]);
  const main = await server.open(MAIN);
  await main.change(MAIN.indexOf("¦"), MAIN.indexOf("¦"), "o");
  await soon(rules).toEqual(["unknown-answer-key"]);
  await main.close();
  await soon(rules).toEqual([]);
});

test("a link to a file outside the skill heals, and that folder is watched if the workspace does not cover it", async () => {
  const didChangeWatchedFiles = { dynamicRegistration: true, relativePatternSupport: true };
  const capabilities = { ...MODERN, workspace: { ...MODERN.workspace, didChangeWatchedFiles } };
  const server = await startServer({ files: { "notes/SKILL.md": "", "shared/old.md": "" }, capabilities });
  const file = await server.open(plain("[a](../shared/new.md)"));
  expect(await file.rules()).toEqual(["broken-link"]);
  await soon(() =>
    server.registrations.flatMap(({ registerOptions }) => registerOptions.watchers ?? []),
  ).toContainEqual({
    globPattern: { baseUri: server.uriOf("shared"), pattern: "*" },
  });
  await server.save("shared/new.md", "");
  expect(await file.rules()).toEqual([]);
});

test("for a client that watches nothing, an edit looks at link targets again", async () => {
  const server = await startServer({
    files: { "notes/SKILL.md": "" },
    capabilities: { textDocument: { diagnostic: {} } },
  });
  const text = plain("[a](new.md)");
  const file = await server.open(text);
  expect(await file.rules()).toEqual(["broken-link"]);
  server.write("notes/new.md", "");
  await file.change(text.length, text.length, "\n");
  expect(await file.rules()).toEqual([]);
});

test("a config gets one notice each time that it is broken", async () => {
  const server = await startServer({ files: { ".skill-intake.json": "{" } });
  const file = await server.open(plain(""));
  await file.rules();
  for (const text of ["{", "{}", "{"]) {
    await server.save(".skill-intake.json", text);
    await server.connection.sendRequest("skillIntake/rules", {});
  }
  await file.rules();
  expect(server.messages).toEqual(Array(2).fill(expect.stringContaining("not valid JSON")));
});

test("an untitled document is a skill in the Skill language, and in no other", async () => {
  const server = await startServer();
  const text = wired(block({ type: '"single-select"' }));
  expect(await (await server.open(text, { uri: "untitled:Untitled-1" })).rules()).toEqual(["unsupported-type"]);
  expect(await (await server.open(text, { uri: "untitled:Untitled-2", languageId: "markdown" })).rules()).toEqual([]);
});

test("a command is checked in the editor", async () => {
  const server = await startServer();
  const file = await server.open(call('question: "A?", options: []'), { path: ".claude/commands/go.md" });
  expect(await file.rules()).toEqual(["too-few-options"]);
});

test("the files of a virtual workspace are read through the client", async () => {
  const server = await startServer({ initializationOptions: { servesFiles: true } });
  const files = memoryFiles({ "notes/SKILL.md": wired(block({ key: '"Tön"' })), "notes/a b.md": SIDE });
  const serve = (name, call) =>
    server.connection.onRequest(`skillIntake/fs/${name}`, ({ uri }) => call(uri).catch(() => null));
  serve("list", files.list);
  serve("stat", files.stat);
  serve("read", async (uri) => ({ base64: Buffer.from(await files.read(uri)).toString("base64") }));
  const findings = [];
  server.connection.onNotification("skillIntake/findings", (params) => void findings.push(params));
  expect(await server.connection.sendRequest("skillIntake/checkWorkspace", { folders: [uriOf("")] })).toMatchObject({
    files: 2,
  });
  expect(findings.at(-1)).toMatchObject({ uri: uriOf("notes/a%20b.md"), problems: [{ rule: "unknown-answer-key" }] });
  const side = await server.open('answers["¦"]', { uri: uriOf("notes/a%20b.md") });
  expect((await side.ask("completion")).items.map(({ label }) => label)).toEqual(["Tön"]);
});

test("findFiles and checkFile answer for the saved files", async () => {
  const server = await startServer({ files: { "notes/SKILL.md": plain("[a](gone.md)"), "README.md": "" } });
  const { uri } = await server.open(plain(""));
  const ask = (method, params) => server.connection.sendRequest(`skillIntake/${method}`, params);
  expect(await ask("findFiles", { folders: [server.uriOf("")] })).toEqual([uri]);
  expect(await ask("checkFile", { uri })).toMatchObject([{ rule: "broken-link", isKnownToVsCode: true }]);
  expect(await ask("checkFile", { uri: server.uriOf("gone/SKILL.md") })).toEqual([]);
});
