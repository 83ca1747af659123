// Connects a rehearsal to the editor's language models, which only the extension can reach. The server judges the run.

import type { Disclosure, Entry, Move, Played, RehearsalPlan } from "../../server/protocol/rehearsal";
import type { Method, Params, Result } from "../../server/protocol/requests";
import { messageOf } from "../../server/protocol/wording";
import type { Edit } from "../identity/places";
import { EarlierAnswers } from "./earlier-answers";
import { afterEdits } from "./links";
import { LiveRun } from "./live-run";
import type { Choice, FromRehearsal, Progress, Run, Setup, View } from "./messages";
import type { Model } from "./model";

/** What a session needs of the editor. */
export interface Editor {
  request<M extends Method>(method: M, params: Params<M>): Promise<Result<M>>;
  findModels(): Promise<Model[]>;
  /** The URIs of the workspace's folders. */
  folders(): string[];
  onChange(): void;
}

interface Running {
  facts: Omit<Run, keyof Progress>;
  /** A run that was kept across a reload has only its progress. */
  live: Pick<LiveRun, "progress"> & Partial<LiveRun>;
  plan?: RehearsalPlan;
  earlier: EarlierAnswers;
  /** Since the run began, by URI. */
  edits: Map<string, Edit[]>;
}

/** The runs of one skill. Nothing reaches a model unless the author has seen that it can go there. */
export class Session {
  /** What the author was last shown. */
  private disclosure: Disclosure | undefined;
  private models: Model[] | undefined;
  private running: Running | undefined;
  private opening = "";
  private isSetupOpen = true;
  private notice: string | undefined;
  private error: string | undefined;
  /** Counts what the author has asked for, so that a slow answer to an earlier wish is dropped. */
  private wishes = 0;

  constructor(
    private readonly uri: string,
    private readonly editor: Editor,
    private readonly choice: Choice = {},
  ) {}

  get view(): Pick<View, "run" | "setup" | "error"> {
    return { run: this.run, setup: this.setup, error: this.error };
  }

  private get run(): Run | undefined {
    if (!this.running) return undefined;
    const { facts, live, edits } = this.running;
    const { comparison } = live.progress;
    return { ...facts, ...live.progress, comparison: comparison && afterEdits(comparison, edits) };
  }

  /** Shows a run from before a reload. The model's side of it is gone, so it cannot go on. */
  restore({ entries, turn, comparison, ...facts }: Run): void {
    const end: Entry[] = turn.of === "nobody" ? [] : [{ kind: "interruption", cause: "reloaded", detail: "" }];
    const progress: Progress = { entries: [...entries, ...end], turn: { of: "nobody" }, comparison };
    this.running = { facts, live: { progress }, earlier: EarlierAnswers.none(), edits: new Map() };
    this.opening = entries[0]?.kind === "user" ? entries[0].text : "";
    this.closeSetup();
  }

  /** The latest run, with the files that it was given if they are still known. */
  async latest(): Promise<{ plan: RehearsalPlan; entries: Entry[] } | undefined> {
    const { running } = this;
    return running && { plan: running.plan ?? (await this.plan()), entries: running.live.progress.entries };
  }

  private get setup(): Setup | undefined {
    const { disclosure, opening, notice } = this;
    if (!this.isSetupOpen || !disclosure) return undefined;
    const models = this.models?.map(({ id, name }) => ({ id, name }));
    return { models, model: this.choice.model, disclosure, opening, notice };
  }

  /** Does what the author asks for on the page. */
  async receive(message: FromRehearsal): Promise<void> {
    const make = (move: Move): void => this.running?.live.make?.(move);
    switch (message.type) {
      case "choose":
        return this.openSetup(message.choice);
      case "closeSetup":
        return this.closeSetup();
      case "start":
        return this.start(message.opening, message.repeatsAnswers);
      case "runAgain":
        return this.start(this.opening, true);
      case "submit":
        return make({ kind: "answers", selections: message.selections });
      case "passOver":
        return make({ kind: "silence", silence: message.silence });
      case "output":
        return make({ kind: "output", text: message.text });
      case "reply":
        return message.text.trim() ? make({ kind: "words", text: message.text }) : undefined;
      case "retry":
        return make({ kind: "retry" });
      case "stop":
        return this.stop();
    }
  }

  private async openSetup(choice: Choice): Promise<void> {
    Object.assign(this.choice, choice);
    this.isSetupOpen = true;
    this.notice = undefined;
    await this.refresh();
  }

