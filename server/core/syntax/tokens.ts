import { type Edit, type Fix, insert, remove, replace } from "../text/edit";
import type { Source } from "../text/source";
import type { Span } from "../text/span";
import { Scanner, type Token } from "./scanner";
import type { Node, Parsed, Slip, Text } from "./tree";

/** The parser's cursor: lookahead, and a record of slips that keeps to one per place. */
export class Tokens {
  /** The last token taken. */
  last: Span;
  /** How many slips so far have no certain repair. */
  damage = 0;
  private readonly scanner: Scanner;
  private current: Token;
  private readonly ahead: Token[] = [];
  private readonly slips: Slip[] = [];
  private readonly curlyStrings: Text[] = [];
  private lastSlipAfter: Span | undefined;

  constructor(source: Source, region: Span, hasCodeStrings: boolean) {
    this.scanner = new Scanner(source, region, hasCodeStrings);
    this.current = this.scanner.next();
    this.last = { start: Math.max(0, region.start - 1), end: region.start };
  }

  peek(distance = 0): Token {
    if (distance === 0) return this.current;
    while (this.ahead.length < distance) this.ahead.push(this.scanner.next());
    return this.ahead[distance - 1] as Token;
  }

  at(kind: Token["kind"], distance = 0): boolean {
    return this.peek(distance).kind === kind;
  }

  take(): Token {
    const token = this.current;
    this.current = this.ahead.shift() ?? this.scanner.next();
    this.last = token;
    if (token.curly) this.curlyStrings.push(token);
    if (token.slip) this.report(token.slip);
    return token;
  }

  eat(kind: Token["kind"]): Token | undefined {
    return this.current.kind === kind ? this.take() : undefined;
  }

  /** A slip found before any further token is taken is an echo of the last one, and is dropped. */
  report(slip: Slip): void {
    if (slip.fix?.safety !== "safe") this.damage++;
    if (this.lastSlipAfter !== this.last) this.slips.push(slip);
    this.lastSlipAfter = this.last;
  }

  /** Reports, on the last token, something that should have followed it. */
  missing(what: string, message: string, isCertain: boolean, edit: Edit = insert(this.last.end, what)): void {
    const fix: Fix = { title: `Insert "${what}"`, safety: isCertain ? "safe" : "choice", edits: [edit] };
    this.report({ start: this.last.start, end: this.last.end, message, fix });
  }

  /** Takes a token that should not be there, or should be `meant`. */
  stray(isCertain: boolean, meant?: string): void {
    const token = this.take();
    const safety = isCertain ? "safe" : "choice";
    const [message, title, edit] = meant
      ? [`Expected "${meant}" here, not "${token.value}".`, `Change to "${meant}"`, replace(token, meant)]
      : [`This "${token.value}" does not belong here. Remove it.`, `Remove "${token.value}"`, remove(token)];
    this.report({ start: token.start, end: token.end, message, fix: { title, safety, edits: [edit] } });
  }

  result<Root extends Node>(root: Root): Parsed<Root> {
    const comments = this.scanner.comments.filter((comment) => comment.start < root.end);
    return { root, slips: this.slips, comments, curlyStrings: this.curlyStrings };
  }
}
