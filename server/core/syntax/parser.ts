import { type Fix, insert, remove } from "../text/edit";
import { checkNesting } from "../text/limits";
import type { Source } from "../text/source";
import type { Span } from "../text/span";
import { closingOfBlock, closingOfObject } from "./closers";
import { atField, atProse, atUnopenedList, isName, pastComma, startsValue } from "./lookahead";
import { isQuote } from "./quotes";
import { continuesExpression, skipRaw } from "./raw";
import { QUESTION_FIELDS, type Token } from "./scanner";
import { Tokens } from "./tokens";
import type { Field, ListNode, Node, ObjectNode, Parsed } from "./tree";

/** Objects of an earlier parse that may stand in for the text at an offset. */
export interface KnownObjects {
  objectAt(start: number, limit: number): ObjectNode | undefined;
}

/** Parses the list of a widget block. It never fails: what is wrong comes back as slips. */
export function parseList(source: Source, region: Span, known?: KnownObjects): Parsed<ListNode> {
  const parser = new Parser(source, region, false, known);
  return parser.tokens.result(parser.list());
}

/** Parses one list or object of a call, or its arguments, or fields with no brackets around them. */
export function parseSketch(source: Source, region: Span): Parsed<ListNode | ObjectNode> {
  const parser = new Parser(source, region, true);
  return parser.tokens.result(parser.sketch());
}

/** An array that grew by `push` has room to spare. A large tree is cheaper to collect and to walk without it. */
function snug<T>(items: T[]): T[] {
  return items.slice();
}

class Parser {
  readonly tokens: Tokens;
  private readonly text: string;
  private depth = 0;
  /** The indentation of the line that the innermost open object starts on. */
  private objectIndent = -1;
  /** The indentation of the line that the whole list starts on. */
  private margin: number | undefined;

  constructor(
    private readonly source: Source,
    private readonly region: Span,
    private readonly isSketch: boolean,
    private readonly known?: KnownObjects,
  ) {
    source.budget.spend("blocks and calls", region.start);
    this.text = source.text;
    this.tokens = new Tokens(source, region, isSketch);
  }

  sketch(): ListNode | ObjectNode {
    const { tokens } = this;
    const open = tokens.eat("(");
    if (!tokens.at("[") && !tokens.at("{")) return this.object(open, open ? ")" : "end");
    return tokens.at("[") ? this.list() : this.object(tokens.take(), "}");
  }

  list(): ListNode {
    const { tokens } = this;
    const { start } = tokens.peek();
    const isOutermost = this.enter(start) === 1;
    const damage = tokens.damage;
    const isOpened = tokens.eat("[") !== undefined;
    const closer = isOpened ? "]" : this.openList();
    const items: Node[] = [];
    let needsComma = false;
    let closed = false;
    while (!closed && !this.atListEnd(isOutermost)) {
      const { kind } = tokens.peek();
      if (kind === "," && needsComma) {
        tokens.take();
        needsComma = false;
      } else if ((kind === "]" || kind === closer) && !(isOutermost && this.atQuestion(pastComma(tokens, 1)))) {
        closed = !!tokens.take();
      } else if (kind === "}" && !isOutermost) {
        closed = this.misspeltCloser("]");
      } else if (!startsValue(tokens.peek()) || (isOutermost && kind === "[" && this.atQuestion(1))) {
        needsComma = this.skipStray(needsComma);
      } else {
        if (needsComma) this.missingComma(items.at(-1)?.kind === (kind === "{" ? "object" : kind));
        items.push(isOutermost ? this.question() : this.value());
        needsComma = true;
      }
    }
    if (!closed && isOpened) this.closeList(items, isOutermost, tokens.damage === damage);
    this.depth--;
    return { kind: "list", start, end: tokens.last.end, items: snug(items), closed, damaged: tokens.damage > damage };
  }

  /** Reports a list with no `[`, and returns the closer that matches what it has instead. */
  private openList(): Token["kind"] {
    const { tokens } = this;
    const closer = tokens.at("(") ? ")" : tokens.at("{") && tokens.at("{", 1) ? "}" : undefined;
    if (closer) tokens.stray(false, "[");
    else tokens.missing("[", 'Expected "[" to open the list.', false, insert(tokens.peek().start, "["));
    return closer ?? "]";
  }

  /** An item of the outermost list. What follows an uncertain slip in it is a guess, and is not reported. */
  private question(): Node {
    const { tokens } = this;
    const known =
      tokens.at("{") && tokens.canSkip ? this.known?.objectAt(tokens.peek().start, this.region.end) : undefined;
    if (known) {
      tokens.skipTo(known.end);
      return known;
    }
    const mark = tokens.mark();
    const isUnopened = atField(tokens) || (tokens.at("[") && atField(tokens, 1));
    const node = isUnopened ? this.unopenedObject() : this.value();
    tokens.keepFirstIfDamaged(mark);
    return node;
  }

