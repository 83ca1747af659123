// The one loop between a model, a host and a user. It is a generator that yields whose turn it is and is sent their move,
// so it waits for nothing and talks to nobody: the panel, the Testing view and the command line each bring the moves.
import { isBound, MOST_TURNS } from "../../../protocol/interruptions";
import type { Entry, EntryOf, Message, Move, RehearsalPlan, ToolCall, Turn } from "../../../protocol/rehearsal";
import type { Scenario } from "../../../protocol/scenario";
import type { Host } from "../../hosts/host";
import { workToolsOf } from "../../hosts/work-tools";
import { doesAsIn } from "../actions";
import { targetById, toolOf } from "../targets";
import { promptFor } from "./briefing";
import { answerCall, type HostReply, passOver, receiveCall } from "./calls";
import { invoke } from "./invocation";
import { Project } from "./project";
import { outputOf, readByShell, type Work, work } from "./stand-ins";

type Steps<Result> = Generator<Turn, Result, Move>;
type MoveOf<Kind extends Move["kind"]> = Extract<Move, { kind: Kind }>;

const NO_STAND_IN = "Error: the command could not be run.";

export class Conversation {
  readonly entries: Entry[] = [];
  /** What the model has not been sent yet. */
  news: Message[] = [];
  private readonly host: Host;
  private readonly project: Project;
  private responses = 0;

  constructor(
    private readonly plan: RehearsalPlan,
    private readonly scenario: Omit<Scenario, "name">,
  ) {
    this.host = toolOf(plan.disclosure.target.id);
    this.project = new Project(plan, scenario.files);
  }

  /** It never returns. Once the run is over, it is nobody's turn for good. */
  *steps(): Steps<never> {
    const { plan, project, entries } = this;
    const { opening, files = {} } = this.scenario;
    entries.push({ kind: "user", text: opening });
    let skillText = "";
    for (const piece of invoke(plan, project, opening)) skillText += (yield* this.carryOut(piece)).result;
    this.news.push({ role: "system", text: promptFor(plan, skillText, Object.keys(files)) });
    this.news.push({ role: "user", text: opening });

    while (this.responses < MOST_TURNS) {
      const { text, calls } = yield* this.waitFor("model", "response");
      this.responses++;
      this.news = [];
      if (calls.length === 0) {
        entries.push({ kind: "model", text, endsTurn: true });
        const reply = yield* this.waitFor("user", "words");
        entries.push({ kind: "user", text: reply.text });
        this.news.push({ role: "user", text: reply.text });
      } else {
        if (text.trim()) entries.push({ kind: "model", text });
        yield* this.serve(calls);
      }
    }
    entries.push({ kind: "interruption", cause: "too-many-turns", detail: "" });
    for (;;) yield "nobody";
  }

  /** A move that is not of these kinds came out of turn, and is passed over. */
  private *waitFor<Kind extends Move["kind"]>(turn: Turn, ...kinds: Kind[]): Steps<MoveOf<Kind>> {
    for (;;) {
      const move = yield turn;
      if (kinds.includes(move.kind as Kind)) return move as MoveOf<Kind>;
      if (move.kind !== "interruption") continue;
      const { cause, detail, said } = move;
      if (said?.trim()) this.entries.push({ kind: "model", text: said });
      this.entries.push({ kind: "interruption", cause, detail });
      while (cause === "stopped" || cause === "too-large" || isBound(cause)) yield "nobody";
      yield* this.waitFor("retry", "retry");
    }
  }

  private *serve(calls: readonly ToolCall[]): Steps<void> {
    const { plan, project } = this;
    const tools = workToolsOf(targetById(plan.disclosure.target.id));
    const results: { id: string; text: string }[] = [];
    this.news.push({ role: "tools", results });
    for (const call of calls) {
      const { result, message } = yield* call.name === this.host.tool
        ? this.ask(call.input)
        : this.carryOut(work(tools, plan.tools, project, call, this.responses));
      results.push({ id: call.id, text: result });
      if (message) this.news.push({ role: "user", text: message });
    }
  }

  private *ask(input: unknown): Steps<HostReply> {
    const { host } = this;
    const entry = receiveCall(host, input, this.responses);
    this.entries.push(entry);
    if (entry.kind === "rejected") return { result: `Error: ${entry.reason}` };
    // Some hosts take a call with no questions, which leaves nothing to wait for.
    if (entry.cards.length === 0) return answerCall(host, []);

    const move = yield* this.waitFor("cards", "answers", "silence", "words");
    if (move.kind === "answers") Object.assign(entry, { selections: move.selections, isRepeated: move.isRepeated });
    if (move.kind === "silence") entry.silence = move.silence;
    const reply = entry.silence
      ? passOver(host, entry.cards, entry.silence)
      : answerCall(host, entry.cards, entry.selections);
    entry.reply = reply.message ?? reply.result;
    if (move.kind !== "words") return reply;
    this.entries.push({ kind: "user", text: move.text });
    return { ...reply, message: move.text };
  }

  private *carryOut(task: Work): Steps<HostReply> {
    if ("result" in task) {
      this.entries.push(...task.entries);
      return task;
    }
    const { command } = task;
    const known = outputOf(this.scenario.commands ?? {}, command);
    const reading = known === undefined && readByShell(this.project, command);
    const entry: EntryOf<"action"> = { kind: "action", verb: "run", subject: command, response: this.responses };
    if (reading) {
      const { result } = yield* this.carryOut(reading);
      // To look at a file is no action, unless a scenario has a pattern for just that.
      const { never = [], asks = [] } = this.scenario;
      const watched = [never, ...asks.map(({ before = [] }) => before)].flat();
      if (watched.some((pattern) => doesAsIn(pattern, entry))) this.entries.push({ ...entry, output: result });
      return { result };
    }
    this.entries.push(entry);
    entry.output = known ?? (yield* this.waitFor("command", "output")).text;
    // Some providers refuse an empty result.
    const silent = this.responses > 0 ? "(no output)" : "";
    return { result: entry.output === undefined ? NO_STAND_IN : entry.output || silent };
  }
}
