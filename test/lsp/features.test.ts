import { describe, expect, test } from "vitest";
import { MODERN, startServer } from "../support/lsp";
import { block, call, plain, SECOND, TALL, wired } from "../support/skills";

const open = async (text, options) => (await startServer(options)).open(text);
const USES = `Use answers["Tone"] == 'Casual'. The **Tone** matters; tone it down.

answers = { "Tone": "Casual", "Length": "Long" }

[Elicitation complete]
Tone: Casual | Length: Long`;
const SKILL = wired(`${TALL}\n\n${USES}`);
const at = (needle, text = SKILL) => text.replace(needle, `${needle.slice(0, -1)}¦${needle.slice(-1)}`);

test("new frontmatter has its description as a tab stop, for a client that can start one", async () => {
  const added = async (snippetEditSupport) => {
    const capabilities = { ...MODERN, workspace: { workspaceEdit: { documentChanges: true, snippetEditSupport } } };
    const actions = await (await open("¦# Notes\n", { capabilities })).actions(["quickfix"]);
    return actions.find(({ title }) => title === "Add frontmatter").edit.documentChanges[0].edits[0];
  };
  expect((await added(true)).snippet.value).toMatch(/^---\nname: notes\ndescription: \$\{1:Say [^}]+\}\n---\n\n$/);
  expect((await added(false)).newText).toMatch(/^---\nname: notes\ndescription: Say [^}]+\n---\n\n$/);
});

test("completion is a snippet only for a client that has snippets", async () => {
  const text = wired("QUESTIONS = [{ ¦ }]");
  const first = async (options) => (await (await open(text, options)).ask("completion")).items[0].textEdit.newText;
  expect([await first(), await first({ capabilities: {} })]).toEqual([
    expect.stringMatching(/^key: "\$\{1:Key\}"$/),
    'key: "Key"',
  ]);
});

test.each([
  ["QUESTIONS", /any number, each with 2 to 4 options.*Example/s],
  ["options", /options: string\[\].*Required\. 2 to 4 options\..*under 5 words.*Example/s],
  ["single_select", /type: "single_select"/],
  ['"Length', /Length: Short/],
  ['answers["Tone', /Which tone fits.*- Formal\n- Casual/s],
])("hover on %s", async (needle, expected) => {
  expect((await (await open(at(needle))).ask("hover")).contents.value).toMatch(expected);
});

test("hover in a call has that host's limits", async () => {
  const file = await open(plain(call('question: "A?", hea¦der: "H"')));
  expect((await file.ask("hover")).contents.value).toContain("Up to 12 characters");
});

test("an author's text stays text in a hover", async () => {
  const file = await open(wired(`${block({ question: '"![x](http://a) <b>?"' })}\n\nanswers["T¦one"]`));
  expect((await file.ask("hover")).contents.value).toContain(String.raw`\!\[x\]\(http\:\/\/a\) \<b\>\?`);
});

test.each([
  ['answers["Tone', "Tone", 7],
  ["Tone: Casual", "Casual", 10],
])("definition, references and highlight from %s", async (needle, name, line) => {
  const file = await open(at(needle));
  expect((await file.ask("definition")).range.start.line).toBe(line);
  const references = await file.ask("references", { context: { includeDeclaration: false } });
  expect(references.map(({ range }) => file.textAt(range))).toEqual([name, name, name]);
  expect((await file.ask("documentHighlight")).map(({ kind }) => kind)).toEqual([3, 2, 2, 2]);
});

