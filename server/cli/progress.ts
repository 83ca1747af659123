/** A run shorter than this shows nothing. */
const QUIET_MS = 500;
const REDRAW_MS = 100;
const ERASE_LINE = "\r\u001B[K";

/** One line on a terminal that says how far a long run has come. With no `screen`, it shows nothing. */
export class Progress {
  private isShown = false;
  private nextDraw: number;

  constructor(
    private readonly screen: { write(text: string): unknown } | undefined,
    private readonly now: () => number = () => performance.now(),
  ) {
    this.nextDraw = now() + QUIET_MS;
  }

  show(done: number, total: number): void {
    if (!this.screen || this.now() < this.nextDraw) return;
    this.screen.write(`${ERASE_LINE}Checked ${done} of ${total} files`);
    this.isShown = true;
    this.nextDraw = this.now() + REDRAW_MS;
  }

  /** Makes way for other output. The line comes back at the next `show`. */
  erase(): void {
    if (!this.isShown) return;
    this.screen?.write(ERASE_LINE);
    this.isShown = false;
    this.nextDraw = 0;
  }
}
