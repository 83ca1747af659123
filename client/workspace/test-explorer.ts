import * as vscode from "vscode";
import type { TestFailure } from "../../server/protocol/requests";
import { describeTest } from "../../server/protocol/test-log";
import { messageOf, plural } from "../../server/protocol/wording";
import { displayName, isMarkdown, isSkillFile, toRange } from "../editor";
import type { Server } from "../server";
import { findSkillFiles, isAtOrBelow, watchSkillFiles } from "./files";

/** While the author types, the list need only catch up at a pause. */
const TYPING_PAUSE_MS = 250;

/** One test for each file that asks questions. The workspace is searched only when the Testing view asks. */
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
    );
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
      vscode.workspace.onDidCloseTextDocument(({ uri }) => controller.items.get(uri.toString()) && this.schedule(uri)),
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
    for (const uri of uris.values()) if (!token?.isCancellationRequested) await this.update(uri);
  }

  private removeWhere(isGone: (uri: vscode.Uri) => boolean): void {
    for (const [id, { uri }] of [...this.controller.items]) if (uri && isGone(uri)) this.controller.items.delete(id);
  }

  private outdate(uri: vscode.Uri): void {
    const item = this.controller.items.get(uri.toString());
    if (item) this.controller.invalidateTestResults(item);
    this.schedule(uri);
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

  private async update(uri: vscode.Uri): Promise<void> {
    const { controller } = this;
    const id = uri.toString();
    const target = await this.server.request("skillIntake/testTarget", { uri: id }).catch(() => undefined);
    if (target === null) controller.items.delete(id);
    // A skill that cannot be read is listed all the same, so that its run says why.
    if (target === null || (!target && (controller.items.get(id) || !isSkillFile(uri)))) return;
    const item = controller.items.get(id) ?? controller.createTestItem(id, "", uri);
    const path = vscode.workspace.asRelativePath(uri);
    item.label = target?.name || displayName(uri);
    item.description = target ? `${plural(target.questions, "question")} · ${path}` : path;
    item.range = target && toRange(target.range);
    controller.items.add(item);
  }

  private async run(request: vscode.TestRunRequest, token: vscode.CancellationToken): Promise<void> {
    // A search may still be under way, so "all" cannot be taken from the list as it stands.
    if (!request.include) await this.search(token);
    const items = (request.include ?? [...this.controller.items].map(([, item]) => item)).filter(
      (item) => !request.exclude?.includes(item),
    );
    const run = this.controller.createTestRun(request);
    for (const item of items) run.enqueued(item);
    for (const item of items) {
      if (token.isCancellationRequested) break;
      run.started(item);
      const start = performance.now();
      try {
        const result = await this.server.request("skillIntake/runTest", { uri: item.id });
        const duration = performance.now() - start;
        if (result && item.uri) {
          const log = `${describeTest(vscode.workspace.asRelativePath(item.uri), result)}\n`;
          run.appendOutput(log.replaceAll("\n", "\r\n"), undefined, item);
        }
        if (result?.status === "passed") run.passed(item, duration);
        else if (result?.status === "failed")
          run.failed(
            item,
            result.failures.map((failure) => toMessage(item, failure)),
            duration,
          );
        else run.skipped(item);
      } catch (error) {
        run.errored(item, new vscode.TestMessage(messageOf(error)));
      }
    }
    run.end();
  }
}

/** Given what was expected, the editor would show a comparison in place of the sentence. The log has both. */
function toMessage({ uri }: vscode.TestItem, { message, range }: TestFailure): vscode.TestMessage {
  const result = new vscode.TestMessage(message);
  result.location = uri && new vscode.Location(uri, toRange(range));
  return result;
}
