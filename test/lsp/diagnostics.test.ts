import { expect, test } from "vitest";
import { startServer } from "../support/lsp";
import { block, call, plain, SECOND, TALL, wired } from "../support/skills";

const FAULTY = wired(block({ key: '"😀"' }, { ...SECOND, key: '"😀"' }));
const LONG_LABEL = wired(block({ options: '["A", "One two three four five"]' }));

test.each(["skill", "markdown"])("a %s document gets exact ranges and a link to the first key", async (languageId) => {
  const server = await startServer();
  const file = await server.open(FAULTY, { languageId });
  const [finding] = await file.diagnostics();
  expect(finding).toMatchObject({
    code: "duplicate-key",
    source: "skill-intake",
    severity: 1,
    range: { start: { line: 7, character: 9 }, end: { character: 13 } },
  });
  expect(finding.relatedInformation[0].location).toMatchObject({ uri: file.uri, range: { start: { line: 6 } } });
  expect(server.pushes).toEqual([]);
});

test("a client that cannot pull is pushed each version, and a clearing on close", async () => {
  const server = await startServer({ capabilities: {} });
  const pushed = () => server.pushes.map(({ version, diagnostics }) => [version, diagnostics.length]);
  const file = await server.open(FAULTY);
  await expect.poll(pushed, { timeout: 30_000 }).toEqual([[1, 1]]);
  await file.change(FAULTY.indexOf("😀"), FAULTY.indexOf("😀"), "A");
  await expect.poll(pushed, { timeout: 30_000 }).toContainEqual([2, 0]);
  await file.close();
  await expect.poll(pushed, { timeout: 30_000 }).toContainEqual([undefined, 0]);
});

test("unrelated Markdown, other languages and the git side of a diff get nothing", async () => {
  const server = await startServer({ files: { ".git/HEAD": "" } });
  const git = server.uriOf("notes/SKILL.md").replace("file:", "git:");
  for (const options of [{ path: "README.md" }, { path: "layout.il" }, { uri: git }]) {
    const file = await server.open(`${FAULTY.replace("key", "k¦ey")}${call('question: "A?", options: []')}`, options);
    expect([await file.rules(), await file.ask("completion"), await file.ask("hover")]).toEqual([[], null, null]);
  }
});

test("a side file has its calls checked", async () => {
  const server = await startServer({ files: { "notes/SKILL.md": plain("") } });
  expect(
    await (await server.open(call('question: "A?", options: []'), { path: "notes/phases/one.md" })).rules(),
  ).toEqual(["too-few-options"]);
});

test("a URI is matched in any spelling, and echoed in the client's", async () => {
  const server = await startServer();
  const file = await server.open(wired(`${TALL}\n\nanswers["¦Tone"]`), { uri: "file:///C%3A/notes/SKILL.md" });
  expect((await file.ask("definition", { textDocument: { uri: "file:///c:/notes/SKILL.md" } })).uri).toBe(file.uri);
});

test("what VS Code reports itself is left out only there", async () => {
  const text = plain("[a](gone.md)").replace("notes", "other");
  const rules = async (initializationOptions, languageId) =>
    (await (await startServer({ initializationOptions })).open(text, { languageId })).rules();
  expect(await rules({ isExtension: true }, "skill")).toEqual([]);
  expect(await rules({ isExtension: true }, "markdown")).toEqual(["name-mismatch", "broken-link"]);
  expect(await rules(undefined, "skill")).toEqual(["name-mismatch", "broken-link"]);
});

test("VS Code checks no image or definition, so those stay", async () => {
  const server = await startServer({ initializationOptions: { isExtension: true } });
  expect(await (await server.open(plain("![a](gone.png)\n\n[b]: gone.md"))).rules()).toEqual([
    "broken-link",
    "broken-link",
  ]);
});

test("the project's config wins over the settings, and is reloaded on change", async () => {
  const server = await startServer({ settings: { rules: { "long-option": "hint" } } });
  const file = await server.open(LONG_LABEL);
  const severitiesWith = async (config) => {
    server.write(".skill-intake.json", config);
    await server.connection.sendNotification("workspace/didChangeWatchedFiles", {
      changes: [{ uri: server.uriOf(".skill-intake.json"), type: 2 }],
    });
    return (await file.diagnostics()).map(({ severity }) => severity);
  };
  expect(await severitiesWith("{}")).toEqual([4]);
  expect(await severitiesWith('{ "rules": { "long-option": "error" } }')).toEqual([1]);
  expect(await severitiesWith('{ "ignore": ["notes"] }')).toEqual([]);
  expect(await severitiesWith('{ "rules": { "long-opton": "off" } }')).toEqual([4]);
  expect(server.messages).toEqual([
    expect.stringMatching(/\.skill-intake\.json: "rules\.long-opton" is no rule\. Did you mean "long-option"/),
  ]);
});

test("a link heals when its file appears", async () => {
  const server = await startServer({ files: { "notes/SKILL.md": "" } });
  const file = await server.open(plain("[a](new.md)"));
  expect(await file.rules()).toEqual(["broken-link"]);
  server.write("notes/new.md", "");
  await server.connection.sendNotification("workspace/didChangeWatchedFiles", {
    changes: [{ uri: server.uriOf("notes/new.md"), type: 1 }],
  });
  expect(await file.rules()).toEqual([]);
});

test("a file past the size limit gets one finding", async () => {
  expect(await (await (await startServer()).open(FAULTY + "x".repeat(5_300_000))).rules()).toEqual(["input-too-large"]);
});
