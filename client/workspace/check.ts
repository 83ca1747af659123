import * as vscode from "vscode";
import { type FileProblem, RULE_SCHEME, SOURCE } from "../../server/protocol/requests";
import { messageOf, plural } from "../../server/protocol/wording";
import { hasTab, isSameUri, isSkillFile, toRange, urisIn } from "../editor";
import type { Server } from "../server";
import { findSkillFiles, isAtOrBelow, watchSkillFiles } from "./files";

const SEVERITIES = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  info: vscode.DiagnosticSeverity.Information,
  hint: vscode.DiagnosticSeverity.Hint,
};

/** The findings that no open editor shows, so that none is ever shown twice. */
export class WorkspaceCheck implements vscode.Disposable {
  private readonly collection = vscode.languages.createDiagnosticCollection(`${SOURCE}-workspace`);
  private files = new Map<string, vscode.Uri>();
  private watching: vscode.Disposable | undefined;

  constructor(private readonly server: Server) {}

  async run(): Promise<void> {
    this.watching ??= this.watch();
    const options = { location: vscode.ProgressLocation.Notification, title: "Checking skills", cancellable: true };
    const summary = await vscode.window.withProgress(options, (progress, token) => this.scan(progress, token));
    void vscode.window.showInformationMessage(summary.text);
    if (summary.problems > 0) await vscode.commands.executeCommand("workbench.actions.view.problems");
  }

  dispose(): void {
    this.watching?.dispose();
    this.collection.dispose();
  }

  private async scan(
    progress?: vscode.Progress<{ message: string; increment: number }>,
    token?: vscode.CancellationToken,
  ): Promise<{ text: string; problems: number }> {
    const uris = await findSkillFiles(this.server, token);
    if (!token?.isCancellationRequested) {
      this.files = new Map(uris.map((uri) => [uri.toString(), uri]));
      this.collection.forEach((uri) => void (this.files.has(uri.toString()) || this.collection.delete(uri)));
    }
    let [checked, problems] = [0, 0];
    for (const uri of uris) {
      if (token?.isCancellationRequested) break;
      problems += await this.check(uri);
      progress?.report({ message: `${++checked} of ${uris.length}`, increment: 100 / uris.length });
    }
    const files = `${token?.isCancellationRequested ? "Cancelled after" : "Checked"} ${plural(checked, "file")}`;
    return { text: `${files}: ${problems > 0 ? plural(problems, "problem") : "no problems"}.`, problems };
  }

  private async check(uri: vscode.Uri): Promise<number> {
    if (!this.files.has(uri.toString())) return 0;
    try {
      const problems = await this.server.request("skillIntake/checkFile", { uri: uri.toString() });
      const shown = this.files.has(uri.toString()) ? unreported(uri, problems) : [];
      this.collection.set(uri, shown.length > 0 ? shown.map((problem) => toDiagnostic(uri, problem)) : undefined);
      return problems.filter(({ severity }) => severity !== "hint").length;
    } catch (error) {
      if (this.server.isStopped) throw error;
      const unread = new vscode.Diagnostic(
        new vscode.Range(0, 0, 0, 0),
        `This file could not be checked: ${messageOf(error)}.`,
      );
      if (!isOpen(uri)) this.collection.set(uri, [Object.assign(unread, { source: SOURCE })]);
      return 1;
    }
  }

  private watch(): vscode.Disposable {
    const inBackground = (work: Promise<unknown>): void =>
      void work.catch((error: unknown) => this.server.log(messageOf(error)));
    const recheck = (uri: vscode.Uri): void => {
      if (isOpen(uri)) this.collection.delete(uri);
      if (!isOpen(uri) || isDroppedByVsCode(uri)) inBackground(this.check(uri));
    };
    let visible = visibleUris();
    // A file that came or went may be the target of a link.
    const recheckAround = (target: vscode.Uri): void => {
      for (const uri of this.files.values())
        if (isSkillFile(uri) && isAtOrBelow(target, vscode.Uri.joinPath(uri, ".."))) recheck(uri);
    };
    return vscode.Disposable.from(
      watchSkillFiles(this.server, {
        changed: recheck,
        created: recheckAround,
        reshaped: (token) => inBackground(this.scan(undefined, token)),
        deleted: (gone) => {
          for (const [key, uri] of this.files)
            if (isAtOrBelow(uri, gone) && this.files.delete(key)) this.collection.delete(uri);
          recheckAround(gone);
        },
      }),
      vscode.workspace.onDidOpenTextDocument(({ uri }) => recheck(uri)),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => recheck(uri)),
      vscode.window.onDidChangeVisibleTextEditors(() => {
        for (const uri of [...visible, ...visibleUris()]) recheck(uri);
        visible = visibleUris();
      }),
      vscode.window.tabGroups.onDidChangeTabs(({ opened, closed }) => {
        for (const uri of urisIn([...opened, ...closed])) recheck(uri);
      }),
    );
  }
}

function documentOf(uri: vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((document) => isSameUri(document.uri, uri));
}

/** The language client reports on a document only while it is loaded and has a tab. */
function isOpen(uri: vscode.Uri): boolean {
  return documentOf(uri) !== undefined && hasTab(uri);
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