  private closeSetup(): void {
    if (!this.running) return;
    // Run again goes where the transcript says, not to what was picked and then cancelled.
    Object.assign(this.choice, this.running.facts.choice);
    this.disclosure = this.running.facts.disclosure;
    this.isSetupOpen = false;
    this.editor.onChange();
  }

  /** Brings the setup up to date, if it is on show. */
  async refresh(): Promise<void> {
    if (!this.isSetupOpen) return;
    const showFiles = async (): Promise<void> => {
      const { target } = this.choice;
      const { disclosure } = await this.plan();
      if (this.isSetupOpen && target === this.choice.target) this.disclosure = disclosure;
      this.editor.onChange();
    };
    await this.attempt(() => Promise.all([showFiles(), this.updateModels()]));
    this.pickModel();
  }

  noteEdit(uri: string, changes: readonly Edit[]): void {
    if (!this.running) return;
    const { facts, edits } = this.running;
    if (![...facts.disclosure.sent, ...facts.disclosure.readable].some((file) => file.uri === uri)) return;
    facts.isOutdated = true;
    edits.set(uri, [...(edits.get(uri) ?? []), ...changes]);
    this.editor.onChange();
  }

  private async start(opening: string, repeatsAnswers: boolean): Promise<void> {
    const { disclosure: shown, choice } = this;
    if (!shown || !opening.trim()) return;
    const wish = ++this.wishes;
    this.opening = opening;
    await this.attempt(async () => {
      const [plan] = await Promise.all([this.plan(choice.target ?? shown.target.id), this.updateModels()]);
      if (wish !== this.wishes) return;
      const model = this.models?.find(({ id }) => id === choice.model);
      this.disclosure = plan.disclosure;
      this.notice = model ? newsIn(plan.disclosure, shown) : "That model is no longer available.";
      this.isSetupOpen = this.notice !== undefined;
      if (model && !this.isSetupOpen) this.begin(plan, model, repeatsAnswers);
      else this.pickModel();
    });
  }

  stop(): void {
    this.wishes++;
    this.running?.live.stop?.();
  }

  private begin(plan: RehearsalPlan, model: Model, repeatsAnswers: boolean): void {
    const { running: last, editor, opening } = this;
    const { disclosure } = plan;
    const { target } = disclosure;
    last?.live.stop?.();
    const earlier = last && repeatsAnswers ? last.earlier.after(last.live.progress.entries) : EarlierAnswers.none();
    const play = (moves: Move[]): Promise<Played> =>
      editor.request("skillIntake/playRehearsal", { plan, user: opening, moves });
    const live = new LiveRun(play, model.open(plan.tools), earlier, () => editor.onChange());
    const facts = {
      number: (last?.facts.number ?? 0) + 1,
      model: model.name,
      target,
      choice: { model: model.id, target: target.id },
      disclosure,
      isOutdated: false,
      canSave: plan.scenarioFile !== undefined,
    };
    this.running = { facts, live, plan, earlier, edits: new Map() };
    void live.start();
  }

  private async plan(target = this.choice.target): Promise<RehearsalPlan> {
    const { uri, editor } = this;
    const plan = await editor.request("skillIntake/planRehearsal", {
      uri,
      target,
      folders: editor.folders(),
    });
    if (!plan) throw new Error("This file is gone, or is not part of a skill.");
    return plan;
  }

  private async updateModels(): Promise<void> {
    this.models = await this.editor.findModels();
  }

  /** Only the setup changes the model, where the author sees it. */
  private pickModel(): void {
    if (!this.isSetupOpen || !this.models?.[0] || this.models.some(({ id }) => id === this.choice.model)) return;
    this.choice.model = this.models[0].id;
    this.editor.onChange();
  }

  private async attempt(work: () => Promise<unknown>): Promise<void> {
    try {
      await work();
      this.error = undefined;
    } catch (error) {
      this.error = messageOf(error);
    }
    this.editor.onChange();
  }
}

/** Says which files could go to the model that the author was not told of. */
function newsIn(now: Disclosure, shown: Disclosure): string | undefined {
  const known = new Set([...shown.sent, ...shown.readable].map(({ uri }) => uri));
  const added = [...now.sent, ...now.readable].filter(({ uri }) => uri && !known.has(uri)).map(({ name }) => name);
  return added.length > 0 ? `This run may send files that the last one did not: ${added.join(", ")}.` : undefined;
}
