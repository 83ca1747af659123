import type { Comparison, Disclosure, RehearsalPlan } from "../../server/protocol/rehearsal";
import type { Method, Params, Result } from "../../server/protocol/requests";
import { messageOf } from "../../server/protocol/wording";
import { Conversation, type HostPart } from "./conversation";
import { EarlierAnswers } from "./earlier-answers";
import type { Choice, FromRehearsal, Run, Setup, View } from "./messages";
import type { NamedModel } from "./model";

/** What a session needs of the editor. */
export interface Editor {
  request<M extends Method>(method: M, params: Params<M>): Promise<Result<M>>;
  findModels(): Promise<NamedModel[]>;
  /** The URIs of the workspace's folders. */
  folders(): string[];
  onChange(): void;
}

interface Running extends Pick<Run, "number" | "model" | "target" | "isOutdated"> {
  choice: Choice;
  plan: RehearsalPlan;
  conversation: Conversation;
  earlier: EarlierAnswers;
  comparison?: Comparison;
}

/** The runs of one skill. Nothing reaches a model unless the author has seen that it can go there. */
export class Session {
  /** What the author was last shown. */
  private disclosure: Disclosure | undefined;
  private models: NamedModel[] | undefined;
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
    const { number, model, target, isOutdated, comparison, conversation } = this.running;
    return { number, model, target, isOutdated, comparison, entries: conversation.entries, turn: conversation.turn };
  }

  private get setup(): Setup | undefined {
    const { disclosure, opening, notice } = this;
    if (!this.isSetupOpen || !disclosure) return undefined;
    const models = this.models?.map(({ id, name }) => ({ id, name }));
    return { models, model: this.choice.model, disclosure, opening, notice };
  }

  /** Does what the author asks for on the page. */
  async receive(message: Exclude<FromRehearsal, { type: "manageTrust" }>): Promise<void> {
    const conversation = this.running?.conversation;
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
        return conversation?.submit(message.selections);
      case "reply":
        return conversation?.reply(message.text);
      case "retry":
        return conversation?.retry();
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
    Object.assign(this.choice, this.running.choice);
    this.disclosure = this.running.plan.disclosure;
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

  noteEdit(uri: string): void {
    if (!this.running?.plan.files.some((file) => file.uri === uri)) return;
    this.running.isOutdated = true;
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
    this.running?.conversation.stop();
  }

  private begin(plan: RehearsalPlan, model: NamedModel, repeatsAnswers: boolean): void {
    const { running: last, editor } = this;
    const { target } = plan.disclosure;
    const { id } = target;
    const paths = plan.files.map(({ path }) => path);
    const host: HostPart = {
      receive: (call) => editor.request("skillIntake/receiveCall", { target: id, paths, call }),
      answer: (cards, selections) => editor.request("skillIntake/answerCall", { target: id, cards, selections }),
    };
    last?.conversation.stop();
    const earlier = last && repeatsAnswers ? last.earlier.after(last.conversation.entries) : EarlierAnswers.none();
    const running: Running = {
      number: (last?.number ?? 0) + 1,
      model: model.name,
      target,
      isOutdated: false,
      choice: { model: model.id, target: id },
      plan,
      earlier,
      conversation: new Conversation(plan, model, host, earlier, () => void this.follow(running)),
    };
    this.running = running;
    running.conversation.start(this.opening);
  }

  /** The report is made whenever the model has nothing more to do. */
  private async follow(running: Running): Promise<void> {
    if (running !== this.running) return;
    const { conversation, plan, target } = running;
    const { turn, entries } = conversation;
    const isAtRest = turn.of === "user" || turn.of === "nobody";
    if (!isAtRest) running.comparison = undefined;
    this.editor.onChange();
    if (!isAtRest) return;
    await this.attempt(async () => {
      const params = { target: target.id, files: plan.files, entries };
      const comparison = await this.editor.request("skillIntake/compareRehearsal", params);
      if (conversation.turn === turn) running.comparison = comparison;
    });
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
  return added.length > 0 ? `More files can go to the model than before: ${added.join(", ")}.` : undefined;
}
