import * as vscode from "vscode";
import { displayName, reveal, toPosition, workspaceFolderUris } from "../editor";
import { createPanel, hostPage } from "../panels/page-host";
import type { Server } from "../server";
import { canCallTools, findModels } from "./editor-models";
import { type FromRehearsal, fromRehearsalSchema, type Run, savedRehearsalSchema, type View } from "./messages";
import { saveScenario } from "./save-scenario";
import { Session } from "./session";

export const REHEARSAL_VIEW = "skillIntake.rehearsal";
/** A model may stream a letter at a time. */
const DRAW_EVERY_MS = 40;

/** The panel in which one skill is rehearsed. */
export class RehearsalPanel {
  private static readonly open = new Map<string, RehearsalPanel>();
  /** The model that was last picked, for the next panel. */
  private static model: string | undefined;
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
    else new RehearsalPanel(extensionUri, server, uri, createPanel(REHEARSAL_VIEW, "Rehearsal", false));
  }

  /** Brings a panel back after a reload, with its transcript. */
  static serializer(extensionUri: vscode.Uri, server: Server): vscode.WebviewPanelSerializer {
    return {
      async deserializeWebviewPanel(panel, state): Promise<void> {
        const { data: saved } = savedRehearsalSchema.safeParse(state);
        if (saved) new RehearsalPanel(extensionUri, server, saved.uri, panel, saved.run);
        else panel.dispose();
      },
    };
  }

  private constructor(
    extensionUri: vscode.Uri,
    private readonly server: Server,
    private readonly uri: string,
    private readonly panel: vscode.WebviewPanel,
    saved?: Run,
  ) {
    RehearsalPanel.open.set(uri, this);
    const editor = {
      request: server.request.bind(server),
      findModels,
      folders: workspaceFolderUris,
      onChange: () => this.draw(),
    };
    this.session = new Session(uri, editor, { model: RehearsalPanel.model });
    if (saved) this.session.restore(saved);
    panel.title = `Rehearsal: ${this.name}`;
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
        const edits = contentChanges.map(({ range: { start, end }, text }) => ({
          range: { start: toPosition(start), end: toPosition(end) },
          text,
        }));
        if (edits.length > 0) this.session.noteEdit(document.uri.toString(), edits);
      }),
      ...(canCallTools() ? [vscode.lm.onDidChangeChatModels(() => this.refresh())] : []),
    ];
    this.panel.onDidDispose(() => {
      this.session.stop();
      vscode.Disposable.from(...subscriptions).dispose();
      if (RehearsalPanel.open.get(uri) === this) RehearsalPanel.open.delete(uri);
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
      this.post({ uri: this.uri, name: this.name, obstacle: this.obstacle, ...this.session.view });
    }, DRAW_EVERY_MS);
  }

  private async receive(message: FromRehearsal): Promise<unknown> {
    if (message.type === "manageTrust") return vscode.commands.executeCommand("workbench.trust.manage");
    const latest = message.type === "saveScenario" && (await this.session.latest());
    if (latest) return saveScenario(this.server, latest.plan, latest.entries);
    if (message.type === "choose") RehearsalPanel.model = message.choice.model ?? RehearsalPanel.model;
    return this.obstacle ? undefined : this.session.receive(message);
  }
}
