import * as vscode from "vscode";
import { INTERRUPTIONS, Interruption, MOST_TURNS } from "../../server/protocol/interruptions";
import { printable } from "../../server/protocol/printable";
import type { Move, Played, RehearsalPlan } from "../../server/protocol/rehearsal";
import type { Outcome, Scenario } from "../../server/protocol/scenario";
import { DEFAULT_RUNS, describeRuns, describeSending, playOut, tally } from "../../server/protocol/scenario-runs";
import { transcriptOf } from "../../server/protocol/transcript";
import { messageOf, plural } from "../../server/protocol/wording";
import { toRange, workspaceFolderUris } from "../editor";
import type { Server } from "../server";
import { canCallTools, findModels } from "./editor-models";
import type { Model } from "./model";
import { idOf, scenariosUnder } from "./scenario-items";
import { OLDEST_EDITOR } from "./version";

interface Job {
  item: vscode.TestItem;
  plan: RehearsalPlan;
  scenario: Scenario;
}

/** Runs scenarios from the Testing view. Nothing is sent until the author has seen what goes, and picked a model. */
export class ScenarioRunner {
  private lastModel: string | undefined;

  constructor(
    private readonly controller: vscode.TestController,
    private readonly server: Server,
  ) {}

  /** `rows` are all the skills in the view. */
  async run(
    request: vscode.TestRunRequest,
    rows: readonly vscode.TestItem[],
    token: vscode.CancellationToken,
  ): Promise<void> {
    const isIncluded = (item: vscode.TestItem): boolean => !request.exclude?.includes(item);
    const wanted = (request.include ?? rows).filter(isIncluded).flatMap((item) => [item, ...scenariosUnder(item)]);
    const items = rows.flatMap(scenariosUnder).filter((item) => wanted.includes(item) && isIncluded(item));
    const run = this.controller.createTestRun(request);
    const stopping = new AbortController();
    for (const each of [token, run.token]) each.onCancellationRequested(() => stopping.abort());
    let left = items;
    try {
      const jobs = await this.prepare(run, items);
      left = jobs.map(({ item }) => item);
      const model = jobs.length > 0 ? await this.pickModel(jobs, token) : undefined;
      if (!model) return;
      for (const { item } of jobs) run.enqueued(item);
      for (const job of jobs) {
        await this.runScenario(run, job, model, stopping.signal);
        left.shift();
      }
    } catch (error) {
      // After a provider's fault, the scenarios that are left would only meet the same.
      const [first, ...rest] = left;
      if (first && !stopping.signal.aborted) run.errored(first, new vscode.TestMessage(describeError(error)));
      for (const item of stopping.signal.aborted ? left : rest) run.skipped(item);
    } finally {
      run.end();
    }
  }

  /** Reads each skill and its scenario file as they are now. What cannot be read is marked, and the rest goes on. */
  private async prepare(run: vscode.TestRun, items: readonly vscode.TestItem[]): Promise<Job[]> {
    const jobs: Job[] = [];
    for (const uri of new Set(items.flatMap(({ parent }) => parent?.id ?? []))) {
      const own = items.filter(({ parent }) => parent?.id === uri);
      try {
        const found = await this.server.request("skillIntake/scenarios", { uri });
        const plan = await this.server.request("skillIntake/planRehearsal", { uri, folders: workspaceFolderUris() });
        const errors = (found?.errors ?? []).map(({ message, range }) =>
          messageAt(message, found && vscode.Uri.parse(found.uri), toRange(range)),
        );
        for (const item of own) {
          const scenario = found?.scenarios.find((each) => idOf(each.scenario.name) === item.id)?.scenario;
          if (plan && scenario) jobs.push({ item, plan, scenario });
          else if (errors.length > 0) run.errored(item, errors);
          else run.skipped(item);
        }
      } catch (error) {
        for (const item of own) run.errored(item, new vscode.TestMessage(messageOf(error)));
      }
    }
    return jobs;
  }

