// This folder has the views that cover a whole workspace rather than one open file. This one fills the Testing view.

import * as vscode from "vscode";
import type { TestFailure, TestResult, TestTarget } from "../../server/protocol/requests";
import { describeTest } from "../../server/protocol/test-log";
import { messageOf, plural } from "../../server/protocol/wording";
import { displayName, isMarkdown, isSameUri, isSkillFile, toRange } from "../editor";
import { SCENARIO_TAG, showScenarios, watchScenarioFiles } from "../rehearsal/scenario-items";
import { ScenarioRunner } from "../rehearsal/scenario-runner";
import type { Server } from "../server";
import { findSkillFiles, isAtOrBelow, watchSkillFiles } from "./files";

/** While the author types, the list need only catch up at a pause. */
const TYPING_PAUSE_MS = 250;
/** What the id of a file's item begins with. A skill's row has the URI of its main file. */
const FILE = "file ";
/** It marks what the default profile can run, which a scenario is not. */
const OFFLINE_TAG = new vscode.TestTag("offline");

/** A row for each skill that asks, with its files and scenarios beneath. The workspace is searched only when the Testing view asks. */
export class TestExplorer implements vscode.Disposable {
  private readonly controller = vscode.tests.createTestController("skillIntake", "Skill Intake");
  private readonly subscriptions: vscode.Disposable[];
  private readonly timers = new Map<string, ReturnType<typeof setTimeout>>();
  private hasSearched = false;