  private atListEnd(isOutermost: boolean): boolean {
    const { tokens } = this;
    const { kind, indent } = tokens.peek();
    if (kind === "end" || (kind === ")" && this.isSketch) || this.atProse()) return true;
    if (isOutermost) return false;
    if (kind === "}") return !tokens.at("}", pastComma(tokens, 1)) || this.isSketch;
    // Indentation tells which brackets belong to the list of questions around a half-typed one.
    if (kind === "]" && indent >= 0 && indent < this.objectIndent) {
      const next = pastComma(tokens, 1);
      return (
        !tokens.at("}", next) &&
        !(atField(tokens, next) && (this.isSketch || QUESTION_FIELDS.has(tokens.peek(next).value)))
      );
    }
    if (kind === "{") return indent >= 0 && indent <= this.objectIndent && this.atQuestion(0);
    return atField(tokens);
  }

  private closeList(items: Node[], isOutermost: boolean, isSound: boolean): void {
    const { tokens } = this;
    const last = items.at(-1);
    const message = 'This list is not closed. Add "]".';
    if (isOutermost) {
      const edit = closingOfBlock(this.source, this.region.start, tokens.last);
      tokens.missing("]", message, isSound && last?.kind === "object" && last.closed, edit);
    } else {
      const isWhole = items.length > 1 && items.every((item) => item.kind === "string");
      const isCertain = isSound && isWhole && (tokens.at("}") || atField(tokens));
      tokens.missing("]", message, isCertain, insert((last ?? tokens.last).end, "]"));
    }
  }

  private unopenedObject(): ObjectNode {
    const { tokens } = this;
    const { damage } = tokens;
    const first = tokens.peek();
    if (first.kind === "[") tokens.stray(false, "{");
    else {
      const fix: Fix = { title: 'Insert "{"', safety: "choice", edits: [insert(first.start, "{ ")] };
      tokens.report({ start: first.start, end: first.end, message: 'Expected "{" to open this question.', fix });
    }
    return this.object(first, "}", damage);
  }

  private object(open: Token | undefined, closer: "}" | ")" | "end", damage = this.tokens.damage): ObjectNode {
    const { tokens } = this;
    const { start, indent } = open ?? tokens.peek();
    const outerIndent = this.objectIndent;
    this.objectIndent = indent < 0 ? tokens.lineIndent : indent;
    this.enter(start);
    this.source.budget.spend("objects", start);
    const fields: Field[] = [];
    let needsComma = false;
    let closed = false;
    while (!closed && !this.atObjectEnd(start)) {
      const token = tokens.peek();
      if (token.kind === "," && needsComma) needsComma = !tokens.take();
      else if (token.kind === closer && !this.closesEarly(fields)) closed = !!tokens.take();
      else if (
        (token.kind === "]" || token.kind === ")") &&
        !tokens.at("}", 1) &&
        !atField(tokens, pastComma(tokens, 1))
      ) {
        closed = this.misspeltCloser("}");
      } else if (!isName(token)) needsComma = this.skipStray(needsComma);
      else {
        if (needsComma && atField(tokens)) this.missingComma(true);
        this.source.budget.spend("fields", token.start);
        const field = this.field();
        if (field) fields.push(field);
        needsComma = true;
      }
    }
    if (!closed && closer !== "end") this.closeObject(fields, start, tokens.damage === damage);
    this.depth--;
    this.objectIndent = outerIndent;
    const end = Math.max(start, tokens.last.end);
    return { kind: "object", start, end, fields: snug(fields), closed, damaged: tokens.damage > damage };
  }

  private atObjectEnd(start: number): boolean {
    const { tokens } = this;
    const token = tokens.peek();
    if (token.kind === "{") return token.start !== start + 1 || !this.atQuestion(0);
    if (token.kind !== "]") return token.kind === "end" || (token.start > start && this.atProse());
    const next = pastComma(tokens, 1);
    const isInside = tokens.at("}", 1) || (atField(tokens, next) && QUESTION_FIELDS.has(tokens.peek(next).value));
    return this.isSketch || !(isInside || this.atQuestion(next) || tokens.at("]", next));
  }

  /** `{ key: "a" }, question: "b" }`: the first `}` is a stray if the fields go on where they left off. */
  private closesEarly(fields: Field[]): boolean {
    if (this.isSketch || this.depth !== 2 || fields.length >= QUESTION_FIELDS.size) return false;
    const next = pastComma(this.tokens, 1);
    const name = this.tokens.peek(next).value;
    return atField(this.tokens, next) && QUESTION_FIELDS.has(name) && !fields.some((f) => f.name.value === name);
  }

  private closeObject(fields: Field[], start: number, isSound: boolean): void {
    const { tokens } = this;
    const edit = closingOfObject(this.source, tokens, start, fields.at(-1) ?? tokens.last);
    const isCertain = isSound && fields.length >= QUESTION_FIELDS.size;
    tokens.missing("}", 'This question is not closed. Add "}".', isCertain, edit);
  }

