import * as vscode from "vscode";
import type { Position } from "../../server/protocol/geometry";
import { COMMANDS, CONFIG_FILE } from "../../server/protocol/requests";
import { messageOf } from "../../server/protocol/wording";
import { addCall, markQuestion } from "../commands/add-intake";
import { mend } from "../commands/mend";
import {
  displayName,
  exists,
  hasTab,
  isMarkdown,
  isSameUri,
  reveal,
  type Target,
  targetOf,
  toPosition,
  urisIn,
} from "../editor";
import type { Edit } from "../identity/places";
import { type FromPreview, fromPreviewSchema, type PreviewView, type ToPreview } from "../messages";
import type { Server } from "../server";
import { EditLog } from "./edit-log";
import { hostPage } from "./page-host";

/** One preview panel, and the file whose skill it shows. */
export class Preview {
  /** Where the open block or call begins. */
  openCall: Target | undefined;
  private readonly post: (message: ToPreview) => void;
  private readonly log = new EditLog();
  private isReady = false;
  private isRefreshing = false;
  private isStale = false;
  private isEmpty = false;
  /** A file that has just become the active one. It is adopted only if it turns out to have something to show. */
  private candidate: vscode.Uri | undefined;
  private cursor: Position | undefined;
  /** The main file of the skill on show. */
  private main: string | undefined;

