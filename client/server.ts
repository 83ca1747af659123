import * as vscode from "vscode";
import {
  type BaseLanguageClient,
  ErrorAction,
  type ErrorHandler,
  type LanguageClientOptions,
  RevealOutputChannelOn,
  State,
} from "vscode-languageclient";
import {
  type InitializationOptions,
  type Method,
  type Notifications,
  type Params,
  type Result,
  SOURCE,
} from "../server/protocol/requests";
import { isMarkdown, MARKDOWN_LANGUAGES } from "./editor";
import { serveFiles } from "./file-requests";

export type CreateClient = (id: string, name: string, options: LanguageClientOptions) => BaseLanguageClient;

/** Cadence SKILL shares the `skill` language id, so there the name must match too. The server has the last word. */
function documentSelector(schemes: Iterable<string>): LanguageClientOptions["documentSelector"] {
  return [...schemes].flatMap((scheme) => [
    ...MARKDOWN_LANGUAGES.map((language) => ({ scheme, language })),
    { scheme, language: "skill", pattern: scheme === "untitled" ? undefined : "**/*.{[mM][dD],markdown}" },
  ]);
}

/** The language server. It starts on first need, so a window with no skill in it pays nothing. */
export class Server implements vscode.Disposable {
  private readonly client: BaseLanguageClient;
  private readonly changes = new vscode.EventEmitter<void>();
  private readonly fileChanges = new vscode.EventEmitter<vscode.Uri[]>();
  private readonly schemes = new Set(["file", "untitled"]);
  private readonly opening = vscode.workspace.onDidOpenTextDocument(({ uri }) => {
    // A selector is fixed at the start, and a virtual file system may come later.
    if (this.hasStarted && isMarkdown(uri) && !this.schemes.has(uri.scheme)) void this.restart();
  });
  private starting: Promise<void> | undefined;
  /** Counts recent crashes, and gives up on a server that has too many. */
  private crashes: ErrorHandler;
  /** Fires when the server has stopped or is up again. */
  readonly onDidChangeState = this.changes.event;
  /** Fires when files have changed on disk and the server knows it. A watcher of our own would fire before that. */
  readonly onDidChangeFiles = this.fileChanges.event;

  constructor(createClient: CreateClient) {
    const initializationOptions: InitializationOptions = { isExtension: true, servesFiles: true };
    const options: LanguageClientOptions = {
      initializationOptions,
      diagnosticCollectionName: SOURCE,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      errorHandler: {
        // Writes fail between a crash and the news of it. By default two such failures stop the client for good.
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: () => this.crashes.closed(),
      },
    };
    this.client = createClient("skillIntake", "Skill Intake", options);
    serveFiles(this.client);
    this.onNotification("skillIntake/filesChanged", ({ uris }) =>
      this.fileChanges.fire(uris.map((uri) => vscode.Uri.parse(uri))),
    );
    this.crashes = this.client.createDefaultErrorHandler();
    this.client.onDidChangeState(({ newState }) => newState !== State.Starting && this.changes.fire());
  }

  get hasStarted(): boolean {
    return this.starting !== undefined;
  }

  get isStopped(): boolean {
    return this.hasStarted && this.client.state !== State.Running && this.client.state !== State.Starting;
  }

  restart(): Promise<void> {
    const { workspaceFolders = [], textDocuments } = vscode.workspace;
    for (const { uri } of [...workspaceFolders, ...textDocuments.filter((document) => isMarkdown(document.uri))])
      this.schemes.add(uri.scheme);
    this.starting = this.startAfter(this.starting);
    return this.starting;
  }

  async request<M extends Method>(method: M, params: Params<M>, token?: vscode.CancellationToken): Promise<Result<M>> {
    await (this.starting ?? this.restart());
    if (this.isStopped)
      throw new Error('The language server has stopped. Run "Skill Intake: Restart Language Server".');
    return token ? this.client.sendRequest(method, params, token) : this.client.sendRequest(method, params);
  }

  onNotification<M extends keyof Notifications>(
    method: M,
    listener: (params: Notifications[M]) => void,
  ): vscode.Disposable {
    return this.client.onNotification(method, listener);
  }

  log(message: string): void {
    this.client.info(message);
  }

  showLog(): void {
    this.client.outputChannel.show(true);
  }

  async dispose(): Promise<void> {
    this.opening.dispose();
    this.changes.dispose();
    this.fileChanges.dispose();
    await this.client.dispose();
  }

  private async startAfter(earlier: Promise<void> | undefined): Promise<void> {
    const { client } = this;
    if (earlier) await earlier;
    if (client.isRunning()) await client.stop().catch(() => {});
    this.crashes = client.createDefaultErrorHandler();
    client.clientOptions.documentSelector = documentSelector(this.schemes);
    // The language client shows a failure to start itself.
    await client.start().catch(() => {});
  }
}
