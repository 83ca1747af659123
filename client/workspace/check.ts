import * as vscode from "vscode";
import { type CheckSummary, type FileProblem, RULE_SCHEME, SOURCE } from "../../server/protocol/requests";
import { messageOf, plural } from "../../server/protocol/wording";
import { documentOf, hasTab, isMarkdown, isSameUri, toRange, urisIn, workspaceFolderUris } from "../editor";
import type { Server } from "../server";

const SEVERITIES = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  info: vscode.DiagnosticSeverity.Information,
  hint: vscode.DiagnosticSeverity.Hint,
};

/** Shows those of the server's findings for saved files that no open editor shows, so that none is ever shown twice. */
export class WorkspaceCheck implements vscode.Disposable {
  private readonly collection = vscode.languages.createDiagnosticCollection(`${SOURCE}-workspace`);
  private readonly findings = new Map<string, FileProblem[]>();
  private watching: vscode.Disposable | undefined;

  constructor(private readonly server: Server) {}

  async run(): Promise<void> {
    this.watching ??= this.watch();
    const options = { location: vscode.ProgressLocation.Notification, title: "Checking skills", cancellable: true };
    await vscode.window.withProgress(options, async (progress, token) => {
      let done = 0;
      const listener = this.server.onNotification("skillIntake/checkProgress", ({ checked, total }) => {
        progress.report({ message: `${checked} of ${total}`, increment: ((checked - done) * 100) / total });
        done = checked;
      });
      const { files, problems } = await this.request(token).finally(() => listener.dispose());
      const extent = `${token.isCancellationRequested ? "Cancelled after" : "Checked"} ${plural(files, "file")}`;
      void vscode.window.showInformationMessage(
        `${extent}: ${problems > 0 ? plural(problems, "problem") : "no problems"}.`,
      );
      if (problems > 0) await vscode.commands.executeCommand("workbench.actions.view.problems");
    });
  }

  dispose(): void {
    this.watching?.dispose();
    this.collection.dispose();
  }

  private request(token?: vscode.CancellationToken): Promise<CheckSummary> {
    const folders = workspaceFolderUris();
    return this.server.request("skillIntake/checkWorkspace", { folders }, token);
  }

  private show(uri: vscode.Uri): void {
    const shown = unreported(uri, this.findings.get(uri.toString()) ?? []);
    this.collection.set(uri, shown.length > 0 ? shown.map((problem) => toDiagnostic(uri, problem)) : undefined);
  }

  private watch(): vscode.Disposable {
    const { server, findings } = this;
    const checkAgain = (): void => void this.request().catch((error: unknown) => server.log(messageOf(error)));
    const showEach = (uris: readonly vscode.Uri[]): void => {
      for (const uri of uris) if (findings.has(uri.toString())) this.show(uri);
    };
    let visible = visibleUris();
    let hasStopped = false;
    return vscode.Disposable.from(
      server.onNotification("skillIntake/findings", ({ uri, problems }) => {
        if (problems.length > 0) findings.set(uri, problems);
        else findings.delete(uri);
        this.show(vscode.Uri.parse(uri));
      }),
      server.onDidChangeState(() => {
        // A new server knows nothing of what the last one found.
        if (hasStopped && !server.isStopped) {
          findings.clear();
          this.collection.clear();
          checkAgain();
        }
        hasStopped = server.isStopped;
      }),
      vscode.workspace.onDidChangeWorkspaceFolders(checkAgain),
      vscode.workspace.onDidOpenTextDocument(({ uri }) => showEach([uri])),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => showEach([uri])),
      vscode.workspace.onDidSaveTextDocument(({ uri }) => showEach([uri])),
      vscode.window.onDidChangeVisibleTextEditors(() => {
        showEach([...visible, ...visibleUris()]);
        visible = visibleUris();
      }),
      vscode.window.tabGroups.onDidChangeTabs(({ opened, closed }) => showEach(urisIn([...opened, ...closed]))),
    );
  }
}

/** The language client reports only on Markdown, and only while it is loaded and has a tab. */
function isOpen(uri: vscode.Uri): boolean {
  return isMarkdown(uri) && documentOf(uri) !== undefined && hasTab(uri);
}

function visibleUris(): vscode.Uri[] {
  return vscode.window.visibleTextEditors.map(({ document }) => document.uri);
}

/** VS Code drops its own findings when a skill's tab goes to the background. Ours, from the disk, fit only a saved one. */
function isDroppedByVsCode(uri: vscode.Uri): boolean {
  const document = documentOf(uri);
  return document?.languageId === "skill" && !document.isDirty && !visibleUris().some((each) => isSameUri(each, uri));
}

/** The findings that nobody else shows. */
function unreported(uri: vscode.Uri, problems: FileProblem[]): FileProblem[] {
  if (!isOpen(uri)) return problems;
  return isDroppedByVsCode(uri) ? problems.filter(({ isKnownToVsCode }) => isKnownToVsCode) : [];
}

function toDiagnostic(uri: vscode.Uri, { rule, severity, message, range, related }: FileProblem): vscode.Diagnostic {
  return Object.assign(new vscode.Diagnostic(toRange(range), message, SEVERITIES[severity]), {
    source: SOURCE,
    code: { value: rule, target: vscode.Uri.from({ scheme: RULE_SCHEME, path: `/${rule}.md` }) },
    relatedInformation: related && [
      { location: new vscode.Location(uri, toRange(related.range)), message: related.message },
    ],
  });
}
