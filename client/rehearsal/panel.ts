import * as vscode from "vscode";
import { displayName, reveal, workspaceFolderUris } from "../editor";
import { createPanel, hostPage } from "../panels/page-host";
import type { Server } from "../server";
import { canCallTools, findModels } from "./editor-models";
import { type FromRehearsal, fromRehearsalSchema, type View } from "./messages";
import { Session } from "./session";

const REHEARSAL_VIEW = "skillIntake.rehearsal";
/** A model may stream a letter at a time. */
const DRAW_EVERY_MS = 40;

/** The panel in which one skill is rehearsed. */
export class RehearsalPanel {
  private static readonly open = new Map<string, RehearsalPanel>();
  /** The model that was last picked, for the next panel. */
  private static model: string | undefined;
  private readonly panel: vscode.WebviewPanel;
  private readonly post: (view: View) => void;
  private readonly session: Session;
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** Shows the panel of the skill that a file belongs to. Nothing goes to a model until the author starts. */
  static async show(extensionUri: vscode.Uri, server: Server, file: vscode.Uri): Promise<void> {
    const plan = await server.request("skillIntake/planRehearsal", { uri: file.toString(), folders: [] });
    const uri = plan?.files[0]?.uri;
    if (!uri) throw new Error(`${displayName(file)} is not a skill, or one of a skill's files.`);
    const existing = RehearsalPanel.open.get(uri);
    if (existing) existing.panel.reveal();
    else RehearsalPanel.open.set(uri, new RehearsalPanel(extensionUri, server, uri));
  }

  private constructor(
    extensionUri: vscode.Uri,
    server: Server,
    private readonly uri: string,
  ) {
    const editor = {
      request: server.request.bind(server),
      findModels,
      folders: workspaceFolderUris,
      onChange: () => this.draw(),
    };
    this.session = new Session(uri, editor, { model: RehearsalPanel.model });
    this.panel = createPanel(REHEARSAL_VIEW, `Rehearsal: ${this.name}`, false);
    this.post = hostPage(this.panel, extensionUri, {
      page: "rehearsal",
      schema: fromRehearsalSchema,
      ready: () => this.refresh(),
      reveal: (range, file) => reveal(file ?? vscode.Uri.parse(uri), range),
      receive: (message) => this.receive(message),
    });
    const subscriptions = [
      this.panel.onDidChangeViewState(() => this.panel.active && this.refresh()),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.refresh()),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length > 0) this.session.noteEdit(document.uri.toString());
      }),
      ...(canCallTools() ? [vscode.lm.onDidChangeChatModels(() => this.refresh())] : []),
    ];
    this.panel.onDidDispose(() => {
      this.session.stop();
      vscode.Disposable.from(...subscriptions).dispose();
      RehearsalPanel.open.delete(uri);
    });
  }

  private get name(): string {
    return displayName(vscode.Uri.parse(this.uri));
  }

  private get obstacle(): View["obstacle"] {
    if (!canCallTools()) return "old-editor";
    return vscode.workspace.isTrusted ? undefined : "restricted";
  }

  private async refresh(): Promise<void> {
    this.draw();
    if (!this.obstacle) await this.session.refresh();
  }

  private draw(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.post({ name: this.name, obstacle: this.obstacle, ...this.session.view });
    }, DRAW_EVERY_MS);
  }

  private receive(message: FromRehearsal): unknown {
    if (message.type === "manageTrust") return vscode.commands.executeCommand("workbench.trust.manage");
    if (message.type === "choose") RehearsalPanel.model = message.choice.model ?? RehearsalPanel.model;
    return this.obstacle ? undefined : this.session.receive(message);
  }
}