  constructor(
    readonly panel: vscode.WebviewPanel,
    extensionUri: vscode.Uri,
    private readonly server: Server,
    public uri: vscode.Uri | undefined,
    public isLocked: boolean,
  ) {
    this.post = hostPage(panel, extensionUri, {
      page: "preview",
      schema: fromPreviewSchema,
      ready: () => {
        this.isReady = true;
        this.log.forget();
        this.refresh();
      },
      reveal: (range, file = this.uri) => file && reveal(file, range),
      receive: (message) => this.receive(message),
    });
    const refreshIfOurs = (uris: readonly vscode.Uri[]): unknown =>
      uris.some((each) => this.dependsOn(each)) && this.refresh();
    const subscriptions = [
      this.log,
      server.onDidChangeFiles((uris) => (uris.some(mayBeFolder) ? this.refresh() : refreshIfOurs(uris))),
      vscode.workspace.onDidChangeConfiguration(
        (change) => change.affectsConfiguration("skillIntake") && this.refresh(),
      ),
      server.onDidChangeState(() => this.refresh()),
      vscode.workspace.onDidChangeTextDocument(({ document }) => refreshIfOurs([document.uri])),
      vscode.workspace.onDidCloseTextDocument((document) => refreshIfOurs([document.uri])),
      vscode.workspace.onDidRenameFiles(({ files }) => this.followRenames(files)),
      vscode.languages.onDidChangeDiagnostics(({ uris }) => refreshIfOurs(uris)),
      vscode.window.tabGroups.onDidChangeTabs(({ closed }) => refreshIfOurs(urisIn(closed))),
      vscode.window.onDidChangeActiveTextEditor((editor) => editor && this.follow(editor.document.uri)),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
        if (isSameUri(textEditor.document.uri, this.uri)) this.moveTo(toPosition(textEditor.selection.active));
      }),
    ];
    panel.onDidDispose(() => vscode.Disposable.from(...subscriptions).dispose());
  }

  follow(uri: vscode.Uri): void {
    // A lock on a file that is gone holds nothing.
    if (this.isEmpty) this.isLocked = false;
    if (this.isLocked || !isMarkdown(uri)) return;
    this.candidate = isSameUri(uri, this.uri) ? undefined : uri;
    this.refresh();
  }

  /** The cursor goes out after any pending text, so that it is read against the right cards. */
  moveTo(position: Position): void {
    this.cursor = position;
    if (!this.isRefreshing) this.sendCursor();
  }

  toggleLock(): void {
    this.isLocked = !this.isLocked;
    this.candidate = undefined;
    const active = targetOf()?.uri;
    if (active) this.follow(active);
    this.refresh();
  }

  /** A skill may load Markdown from anywhere in its repository, and a config may name the targets. */
  private dependsOn(file: vscode.Uri): boolean {
    return (
      this.uri !== undefined && (isSameUri(file, this.uri) || isMarkdown(file) || file.path.endsWith(`/${CONFIG_FILE}`))
    );
  }

  private followRenames(files: vscode.FileRenameEvent["files"]): void {
    const { uri } = this;
    for (const { oldUri, newUri } of files) this.post({ type: "renamed", from: `${oldUri}`, to: `${newUri}` });
    const moved = files.find(({ oldUri }) => `${uri?.path}/`.startsWith(`${oldUri.path}/`));
    if (!uri || !moved) return;
    this.uri = uri.with({ path: moved.newUri.path + uri.path.slice(moved.oldUri.path.length) });
    this.refresh();
  }

  /** At most one request is under way. Changes that arrive meanwhile are answered by the next. */
  private refresh(): void {
    this.isStale = true;
    if (this.isRefreshing || !this.isReady) return;
    this.isRefreshing = true;
    // The language client hears of the same change, and must send it first.
    setTimeout(async () => {
      this.isStale = false;
      await this.update().catch((error: unknown) => this.fail(error));
      this.isRefreshing = false;
      if (this.isStale) this.refresh();
      else this.sendCursor();
    });
  }

  private async update(): Promise<void> {
    if (this.server.isStopped) return this.show({ state: "stopped" });
    await this.adoptCandidate();
    const { uri } = this;
    // The editor keeps a document loaded for minutes after its tab and its file have gone.
    if (!uri || !(hasTab(uri) || (await exists(uri)))) return this.show({ state: "no-skill" });
    const edits = this.log.take(uri);
    const model = await this.server
      .request("skillIntake/preview", { uri: uri.toString(), main: this.main })
      .catch((error: unknown) => {
        this.log.putBack(edits);
        throw error;
      });
    if (!model) return this.show({ state: "no-skill" });
    this.main = model.main;
    const name = displayName(model.main ? vscode.Uri.parse(model.main) : uri);
    this.show({ state: "skill", uri: uri.toString(), name, isLocked: this.isLocked, ...model }, edits);
  }

  private async adoptCandidate(): Promise<void> {
    const { candidate } = this;
    if (!candidate) return;
    const model = await this.server.request("skillIntake/preview", { uri: candidate.toString() });
    if (this.candidate !== candidate) return;
    this.candidate = undefined;
    const hasForms = model && [model, ...(model.others ?? [])].some(({ forms }) => forms.length > 0);
    if (!(hasForms || model?.isSkill || model?.mentions?.length)) return;
    this.uri = candidate;
    this.cursor ??= targetOf(candidate)?.position;
  }

  /** A request that dies with the server leaves the cards as they are: its restart brings the next refresh. */
  private fail(error: unknown): void {
    this.server.log(`The preview could not be updated: ${messageOf(error)}`);
    if (this.server.isStopped) this.show({ state: "stopped" });
  }

  private show(view: PreviewView, edits?: Edit[]): void {
    this.isEmpty = view.state === "no-skill";
    if (this.isEmpty) this.log.forget();
    this.post({ type: "show", view, edits });
    if (view.state !== "stopped") this.setTitle(view.state === "skill" ? view.name : "Skill Intake");
  }

  private setTitle(name: string): void {
    try {
      this.panel.title = this.isLocked ? `[Preview] ${name}` : `Preview ${name}`;
    } catch {
      // The panel was closed while the server was answering.
    }
  }

  private sendCursor(): void {
    if (!this.cursor || !this.isReady) return;
    this.post({ type: "cursor", position: this.cursor });
    this.cursor = undefined;
  }

  private async receive(message: FromPreview): Promise<void> {
    const { uri } = this;
    if (message.type === "showing") {
      this.openCall = message.position && targetOf(message.uri, message.position);
    } else if (message.type === "action") {
      const { action } = message;
      if (action === "toggleLock") this.toggleLock();
      else if (action === "addCall") await (uri && addCall(this.server, uri));
      else await vscode.commands.executeCommand(COMMANDS[action], action === "addIntake" ? uri : undefined);
    } else if (uri && message.type === "addTarget") {
      await vscode.commands.executeCommand(COMMANDS.addTarget, uri.toString(), message.host);
      this.refresh();
    } else if (uri && message.type === "mend") {
      await mend(this.server, uri, message.step, message.host);
    } else if (message.type === "markQuestion") {
      await markQuestion(this.server, { uri: vscode.Uri.parse(message.uri), position: message.position });
    } else if (message.type === "submit") {
      const { uri: file, form, formId, selections } = message;
      const reply = await this.server.request("skillIntake/submit", { uri: file, form, selections });
      if (reply) this.post({ type: "reply", uri: file, formId, reply });
    }
  }
}

/** A folder that comes or goes is one change, with none for the files in it. */
function mayBeFolder({ path }: vscode.Uri): boolean {
  return !/[^/]\.[a-z]+$|\/(?:\.git|node_modules)\//i.test(path);
}