  private async pickModel(jobs: readonly Job[], token: vscode.CancellationToken): Promise<Model | undefined> {
    if (!canCallTools())
      throw new Error(`Scenarios need VS Code ${OLDEST_EDITOR} or later, where a model can call tools.`);
    if (!vscode.workspace.isTrusted)
      throw new Error("Scenarios are off in Restricted Mode, since they send files to a model.");
    const models = await findModels();
    if (models.length === 0)
      throw new Error(
        "No language model is available. Sign in to GitHub Copilot, or install another extension that has one.",
      );
    const picks = models
      .toSorted((a, b) => Number(b.id === this.lastModel) - Number(a.id === this.lastModel))
      .map((model) => ({ label: model.name, model }));
    const title = `Rehearse ${plural(jobs.length, "scenario")}, ${DEFAULT_RUNS} runs each`;
    const { model } = (await vscode.window.showQuickPick(picks, { title, placeHolder: "Which model?" }, token)) ?? {};
    if (!model) return undefined;
    this.lastModel = model.id;
    const sending = [...new Set(jobs.map(({ plan }) => plan))].map(
      ({ name, disclosure }) => `${name}, ${describeSending(disclosure)}`,
    );
    const cost = `It takes at most ${jobs.length * DEFAULT_RUNS * MOST_TURNS} requests of your quota. Nothing is run or written.`;
    const detail = [...sending, cost].join("\n\n");
    return (
      (await vscode.window.showInformationMessage(`Send this to ${model.name}?`, { modal: true, detail }, "Send")) &&
      model
    );
  }

  private async runScenario(
    run: vscode.TestRun,
    { item, plan, scenario }: Job,
    model: Model,
    signal: AbortSignal,
  ): Promise<void> {
    const log = (text: string): void => run.appendOutput(text.replaceAll("\n", "\r\n"), undefined, item);
    const play = (moves: Move[]): Promise<Played> =>
      this.server.request("skillIntake/playRehearsal", { plan, user: scenario, moves });
    run.started(item);
    const start = performance.now();
    const outcomes: Outcome[] = [];
    try {
      while (outcomes.length < DEFAULT_RUNS) {
        const played = await playOut(play, model.open(plan.tools), signal);
        outcomes.push(played.outcome);
        log(`${printable(scenario.name)}, run ${outcomes.length} of ${DEFAULT_RUNS}: ${played.outcome.status}\n`);
        if (played.outcome.status !== "passed")
          log(`\n${transcriptOf(plan.name, { ...played, model: model.name, target: plan.disclosure.target })}\n`);
        if (played.interruption) throw played.interruption;
      }
    } catch (error) {
      // A failure that has been seen stands, whatever becomes of the other runs.
      if (tally(outcomes, DEFAULT_RUNS).status !== "failed") throw error;
    }
    const result = tally(outcomes, DEFAULT_RUNS);
    log(`${printable(scenario.name)}: ${describeRuns(result)}\n`);
    const messages = result.failures.map(({ check, message }) =>
      messageAt(`${check}: ${message} (${describeRuns(result)})`, item.uri, item.range),
    );
    const duration = performance.now() - start;
    if (result.status === "passed") run.passed(item, duration);
    else if (result.status === "failed") run.failed(item, messages, duration);
    else run.errored(item, messages, duration);
  }
}

function messageAt(
  text: string,
  uri: vscode.Uri | null | undefined,
  range: vscode.Range | undefined,
): vscode.TestMessage {
  const message = new vscode.TestMessage(text);
  if (uri && range) message.location = new vscode.Location(uri, range);
  return message;
}

function describeError(error: unknown): string {
  if (!(error instanceof Interruption)) return messageOf(error);
  const { title, advice } = INTERRUPTIONS[error.cause];
  return [...new Set([title, error.message, error.cause === "failure" ? "" : advice])].join(" ").trim();
}
