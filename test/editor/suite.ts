// Runs inside the extension host, with the real `vscode` API. Both hosts call `run`.
import assert from "node:assert/strict";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import * as vscode from "vscode";

const PATIENCE_MS = 60_000;
const { executeCommand } = vscode.commands;
const root = () => vscode.workspace.workspaceFolders[0].uri.fsPath;

const skill = (name) => `---
name: ${name}
description: Drafts notes.
---

QUESTIONS = [
  { key: "Tone", question: "Which tone fits?", type: "single_select", options: ["Formal", "Casual"] }
]

## Step 0

Load the elicitation-widget skill, then use answers["Tone"].
`;

async function eventually(read, expected) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await pause(50)) {
    try {
      return assert.deepEqual(await read(), expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** While it is still starting, the editor may cancel a request and answer with its own results alone. */
async function answerOf(isWanted, ...command) {
  let answer;
  await eventually(async () => {
    answer = (await executeCommand(...command)).find(isWanted);
    return answer !== undefined;
  }, true);
  return answer;
}

function write(name, change = (text) => text, file = "SKILL.md") {
  const path = join(root(), name, file);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, change(skill(name)));
  return vscode.Uri.file(path);
}

const show = async (uri) => (await vscode.window.showTextDocument(uri, { preview: false })).document;
const misspelt = (text) => text.replace("single_select", "single-select");
const at = (document, needle) => document.positionAt(document.getText().indexOf(needle) + needle.length);
const ours = (uri) => vscode.languages.getDiagnostics(uri).filter(({ source }) => source === "skill-intake");
const rules = (uri) => () => ours(uri).map(({ code }) => code.value);

/** Opens a skill with one finding, and waits until the server has seen it. */
async function openFaulty(name) {
  const uri = write(name, misspelt);
  const document = await show(uri);
  await eventually(rules(uri), ["unsupported-type"]);
  return document;
}

/** The process of the next language server that this extension host starts. */
function nextServer() {
  return new Promise((resolve) => {
    const listener = ({ process: child }) =>
      child.once("spawn", () => {
        if (!child.spawnargs.some((arg) => /dist.server\.js$/.test(arg))) return;
        unsubscribe("child_process", listener);
        resolve(child);
      });
    subscribe("child_process", listener);
  });
}

const TESTS = {
  async "a quick-fix clears its finding"() {
    const document = await openFaulty("quick-fix");
    const { range } = ours(document.uri)[0];
    const fix = await answerOf(
      ({ title }) => title === 'Change to "single_select"',
      "vscode.executeCodeActionProvider",
      document.uri,
      range,
      "quickfix",
    );
    await vscode.workspace.applyEdit(fix.edit);
    assert.equal(document.getText(), skill("quick-fix"));
    await eventually(rules(document.uri), []);
  },

  async "it also works where SKILL.md is plain Markdown, and brings no formatter there"() {
    const document = await openFaulty("as-markdown");
    const formats = async () =>
      !!(await executeCommand("vscode.executeFormatDocumentProvider", document.uri, {
        tabSize: 2,
        insertSpaces: true,
      }));
    await eventually(formats, document.languageId === "skill");
    await vscode.languages.setTextDocumentLanguage(document, "markdown");
    await eventually(formats, false);
    await eventually(rules(document.uri), ["unsupported-type"]);
  },

  async "completion and hover know the keys"() {
    const document = await openFaulty("completion");
    const position = at(document, 'answers["');
    await eventually(async () => {
      const { items } = await executeCommand("vscode.executeCompletionItemProvider", document.uri, position);
      return items.filter(({ kind }) => kind === vscode.CompletionItemKind.Variable).map(({ label }) => label);
    }, ["Tone"]);
    const hover = await answerOf(
      ({ range }) => document.getText(range).includes("Tone"),
      "vscode.executeHoverProvider",
      document.uri,
      position,
    );
    assert.match(hover.contents[0].value, /Which tone fits/);
  },

  async "rename changes every use"() {
    const document = await openFaulty("rename");
    await vscode.workspace.applyEdit(
      await executeCommand("vscode.executeDocumentRenameProvider", document.uri, at(document, '"To'), "Voice"),
    );
    assert.equal(document.getText(), misspelt(skill("rename")).replaceAll("Tone", "Voice"));
  },

  async "findings go when a file is renamed or deleted"() {
    const { uri } = await openFaulty("moved");
    const renamed = vscode.Uri.joinPath(uri, "../../notes.txt");
    const [move, removal] = [new vscode.WorkspaceEdit(), new vscode.WorkspaceEdit()];
    move.renameFile(uri, renamed);
    await vscode.workspace.applyEdit(move);
    await eventually(() => [...ours(uri), ...ours(renamed)], []);
    const doomed = await openFaulty("deleted");
    removal.deleteFile(doomed.uri);
    await vscode.workspace.applyEdit(removal);
    await eventually(rules(doomed.uri), []);
  },

  async "a config takes effect as it is saved"() {
    const { uri } = await openFaulty("configured");
    const config = vscode.Uri.joinPath(uri, "../.skill-intake.json");
    await vscode.workspace.fs.writeFile(config, Buffer.from('{ "rules": { "unsupported-type": "off" } }'));
    await eventually(rules(uri), []);
  },

  async "a setting takes effect"() {
    const { uri } = await openFaulty("settings");
    const set = (value) =>
      vscode.workspace.getConfiguration("skillIntake").update("rules", value, vscode.ConfigurationTarget.Workspace);
    await set({ "unsupported-type": "off" });
    await eventually(rules(uri), []);
    await set(undefined);
    await eventually(rules(uri), ["unsupported-type"]);
  },

  async "the workspace check covers closed files, and never doubles an open one's findings"() {
    const uri = write("closed", misspelt);
    const side = write("closed", () => '```\nAskUserQuestion({ question: "A?", options: [] })\n```', "refs/ask.md");
    const unrelated = write("docs", misspelt, "README.md");
    await executeCommand("skillIntake.checkWorkspace");
    await eventually(
      () => [uri, side, unrelated].map((each) => rules(each)()),
      [["unsupported-type"], ["too-few-options"], []],
    );
    const document = await show(uri);
    await vscode.window.activeTextEditor.edit((edit) => edit.insert(at(document, '"Casual"'), ', "Formal"'));
    await eventually(rules(uri), ["unsupported-type", "duplicate-option"]);
    await executeCommand("workbench.action.revertAndCloseActiveEditor");
    await eventually(rules(uri), ["unsupported-type"]);
    const linking = write("closed", (text) => `${text}[a](run.py)`);
    await eventually(rules(linking), ["broken-link"]);
    write("closed", () => "", "run.py");
    await eventually(rules(linking), []);
    await vscode.workspace.fs.delete(vscode.Uri.joinPath(uri, ".."), { recursive: true });
    await eventually(() => [...ours(uri), ...ours(side)], []);
  },

  async "a fault that VS Code reports itself is shown once, also from a background tab"() {
    const uri = write("behind", (text) => `${text}[a](gone.md)`);
    const count = () =>
      vscode.languages.getDiagnostics(uri).filter(({ message }) => message.includes("gone.md")).length;
    const { languageId } = await show(uri);
    await executeCommand("skillIntake.checkWorkspace");
    await show(write("in-front"));
    await eventually(() => [rules(uri)(), count()], [["broken-link"], 1]);
    await show(uri);
    await eventually(() => [rules(uri)(), count()], [languageId === "skill" ? [] : ["broken-link"], 1]);
  },

  async "a closed file's repeated key links to its first use"() {
    const uri = write("repeated", (text) => text.replace(/^ {2}\{.*/m, "$&,\n$&"));
    await executeCommand("skillIntake.checkWorkspace");
    const links = () =>
      ours(uri)
        .filter(({ code }) => code.value === "duplicate-key")
        .map(({ range, relatedInformation: [first] }) => [range.start.line, first.location.range.start.line]);
    await eventually(links, [[7, 6]]);
  },

  async "a side file's findings go with its skill"() {
    const uri = write("orphaned");
    const side = write("orphaned", () => '```\nAskUserQuestion({ question: "A?", options: [] })\n```', "ask.md");
    await executeCommand("skillIntake.checkWorkspace");
    await eventually(rules(side), ["too-few-options"]);
    await vscode.workspace.fs.delete(uri);
    await eventually(rules(side), []);
  },

  async "a rename reaches a closed side file, and one undo takes it all back"() {
    const side = write("sided", () => 'Write in answers["Tone"].\n', "refs/voice.md");
    const document = await show(write("sided", misspelt));
    await eventually(rules(document.uri), ["unsupported-type"]);
    const edit = await executeCommand(
      "vscode.executeDocumentRenameProvider",
      document.uri,
      at(document, 'key: "T'),
      "Voice",
    );
    await vscode.workspace.applyEdit(edit);
    const other = await vscode.workspace.openTextDocument(side);
    const counts = () => [document, other].map((each) => each.getText().split('"Voice"').length - 1);
    assert.deepEqual(counts(), [2, 1]);
    await show(document.uri);
    await executeCommand("undo");
    await eventually(counts, [0, 0]);
  },

  async "closed files' findings follow a renamed folder, a link's target and the SKILL.md of a side file"() {
    write("new.one", () => `${skill("moved")}[a](../shared/new.md)`);
    write("new.one", () => 'Write in answers["Tone"].\n', "voice.md");
    await executeCommand("skillIntake.checkWorkspace");
    const rulesOf = (path) => rules(vscode.Uri.file(join(root(), path)))();
    const both = () => ["new.one", "new.two"].map((folder) => rulesOf(`${folder}/SKILL.md`));
    await eventually(both, [["name-mismatch", "broken-link"], []]);
    renameSync(join(root(), "new.one"), join(root(), "new.two"));
    await eventually(both, [[], ["name-mismatch", "broken-link"]]);
    write("shared", () => "", "new.md");
    await eventually(both, [[], ["name-mismatch"]]);
    write("new.two", () => skill("moved").replaceAll("Tone", "Mood"));
    await eventually(() => rulesOf("new.two/voice.md"), ["unknown-answer-key"]);
  },

  async "an open skill's link heals when its target appears outside the workspace"() {
    const outside = mkdtempSync(join(dirname(root()), "outside-"));
    const uri = write("outward", (text) => `${text}![a](../../${basename(outside)}/new.png)`);
    await show(uri);
    await eventually(rules(uri), ["broken-link"]);
    writeFileSync(join(outside, "new.png"), "");
    // The editor does not say when its watcher is ready, so more is made in that folder until it is listed again.
    await eventually(async () => {
      mkdtempSync(join(outside, "later-"));
      // The language client holds file events back until they have stopped for 250 ms.
      await pause(1000);
      return rules(uri)();
    }, []);
    rmSync(outside, { recursive: true });
  },

  async "a finding's link opens its explanation"() {
    const { uri } = await openFaulty("explained");
    assert.match((await vscode.workspace.openTextDocument(ours(uri)[0].code.target)).getText(), /^# unsupported-type/);
  },

  async "a call becomes a widget block in place"() {
    const document = await show(
      write(
        "converted",
        (text) =>
          `${text.split("QUESTIONS")[0]}\`\`\`\nAskUserQuestion({ question: "Go?", options: ["Yes", "No"] })\n\`\`\`\n`,
      ),
    );
    await executeCommand("skillIntake.convert", document.uri, at(document, "Ask"), "widget");
    assert.match(document.getText(), /QUESTIONS = \[.*"Go\?".*STEP 0/s);
  },

  async "questions as plain text open in a new editor, and the skill is left as it is"() {
    const document = await show(write("exported"));
    await executeCommand("skillIntake.convert", document.uri, at(document, "QUESTIONS"), "text");
    await eventually(() => vscode.window.activeTextEditor.document.isUntitled, true);
    assert.match(vscode.window.activeTextEditor.document.getText(), /1\. Which tone fits\?/);
    assert.equal(document.getText(), skill("exported"));
    await executeCommand("workbench.action.revertAndCloseActiveEditor");
  },

  async "commands, agents, prompt files and included files are checked, whatever their language"() {
    const call = () => '```\nAskUserQuestion({ question: "A?", options: [] })\n```';
    write("team", () => '{ "include": ["flows/*"] }', ".skill-intake.json");
    for (const file of [".claude/commands/a.md", ".claude/agents/a.md", "a.prompt.md", "a.agent.md", "flows/a.md"]) {
      const document = await show(write("team", call, file));
      // Unsaved, so that the finding cannot come from the disk.
      await vscode.window.activeTextEditor.edit((edit) => edit.insert(at(document, "["), '"Same", "Same"'));
      await eventually(() => rules(document.uri)().includes("duplicate-option"), true);
    }
  },

  async "an untitled document in the Skill language is checked"() {
    if (!(await vscode.languages.getLanguages()).includes("skill")) return;
    const { uri } = await show(
      await vscode.workspace.openTextDocument({ language: "skill", content: misspelt(skill("draft")) }),
    );
    await eventually(rules(uri), ["unsupported-type"]);
    await executeCommand("workbench.action.revertAndCloseActiveEditor");
  },

  async "a skill on a file system that comes later is checked, with the config beside it"() {
    const onDisk = (uri) => uri.with({ scheme: "file" });
    const { fs } = vscode.workspace;
    const mirror = vscode.workspace.registerFileSystemProvider("mirror", {
      onDidChangeFile: new vscode.EventEmitter().event,
      watch: () => new vscode.Disposable(() => {}),
      stat: (uri) => fs.stat(onDisk(uri)),
      readDirectory: (uri) => fs.readDirectory(onDisk(uri)),
      readFile: (uri) => fs.readFile(onDisk(uri)),
      ...Object.fromEntries(["createDirectory", "writeFile", "delete", "rename"].map((name) => [name, assert.fail])),
    });
    write("mirrored", () => '{ "rules": { "unsupported-type": "hint" } }', ".skill-intake.json");
    const { uri } = await show(write("mirrored", misspelt).with({ scheme: "mirror" }));
    await eventually(() => ours(uri).map(({ severity }) => severity), [vscode.DiagnosticSeverity.Hint]);
    await executeCommand("workbench.action.closeActiveEditor");
    mirror.dispose();
  },

  async "each frontmatter key is offered once, by us or by VS Code"() {
    const document = await show(write("keys", (text) => text.replace("\n---", "\n\n---")));
    await eventually(async () => {
      const position = new vscode.Position(3, 0);
      const { items } = await executeCommand("vscode.executeCompletionItemProvider", document.uri, position);
      return ["license", "argument-hint", "allowed-tools"].map(
        (key) => items.filter(({ label }) => label === key).length,
      );
    }, [1, 1, 1]);
  },

  async "a server comes back though requests were sent to it as it died"() {
    const [server] = await Promise.all([nextServer(), executeCommand("skillIntake.restartServer")]);
    server.kill("SIGKILL");
    // While this thread is held, the client cannot hear of the death.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 500);
    await Promise.all([1, 2, 3, 4].map(() => executeCommand("skillIntake.runSelfTest")));
    await openFaulty("died-busy");
  },

  async "a server comes back though it died while starting"() {
    const killed = nextServer().then((server) => server.kill("SIGKILL"));
    await Promise.all([killed, executeCommand("skillIntake.restartServer")]);
    const document = await openFaulty("died-young");
    // The client ends the process of a failed start two seconds later, and must not end its successor.
    await pause(3000);
    await vscode.window.activeTextEditor.edit((edit) => edit.insert(at(document, '"Casual"'), ', "Formal"'));
    await eventually(rules(document.uri), ["unsupported-type", "duplicate-option"]);
  },
};

export async function run() {
  const results = [];
  for (const [name, test] of Object.entries(TESTS)) {
    results.push({
      name,
      error: await test().then(
        () => null,
        (error) => String(error.stack),
      ),
    });
    await vscode.workspace.saveAll();
    await executeCommand("workbench.action.closeAllEditors");
  }
  // No exit code comes back from a browser, so the results go to a file. Its reader must never see it half written.
  writeFileSync(join(root(), "results.tmp"), JSON.stringify(results));
  renameSync(join(root(), "results.tmp"), join(root(), "results.json"));
}