  constructor(private readonly server: Server) {
    const { controller } = this;
    controller.resolveHandler = () => this.search();
    controller.refreshHandler = (token) => this.search(token);
    controller.createRunProfile(
      "Test",
      vscode.TestRunProfileKind.Run,
      (request, token) => this.run(request, token),
      true,
      OFFLINE_TAG,
    );
    const runner = new ScenarioRunner(controller, server);
    const rehearse = async (request: vscode.TestRunRequest, token: vscode.CancellationToken): Promise<void> => {
      if (!request.include) await this.search(token);
      await runner.run(request, itemsOf(controller.items), token);
    };
    controller.createRunProfile("Rehearse Scenarios", vscode.TestRunProfileKind.Run, rehearse, false, SCENARIO_TAG);
    const updateOpen = (): void => {
      for (const { uri } of vscode.workspace.textDocuments) this.schedule(uri);
    };
    this.subscriptions = [
      controller,
      server.onDidChangeState(updateOpen),
      vscode.workspace.onDidOpenTextDocument(({ uri }) => this.schedule(uri)),
      vscode.workspace.onDidChangeTextDocument(
        ({ document, contentChanges }) => contentChanges.length > 0 && this.outdate(document.uri),
      ),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => {
        for (const row of this.rowsWith((each) => isSameUri(each, uri))) if (row.uri) this.schedule(row.uri);
      }),
      watchScenarioFiles((skill) => this.schedule(skill)),
      watchSkillFiles(server, {
        changed: (uri) => this.outdate(uri),
        deleted: (gone) => this.removeWhere((uri) => isAtOrBelow(uri, gone)),
        reshaped: (token) =>
          void (this.hasSearched && this.search(token).catch((error: unknown) => server.log(messageOf(error)))),
      }),
    ];
    updateOpen();
  }

  dispose(): void {
    for (const timer of this.timers.values()) clearTimeout(timer);
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private async search(token?: vscode.CancellationToken): Promise<void> {
    this.hasSearched = true;
    const open = vscode.workspace.textDocuments.map(({ uri }) => uri).filter(isMarkdown);
    const uris = new Map([...open, ...(await findSkillFiles(this.server, token))].map((uri) => [uri.toString(), uri]));
    if (token?.isCancellationRequested) return;
    this.removeWhere((uri) => !uris.has(uri.toString()));
    for (const uri of uris.values()) if (!token?.isCancellationRequested) await this.update(uri, { skipsSides: true });
  }

  private removeWhere(isGone: (uri: vscode.Uri) => boolean): void {
    for (const { id, uri } of this.rowsWith(isGone)) {
      if (uri && isGone(uri)) this.controller.items.delete(id);
      else if (uri) this.schedule(uri);
    }
  }

  /** The skills that have such a file. Several may load the same. */
  private rowsWith(isWanted: (uri: vscode.Uri) => boolean): vscode.TestItem[] {
    return itemsOf(this.controller.items).filter((row) =>
      [row, ...itemsOf(row.children)].some(({ uri }) => uri && isWanted(uri)),
    );
  }

  private outdate(uri: vscode.Uri): void {
    const rows = this.rowsWith((each) => isSameUri(each, uri));
    if (rows.length > 0) this.controller.invalidateTestResults(rows);
    for (const each of [uri, ...rows.flatMap((row) => row.uri ?? [])]) this.schedule(each);
  }

  private schedule(uri: vscode.Uri): void {
    if (!isMarkdown(uri) || !this.server.hasStarted) return;
    const id = uri.toString();
    clearTimeout(this.timers.get(id));
    this.timers.set(
      id,
      setTimeout(() => this.timers.delete(id) && void this.update(uri), TYPING_PAUSE_MS),
    );
  }

  /** Updates the row of the skill that a file belongs to. */
  private async update(uri: vscode.Uri, { skipsSides = false } = {}): Promise<void> {
    const { items } = this.controller;
    const id = uri.toString();
    const target = await this.server.request("skillIntake/testTarget", { uri: id, skipsSides }).catch(() => undefined);
    if (target === null || (target && target.uri !== id)) items.delete(id);
    if (target) this.show(target);
    // A skill that cannot be read is listed all the same, so that its run says why.
    else if (target === undefined && isSkillFile(uri) && !items.get(id))
      this.itemIn(items, id, uri, displayName(uri)).description = vscode.workspace.asRelativePath(uri);
  }

  private show({ uri: id, name, questions, range, files, scenarios }: TestTarget): void {
    const uri = vscode.Uri.parse(id);
    const row = this.itemIn(this.controller.items, id, uri, name || displayName(uri));
    row.description = `${plural(questions, "question")} · ${vscode.workspace.asRelativePath(uri)}`;
    const listed = files.some((file) => file.uri !== id) ? files : [];
    // Two items on one line would make its button in the gutter ask which is meant.
    row.range = listed.some((file) => file.uri === id) ? undefined : toRange(range);
    for (const child of filesUnder(row))
      if (!listed.some((file) => FILE + file.uri === child.id)) row.children.delete(child.id);
    for (const [index, file] of listed.entries()) {
      const child = this.itemIn(row.children, FILE + file.uri, vscode.Uri.parse(file.uri), file.path);
      child.description = plural(file.questions, "question");
      child.range = toRange(file.range);
      child.sortText = String(index).padStart(5, "0");
    }
    showScenarios(this.controller, row, scenarios);
  }

  private itemIn(items: vscode.TestItemCollection, id: string, uri: vscode.Uri, label: string): vscode.TestItem {
    const item = items.get(id) ?? this.controller.createTestItem(id, label, uri);
    item.label = label;
    if (item.tags.length === 0) item.tags = [OFFLINE_TAG];
    items.add(item);
    return item;
  }

  private async run(request: vscode.TestRunRequest, token: vscode.CancellationToken): Promise<void> {
    // A search may still be under way, so "all" cannot be taken from the list as it stands.
    if (!request.include) await this.search(token);
    const isIncluded = (item: vscode.TestItem): boolean => !request.exclude?.includes(item);
    const items = (request.include ?? itemsOf(this.controller.items))
      .filter((item) => isIncluded(item) && item.tags.some(({ id }) => id === OFFLINE_TAG.id))
      .flatMap((item) => [item, ...filesUnder(item).filter(isIncluded)]);
    const run = this.controller.createTestRun(request);
    for (const item of items) run.enqueued(item);
    for (const row of new Set(items.map((item) => item.parent ?? item))) {
      if (token.isCancellationRequested) break;
      await this.runSkill(
        run,
        row,
        [row, ...filesUnder(row)].filter((item) => items.includes(item)),
      );
    }
    run.end();
  }

  /** `items` are the skill's row and its files, as far as they were asked for. */
  private async runSkill(run: vscode.TestRun, row: vscode.TestItem, items: vscode.TestItem[]): Promise<void> {
    for (const item of items) run.started(item);
    const start = performance.now();
    try {
      const whole = await this.server.request("skillIntake/runTest", { uri: row.id });
      const duration = performance.now() - start;
      const files = new Set(items.flatMap((item) => (item === row ? [] : `${item.uri}`)));
      for (const item of items) {
        const result = item === row ? whole : whole?.files?.find(({ uri }) => FILE + uri === item.id);
        if (result) run.appendOutput(logOf(item, result), undefined, item);
        // A failure shows once in the editor: on its file's item, if that runs.
        const failures = result?.failures.filter(({ uri = row.id }) => item !== row || !files.has(uri)) ?? [];
        const messages = failures.map((failure) => toMessage(item, failure));
        if (result?.status === "passed") run.passed(item, duration);
        else if (result?.status === "failed") run.failed(item, messages, duration);
        else run.skipped(item);
      }
    } catch (error) {
      for (const item of items) run.errored(item, new vscode.TestMessage(messageOf(error)));
    }
  }
}

function itemsOf(collection: vscode.TestItemCollection): vscode.TestItem[] {
  return [...collection].map(([, item]) => item);
}

function filesUnder(row: vscode.TestItem): vscode.TestItem[] {
  return itemsOf(row.children).filter(({ id }) => id.startsWith(FILE));
}

function logOf(item: vscode.TestItem, result: TestResult): string {
  const pathOf = (uri: string): string => vscode.workspace.asRelativePath(vscode.Uri.parse(uri));
  return `${describeTest(pathOf(`${item.uri}`), result, pathOf)}\n`.replaceAll("\n", "\r\n");
}

/** Given what was expected, the editor would show a comparison in place of the sentence. The log has both. */
function toMessage(item: vscode.TestItem, { message, range, uri }: TestFailure): vscode.TestMessage {
  const result = new vscode.TestMessage(message);
  const file = uri ? vscode.Uri.parse(uri) : item.uri;
  result.location = file && new vscode.Location(file, toRange(range));
  return result;
}
