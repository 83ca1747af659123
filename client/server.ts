import * as vscode from "vscode";
import {
  ErrorAction,
  type ErrorHandler,
  LanguageClient,
  type LanguageClientOptions,
  RevealOutputChannelOn,
  State,
  TransportKind,
} from "vscode-languageclient/node";
import { type InitializationOptions, type Method, type Params, type Result, SOURCE } from "../server/protocol/requests";

const DEBUG_PORT = 6009;

/** The language server. It starts on first need, so a window with no skill in it pays nothing. */
export class Server implements vscode.Disposable {
  private readonly client: LanguageClient;
  private readonly changes = new vscode.EventEmitter<void>();
  private starting: Promise<void> | undefined;
  /** Counts recent crashes, and gives up on a server that has too many. */
  private crashes: ErrorHandler;
  /** Fires when the server has stopped or is up again. */
  readonly onDidChangeState = this.changes.event;

  constructor(context: vscode.ExtensionContext) {
    const run = { module: context.asAbsolutePath("dist/server.js"), transport: TransportKind.ipc };
    const debug = { ...run, options: { execArgv: [`--inspect=${DEBUG_PORT}`] } };
    const initializationOptions: InitializationOptions = { isExtension: true };
    // Cadence SKILL shares the `skill` language id, so the file name must match too. The server has the last word.
    const documentSelector = ["skill", "markdown"].flatMap((language) =>
      ["file", "untitled"].map((scheme) => ({ scheme, language, pattern: "**/*.{[mM][dD],markdown}" })),
    );
    const options: LanguageClientOptions = {
      documentSelector,
      initializationOptions,
      diagnosticCollectionName: SOURCE,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      errorHandler: {
        // Writes fail between a crash and the news of it. By default two such failures stop the client for good.
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: () => this.crashes.closed(),
      },
    };
    this.client = new LanguageClient("skillIntake", "Skill Intake", { run, debug }, options);
    this.crashes = this.client.createDefaultErrorHandler();
    this.client.onDidChangeState(({ newState }) => newState !== State.Starting && this.changes.fire());
  }

  get hasStarted(): boolean {
    return this.starting !== undefined;
  }

  get isStopped(): boolean {
    return this.hasStarted && this.client.state !== State.Running && this.client.state !== State.Starting;
  }

  start(): Promise<void> {
    // The language client shows a failure to start itself.
    this.starting ??= this.client.start().catch(() => {});
    return this.starting;
  }

  async restart(): Promise<void> {
    await this.starting;
    if (this.client.isRunning()) await this.client.stop().catch(() => {});
    this.starting = undefined;
    this.crashes = this.client.createDefaultErrorHandler();
    await this.start();
  }

  async request<M extends Method>(method: M, params: Params<M>, token?: vscode.CancellationToken): Promise<Result<M>> {
    await this.start();
    if (this.isStopped)
      throw new Error('The language server has stopped. Run "Skill Intake: Restart Language Server".');
    return token ? this.client.sendRequest(method, params, token) : this.client.sendRequest(method, params);
  }

  log(message: string): void {
    this.client.info(message);
  }

  async dispose(): Promise<void> {
    this.changes.dispose();
    await this.client.dispose();
  }
}
