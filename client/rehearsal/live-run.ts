import type { Move, Played, Turn } from "../../server/protocol/rehearsal";
import { type Chat, moveOf } from "../../server/protocol/scenario-runs";
import { messageOf } from "../../server/protocol/wording";
import type { EarlierAnswers } from "./earlier-answers";
import type { Progress } from "./messages";

const STOP: Move = { kind: "interruption", cause: "stopped", detail: "" };
/** What the author can do on each turn. */
const MOVES: Partial<Record<Turn, readonly Move["kind"][]>> = {
  cards: ["answers", "silence", "words"],
  command: ["output"],
  user: ["words"],
  retry: ["retry"],
};

/** Brings the moves of the model and of the author to the core, which holds the conversation. */
export class LiveRun {
  progress: Progress = { entries: [], turn: { of: "model" } };
  private readonly moves: Move[] = [];
  private readonly stopping = new AbortController();
  private resume: ((move: Move) => void) | undefined;

  constructor(
    private readonly play: (moves: Move[]) => Promise<Played>,
    private readonly chat: Chat,
    private readonly earlier: EarlierAnswers,
    private readonly onChange: () => void,
  ) {}

  /** It never rejects: a failure becomes part of the transcript. */
  async start(): Promise<void> {
    for (;;) {
      try {
        const played = await this.play(this.moves);
        const { entries, turn, comparison } = played;
        if (turn === "nobody") return this.show({ entries, comparison, turn: { of: turn } });
        this.moves.push(this.stopping.signal.aborted ? STOP : await this.nextMove(played));
      } catch (error) {
        const entries = [
          ...this.progress.entries,
          { kind: "interruption", cause: "failure", detail: messageOf(error) } as const,
        ];
        if (this.stopping.signal.aborted) return this.show({ entries, turn: { of: "nobody" } });
        await this.waitForAuthor({ entries, turn: { of: "retry" } });
      }
    }
  }

  /** A move that comes out of turn, such as a second press of Submit, is dropped. */
  make(move: Move): void {
    if (MOVES[this.progress.turn.of]?.includes(move.kind)) this.resume?.(move);
  }

  stop(): void {
    this.stopping.abort();
    this.resume?.(STOP);
  }

  private nextMove({ entries, turn, news, comparison }: Played): Move | Promise<Move> {
    const latest = entries.at(-1);
    if (turn === "model") {
      this.show({ entries, turn: { of: turn } });
      return moveOf(this.chat, news, this.stopping.signal, (text) => {
        if (text.trim()) this.show({ entries: [...entries, { kind: "model", text }], turn: { of: turn } });
      });
    }
    if (latest?.kind === "questions") {
      const { preset, move } = this.earlier.takeSelections(latest.cards);
      return move ?? this.waitForAuthor({ entries, turn: { of: turn, preset } });
    }
    const output = latest?.kind === "action" ? this.earlier.takeOutput(latest.subject) : undefined;
    if (output !== undefined) return { kind: "output", text: output };
    const reply = latest?.kind === "model" ? this.earlier.takeReply(latest.text) : undefined;
    if (reply?.fits) return { kind: "words", text: reply.text };
    return this.waitForAuthor({ entries, comparison, turn: { of: turn, draft: reply?.text } });
  }

  private async waitForAuthor(progress: Progress): Promise<Move> {
    const move = await new Promise<Move>((resolve) => {
      this.resume = resolve;
      this.show(progress);
    });
    this.resume = undefined;
    return move;
  }

  private show(progress: Progress): void {
    this.progress = progress;
    this.onChange();
  }
}
