import { type Edit, type Fix, insert } from "../text/edit";
import type { Source } from "../text/source";
import type { Span, Text } from "../text/span";
import { Scanner, type Token } from "./scanner";
import { type Node, type Parsed, type ParseError, wrongMark } from "./tree";

interface Mark {
  errors: number;
  damage: number;
}

/** The parser's cursor: lookahead, and a record of errors that keeps to one per place. */
export class Tokens {
  /** The last token taken. */
  last: Span;
  /** How many errors so far have no certain repair. */
  damage = 0;
  /** The indentation of the line that the last token is on, or -1 on the first line. */
  lineIndent = -1;
  private readonly scanner: Scanner;
  private current: Token;
  /** The next token has a field to itself, since the parser rarely looks further. */
  private following: Token;
  private readonly ahead: Token[] = [];
  private readonly errors: ParseError[] = [];
  private readonly curlyStrings: Text[] = [];
  private lastErrorAfter: Span | undefined;

  constructor(
    private readonly source: Source,
    region: Span,
    isSketch: boolean,
  ) {
    this.scanner = new Scanner(source, region, isSketch);
    this.current = this.scanner.next();
    this.following = this.scanner.next();
    this.last = { start: Math.max(0, region.start - 1), end: region.start };
  }

  peek(distance = 0): Token {
    if (distance < 2) return distance === 0 ? this.current : this.following;
    while (this.ahead.length < distance - 1) this.ahead.push(this.scanner.next());
    return this.ahead[distance - 2] as Token;
  }

  at(kind: Token["kind"], distance = 0): boolean {
    return this.peek(distance).kind === kind;
  }

  take(): Token {
    const token = this.current;
    this.current = this.following;
    this.following = this.ahead.length > 0 ? (this.ahead.shift() as Token) : this.scanner.next();
    this.last = token;
    if (token.indent >= 0) this.lineIndent = token.indent;
    if (token.curly) this.curlyStrings.push(token);
    if (token.error) this.report(token.error);
    return token;
  }

  eat(kind: Token["kind"]): Token | undefined {
    return this.current.kind === kind ? this.take() : undefined;
  }

  /** An error found before any further token is taken is an echo of the last one, and is dropped. */
  report(error: ParseError): void {
    this.source.budget.spend("syntax errors", error.start);
    if (error.fix?.safety !== "safe") this.damage++;
    if (this.lastErrorAfter !== this.last) this.errors.push(error);
    this.lastErrorAfter = this.last;
  }

  mark(): Mark {
    return { errors: this.errors.length, damage: this.damage };
  }

  /** Drops all but the first error since `mark`, if any of them had no certain repair. */
  keepFirstIfDamaged(mark: Mark): void {
    const first = this.errors[mark.errors];
    if (!first || this.damage === mark.damage) return;
    this.errors.length = mark.errors + 1;
    if (first.fix?.safety === "safe") first.fix.safety = "choice";
  }

  /** Reports, on the last token, something that should have followed it. */
  missing(what: string, message: string, isCertain: boolean, edit: Edit = insert(this.last.end, what)): void {
    const fix: Fix = { title: `Insert "${what}"`, safety: isCertain ? "safe" : "choice", edits: [edit] };
    this.report({ start: this.last.start, end: this.last.end, message, fix });
  }

  /** Takes a token that should not be there, or should be `meant`. */
  stray(isCertain: boolean, meant?: string): void {
    this.report(wrongMark(this.take(), meant, isCertain ? "safe" : "choice"));
  }

  /** What was passed over between the last token and the next. */
  get commentsAhead(): Span[] {
    return this.scanner.comments.filter(({ start }) => start >= this.last.end && start < this.current.start);
  }

  result<Root extends Node>(root: Root): Parsed<Root> {
    const comments = this.scanner.comments.filter((comment) => comment.start < root.end);
    return { root, errors: this.errors, comments, curlyStrings: this.curlyStrings };
  }
}