describe("rename", () => {
  test("changes a key everywhere in one edit, and asks about the prose", async () => {
    const file = await open(at('"Tone'));
    expect(await file.ask("prepareRename")).toMatchObject({ placeholder: "Tone" });
    const edit = await file.ask("rename", { newName: " Voice " });
    expect(file.after(edit)).toBe(SKILL.replaceAll("Tone", "Voice"));
    expect(
      edit.documentChanges[0].edits.filter(
        ({ annotationId }) => edit.changeAnnotations[annotationId]?.needsConfirmation,
      ),
    ).toHaveLength(1);
  });

  test("leaves the prose alone for a client that cannot ask", async () => {
    const file = await open(at('"Tone'), { capabilities: {} });
    expect(file.after(await file.ask("rename", { newName: "Voice" }))).toContain("**Tone**");
  });

  test("escapes a label for each place it stands in", async () => {
    const file = await open(at("Tone: Casual"));
    const renamed = file.after(await file.ask("rename", { newName: `It's "ok"` }));
    for (const form of [String.raw`"It's \"ok\""]`, String.raw`== 'It\'s "ok"'`, `Tone: It's "ok" |`])
      expect(renamed).toContain(form);
  });

  test.each([
    [" ", /empty/],
    ["length", /taken/],
    ["A: b", /ambiguous/],
  ])("refuses %j", async (newName, reason) => {
    await expect((await open(at('"Tone'))).ask("rename", { newName })).rejects.toThrow(reason);
  });
});

test("outline and folding cover blocks, calls and questions", async () => {
  const file = await open(wired(`${TALL}\n\n${call('question: "Ready?", header: "Go"')}`));
  const symbols = await file.ask("documentSymbol");
  expect(symbols.map(({ name, children }) => [name, ...children.map((child) => child.name)])).toEqual([
    ["QUESTIONS", "Tone", "Length"],
    ["AskUserQuestion", "Go"],
  ]);
  expect((await file.ask("foldingRange")).map(({ startLine, endLine }) => `${startLine}-${endLine}`)).toEqual([
    "5-17",
    "6-10",
    "12-16",
    "21-22",
  ]);
});

test("the formatter is registered for skills only, and is a source action everywhere", async () => {
  const server = await startServer();
  const file = await server.open(wired(block({}, SECOND)), { languageId: "markdown" });
  const lines = (start, end) => ({ range: { start: { line: start, character: 0 }, end: { line: end, character: 0 } } });
  expect(file.after(await file.ask("formatting"))).toBe(wired(TALL));
  expect(file.after(await file.ask("rangeFormatting", lines(6, 7)))).toBe(wired(TALL));
  expect(await file.ask("rangeFormatting", lines(0, 2))).toEqual([]);
  expect(file.after((await file.actions(["source.format"]))[0].edit)).toBe(wired(TALL));
  const formatters = server.registrations.filter(({ method }) => /formatting/i.test(method));
  expect(
    formatters.map(({ registerOptions }) => registerOptions.documentSelector.map(({ language }) => language)),
  ).toEqual(Array(2).fill(["skill", "skill"]));
  expect(server.capabilities.documentFormattingProvider).toBeUndefined();
});

