import type { Selections } from "../../server/protocol/form";
import type {
  Asked,
  Entry,
  EntryOf,
  HostReply,
  Reception,
  RehearsalPlan,
  ToolCall,
} from "../../server/protocol/rehearsal";
import type { EarlierAnswers } from "./earlier-answers";
import { MOST_TURNS } from "./interruptions";
import type { Turn } from "./messages";
import { type Call, Interruption, interruptionOf, type Message, type Model, type Part } from "./model";

const MOST_CALLS_IN_A_TURN = 50;
const MOST_CHARACTERS_IN_A_TURN = 200_000;

/** The agent host's part in the conversation, which the language server plays. */
export interface HostPart {
  receive(call: ToolCall): Promise<Reception>;
  answer(cards: Asked[], selections?: Selections): Promise<HostReply>;
}

/** What the user did when it was their turn. */
type Response = { selections: Selections } | { text: string };

/** One run of a rehearsal: the loop between a model, the host and the user, and its transcript. */
export class Conversation {
  readonly entries: Entry[] = [];
  turn: Turn = { of: "model" };
  private readonly messages: Message[];
  private readonly stopping = new AbortController();
  private requests = 0;
  private respond: ((response: Response) => void) | undefined;

  constructor(
    private readonly plan: RehearsalPlan,
    private readonly model: Model,
    private readonly host: HostPart,
    private readonly earlier: EarlierAnswers,
    private readonly onChange: () => void,
  ) {
    // The editor's API has no system role.
    this.messages = [{ role: "user", text: plan.prompt }];
  }

  start(opening: string): void {
    this.add({ kind: "user", text: opening });
    this.messages.push({ role: "user", text: opening });
    void this.run();
  }

  /** Sends the request that failed once more. */
  retry(): void {
    if (this.turn.of === "nobody" && this.turn.canRetry) void this.run();
  }

  submit(selections: Selections): void {
    if (this.turn.of === "cards") this.respond?.({ selections });
  }

  reply(text: string): void {
    if (text.trim()) this.respond?.({ text });
  }

  stop(): void {
    if (this.turn.of !== "nobody") this.stopping.abort(new Interruption("stopped"));
  }

  /** It never rejects: a failure becomes part of the transcript. */
  private async run(): Promise<void> {
    try {
      for (;;) await this.takeTurn();
    } catch (error) {
      const { cause, message } = interruptionOf(error);
      const isOurs = cause === "stopped" || cause === "too-many-turns" || cause === "too-long";
      this.respond = undefined;
      this.turn = { of: "nobody", canRetry: !isOurs };
      this.add({ kind: "interruption", cause, detail: message });
    }
  }

  /** A turn joins the model's history only once it is whole, so one that failed can be taken again. */
  private async takeTurn(): Promise<void> {
    if (this.requests === MOST_TURNS) throw new Interruption("too-many-turns");
    this.requests++;
    this.pass({ of: "model" });
    const { parts, said } = await this.listen();
    const calls = parts.filter((part) => typeof part !== "string");
    const answers = calls.length > 0 ? await this.serve(calls) : [await this.endTurn(said)];
    // Some providers refuse a history with an empty message in it.
    if (parts.length > 0) this.messages.push({ role: "model", parts });
    this.messages.push(...answers);
  }

  private async listen(): Promise<{ parts: Part[]; said: EntryOf<"model"> }> {
    const said: EntryOf<"model"> = { kind: "model", text: "" };
    const calls: Call[] = [];
    const request = new AbortController();
    const stream = this.model.respond([...this.messages], this.plan.tools, request.signal)[Symbol.asyncIterator]();
    try {
      for (let next = await this.until(stream.next()); !next.done; next = await this.until(stream.next())) {
        if (typeof next.value === "string") said.text += next.value;
        else calls.push(next.value);
        if (said.text.length > MOST_CHARACTERS_IN_A_TURN || calls.length > MOST_CALLS_IN_A_TURN) {
          throw new Interruption("too-long");
        }
        if (said.text.trim()) this.add(said);
      }
    } catch (error) {
      request.abort();
      throw error;
    }
    return { parts: [...(said.text.trim() ? [said.text] : []), ...calls], said };
  }

  private async endTurn(said: EntryOf<"model">): Promise<Message> {
    said.endsTurn = true;
    this.add(said);
    const earlier = this.earlier.takeReply(said.text);
    const response = earlier?.fits ? earlier : await this.waitForUser({ of: "user", draft: earlier?.text ?? "" });
    const text = "text" in response ? response.text : "";
    this.add({ kind: "user", text });
    return { role: "user", text };
  }

  private async serve(calls: readonly Call[]): Promise<Message[]> {
    const results: { id: string; text: string }[] = [];
    const messages: Message[] = [];
    for (const { id, name, input } of calls) {
      const entry = await this.until(this.host.receive({ name, input }));
      this.add(entry);
      const { result, message } = entry.kind === "questions" ? await this.ask(entry) : this.resultOf(entry);
      results.push({ id, text: result });
      if (message) messages.push({ role: "user", text: message });
    }
    return [{ role: "tools", results }, ...messages];
  }

  private resultOf(entry: EntryOf<"read" | "refused" | "rejected">): HostReply {
    if (entry.kind !== "read") return { result: `Error: ${entry.reason}` };
    return { result: this.plan.files.find(({ path }) => path === entry.path)?.text || "The file is empty." };
  }

  private async ask(entry: EntryOf<"questions">): Promise<HostReply> {
    const preset = this.earlier.takeSelections(entry.cards);
    // Some hosts take a call with no questions, which leaves nothing to wait for.
    const isAnswered = preset.every((selection) => selection.length > 0);
    entry.isRepeated = isAnswered && preset.length > 0;
    const response = isAnswered ? { selections: preset } : await this.waitForUser({ of: "cards", preset });
    if ("text" in response) this.add({ kind: "user", text: response.text });
    else entry.selections = response.selections;
    this.pass({ of: "model" });
    const reply = await this.until(this.host.answer(entry.cards, entry.selections));
    entry.reply = reply.message ?? reply.result;
    return "text" in response ? { ...reply, message: response.text } : reply;
  }

  private waitForUser(turn: Turn): Promise<Response> {
    const response = new Promise<Response>((resolve) => {
      this.respond = (given) => {
        this.respond = undefined;
        resolve(given);
      };
    });
    this.pass(turn);
    return this.until(response);
  }

  /** Stop takes effect at once, whether or not the model's provider heeds it. */
  private until<T>(awaited: Promise<T>): Promise<T> {
    const { signal } = this.stopping;
    return new Promise((resolve, reject) => {
      const stop = (): void => reject(signal.reason);
      if (signal.aborted) stop();
      signal.addEventListener("abort", stop);
      awaited.then(resolve, reject).finally(() => signal.removeEventListener("abort", stop));
    });
  }

  private pass(turn: Turn): void {
    this.turn = turn;
    this.onChange();
  }

  /** Adds an entry, or tells of a change in the latest. */
  private add(entry: Entry): void {
    if (this.entries.at(-1) !== entry) this.entries.push(entry);
    this.onChange();
  }
}
