import * as vscode from "vscode";
import { COMMANDS } from "../../server/protocol/requests";
import { describeWorksOn, hostsThatMatter, verdictOf, type WorksOn } from "../../server/protocol/works-on";
import { isSameUri, isSkillFile } from "../editor";
import type { Server } from "../server";

/** A pause in typing. It also outlasts the language client's batching of file events, so the server hears first. */
const DELAY_MS = 400;

/** The "Works on" verdict of the skill in the active editor, among the editor's language status items. */
export class WorksOnStatus implements vscode.Disposable {
  private readonly item = vscode.languages.createLanguageStatusItem("skillIntake.worksOn", []);
  private readonly subscriptions: vscode.Disposable[];
  private timer: ReturnType<typeof setTimeout> | undefined;
  private updates = 0;

  constructor(private readonly server: Server) {
    this.item.name = "Skill Intake: Works on";
    const schedule = (): void => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void this.update(), DELAY_MS);
    };
    const isActive = (uri: vscode.Uri): boolean => isSameUri(uri, vscode.window.activeTextEditor?.document.uri);
    this.subscriptions = [
      this.item,
      server.onDidChangeFiles(schedule),
      server.onDidChangeState(schedule),
      vscode.window.onDidChangeActiveTextEditor(schedule),
      vscode.workspace.onDidChangeTextDocument(({ document }) => isActive(document.uri) && schedule()),
      vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("skillIntake") && schedule()),
      vscode.languages.onDidChangeDiagnostics(({ uris }) => uris.some(isActive) && schedule()),
    ];
    schedule();
  }

  dispose(): void {
    clearTimeout(this.timer);
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private async update(): Promise<void> {
    const update = ++this.updates;
    const document = vscode.window.activeTextEditor?.document;
    // With the focus in the preview there is no active editor, and the item is not on show.
    if (!document) return;
    const { uri } = document;
    const hosts = isSkillFile(uri)
      ? await this.server.request("skillIntake/worksOn", { uri: uri.toString() }).catch(() => null)
      : null;
    if (update !== this.updates) return;
    if (hosts) this.show(document, hosts);
    else this.item.selector = [];
  }

  private show({ uri }: vscode.TextDocument, hosts: readonly WorksOn[]): void {
    const { item } = this;
    const targets = hosts.filter(({ target }) => target);
    const failing = targets.map(verdictOf).find(({ answer }) => answer === "no");
    // A pattern is a glob, and would misread a folder called [draft].
    item.selector = { scheme: uri.scheme, pattern: uri.path.replace(/[[\]{}*?]/g, "[$&]") };
    item.text = describeWorksOn(hostsThatMatter(hosts));
    item.detail = failing?.reason ?? (targets.length > 0 ? "" : "This skill has no targets.");
    item.severity = failing ? vscode.LanguageStatusSeverity.Warning : vscode.LanguageStatusSeverity.Information;
    item.command = { title: "Show Every Host", command: COMMANDS.openPreview, arguments: [uri] };
  }
}