describe("code actions", () => {
  const misspelt = SKILL.replace("single_select", "single-¦select");

  test("a finding offers its fix, two ways to ignore it, and its explanation", async () => {
    const server = await startServer({ initializationOptions: { isExtension: true } });
    const file = await server.open(misspelt);
    const actions = await file.actions(["quickfix"]);
    expect(actions.map(({ title }) => title)).toEqual([
      'Change to "single_select"',
      "Ignore unsupported-type here",
      "Ignore unsupported-type in this file",
      "Explain unsupported-type",
    ]);
    expect(file.after(actions[0].edit)).toBe(SKILL);
    expect(`${await server.connection.sendRequest("skillIntake/explain", { rule: "unsupported-type" })}`).toBe(
      server.cli("explain", "unsupported-type").stdout,
    );
  });

  test("a fix is for the current text, and carries its version", async () => {
    const file = await open(misspelt);
    await file.change(SKILL.indexOf("Tone"), SKILL.indexOf("Tone") + 4, "Tone");
    expect((await file.actions(["quickfix"]))[0].edit.documentChanges[0].textDocument.version).toBe(2);
  });

  test("fix-all makes the safe fixes and no others", async () => {
    const unsafe = (text) => text.replace("fits?", "fits");
    const file = await open(unsafe(misspelt.replace("},", "}")));
    const [action] = await file.actions(["source.fixAll"]);
    expect([action.kind, file.after(action.edit)]).toEqual(["source.fixAll.skillIntake", unsafe(SKILL)]);
  });

  test("one action turns a plain skill into a widget skill", async () => {
    const server = await startServer();
    const file = await server.open(plain("# Notes\n\nIntro.\n\n## Step 1\n\nWrite."));
    const text = file.after((await file.actions(["source.addIntake"]))[0].edit);
    expect(text).toMatch(/Intro\.\n\n## Questions.*QUESTIONS = .*## STEP 0.*\n\n## Step 1/s);
    expect(await (await server.open(text)).rules()).toEqual([]);
  });

  test("it is refused beside another list named QUESTIONS, but takes an empty one for the block", async () => {
    const server = await startServer();
    const add = ({ uri }) => server.connection.sendRequest("skillIntake/addIntake", { uri });
    const quiz = await server.open(plain('```py\nQUESTIONS = ["a", "b"]\n```'));
    expect(await quiz.actions(["source.addIntake"])).toEqual([]);
    await expect(add(quiz)).rejects.toThrow(/^Line 7 has another list named QUESTIONS/);
    const begun = await server.open(plain("```js\nQUESTIONS = []\n```"));
    expect(await (await server.open(begun.after(await add(begun)))).rules()).toEqual([]);
  });

  test("a wrong file name is mended by renaming the file", async () => {
    const server = await startServer();
    const file = await server.open(plain(""), { path: "notes/skill.md" });
    expect((await file.actions(["quickfix"]))[0].edit.documentChanges).toEqual([
      { kind: "rename", oldUri: file.uri, newUri: server.uriOf("notes/SKILL.md") },
    ]);
  });
});

test("a skill is a test if it has questions, or a block that cannot be read", async () => {
  const server = await startServer();
  const isListed = async (body) =>
    (await server.connection.sendRequest("skillIntake/testTarget", { uri: (await server.open(wired(body))).uri })) !==
    null;
  expect([await isListed(TALL), await isListed('QUESTIONS = ["Which?"]'), await isListed("QUESTIONS = []")]).toEqual([
    true,
    true,
    false,
  ]);
});

test("a block has a code lens with its count, Preview and Test", async () => {
  const file = await open(SKILL, { initializationOptions: { isExtension: true } });
  expect((await file.ask("codeLens")).map(({ command }) => command.title)).toEqual(["2 questions", "Preview", "Test"]);
});

test("the server's patterns still match past ASCII, once the build has escaped them", async () => {
  const code =
    'QUESTIONS = [{ key： “语气”, question: "哪种语气？", type: "single_select", options: ["正式", "随意"] }, — 注\n]';
  const file = await (await startServer()).open(wired(`${code}\n\nUse answers[“语调”].`));
  expect(await file.rules()).toEqual(["syntax-error", "curly-quotes", "syntax-error", "unknown-answer-key"]);
});

test("another editor gets a conversion as an edit, and a refused one disabled with its reason", async () => {
  const codeAction = { ...MODERN.textDocument.codeAction, disabledSupport: true };
  const capabilities = { ...MODERN, textDocument: { ...MODERN.textDocument, codeAction } };
  const file = await open(plain('## Step 3\n\nUse AskUserQuestion: "Which crop suits it?"\n- A) Pe¦as\n- B) Kale'), {
    capabilities,
  });
  const [exact, widget] = await file.actions(["refactor"]);
  expect([exact.command, file.after(exact.edit)]).toEqual([undefined, expect.stringContaining('header: "<header>"')]);
  expect([widget.edit, widget.disabled.reason]).toEqual([
    undefined,
    expect.stringContaining("depends on what comes before"),
  ]);
});