  private field(): Field | undefined {
    const { tokens } = this;
    const name = tokens.peek();
    const isKnown = QUESTION_FIELDS.has(name.value);
    const next = tokens.peek(1);
    if (!atField(tokens) && !isKnown && next.indent < 0 && startsValue(next) && !atField(tokens, 1)) {
      const { start, end } = skipRaw(tokens, this.text, name.start, this.depth);
      tokens.report({ start, end, message: 'Expected a field here, written as name: "value".' });
      return undefined;
    }
    tokens.take();
    if (tokens.at("=") || (isKnown && tokens.at(";"))) tokens.stray(true, ":");
    else if (!tokens.eat(":")) {
      const hasValue = next.indent < 0 && startsValue(next) && !atField(tokens);
      tokens.missing(":", 'Expected ":" and a value after this name.', hasValue && isKnown && next.kind !== "word");
      if (!hasValue) return { start: name.start, end: name.end, name, value: undefined };
    }
    while (tokens.at(":")) tokens.stray(true);
    const value = this.fieldValue(name);
    return {
      start: name.start,
      end: tokens.last.end,
      name: { start: name.start, end: name.end, value: name.value },
      value,
    };
  }

  private fieldValue(name: Token): Node | undefined {
    const { tokens } = this;
    const token = tokens.peek();
    const isNextField =
      (token.indent >= 0 || (token.kind === "word" && QUESTION_FIELDS.has(token.value))) && atField(tokens);
    const isNextQuestion = token.indent >= 0 && token.indent <= this.objectIndent && this.atQuestion(0);
    if (!startsValue(token) || isNextField || isNextQuestion || this.atProse()) {
      tokens.report({ start: name.start, end: tokens.last.end, message: "This field has no value. Add one." });
      return undefined;
    }
    if (token.kind === "string" && name.value === "options" && atUnopenedList(tokens)) return this.list();
    let value = this.value();
    // Unquoted text may hold commas: `question: Which crop, if any?`
    while (value.kind === "raw" && !this.isSketch && tokens.at(",") && this.continuesText()) {
      tokens.take();
      value = skipRaw(tokens, this.text, value.start, this.depth);
    }
    return value;
  }

  private continuesText(): boolean {
    const next = this.tokens.peek(1);
    return next.kind === "word" && next.indent < 0 && !atField(this.tokens, 1) && !QUESTION_FIELDS.has(next.value);
  }

  private value(): Node {
    const { tokens } = this;
    const token = tokens.peek();
    let node: Node | undefined;
    if (token.kind === "string")
      node = { kind: "string", start: token.start, end: tokens.take().end, value: token.value };
    else if (token.kind === "[") node = this.list();
    else if (token.kind === "{") node = this.object(tokens.take(), "}");
    return node && !continuesExpression(tokens) ? node : skipRaw(tokens, this.text, token.start, this.depth);
  }

  /** Skips punctuation that is out of place. Returns whether a comma is still due. */
  private skipStray(needsComma: boolean): boolean {
    const { tokens } = this;
    const { kind } = tokens.peek();
    const isComma = needsComma && kind === ";";
    tokens.stray(
      kind === "," || isComma || (this.text[tokens.last.end - 1] === kind && kind !== "["),
      isComma ? "," : undefined,
    );
    return needsComma && !isComma;
  }

  private misspeltCloser(meant: "]" | "}"): true {
    this.tokens.stray(false, meant);
    return true;
  }

  private missingComma(isCertain: boolean): void {
    const { tokens } = this;
    const { end } = tokens.last;
    // Prose habit puts the comma inside the quotes: `"Peas," "Kale"`.
    if (this.text[end - 2] === "," && isQuote(this.text[end - 1])) {
      const comma = { start: end - 2, end: end - 1 };
      const fix: Fix = { title: "Move the comma out", safety: "unsafe", edits: [remove(comma), insert(end, ",")] };
      tokens.report({ ...comma, message: "This comma belongs after the closing quote.", fix });
    } else tokens.missing(",", 'Expected "," after this.', isCertain);
  }

  private atQuestion(distance: number): boolean {
    const { tokens } = this;
    return tokens.at("{", distance) && QUESTION_FIELDS.has(tokens.peek(distance + 1).value);
  }

  private atProse(): boolean {
    const token = this.tokens.peek();
    if (token.indent < 0 || token.kind === "{" || (QUESTION_FIELDS.has(token.value) && atField(this.tokens)))
      return false;
    this.margin ??= this.source.indentAt(this.region.start).length;
    return atProse(this.tokens, this.text, this.margin);
  }

  private enter(offset: number): number {
    checkNesting(++this.depth, offset);
    return this.depth;
  }
}
