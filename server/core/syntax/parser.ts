import { type Fix, insert } from "../text/edit";
import { checkNesting } from "../text/limits";
import type { Source } from "../text/source";
import type { Span } from "../text/span";
import { conflictErrors } from "./conflicts";
import { dashErrors } from "./dashes";
import { atBracedList, atField, atUnopenedList, isName, Lookahead, pastComma, startsValue } from "./lookahead";
import { continuesExpression, skipRaw } from "./raw";
import { Repairs } from "./repairs";
import { QUESTION_FIELDS, type Token } from "./scanner";
import { Tokens } from "./tokens";
import type { Field, ListNode, Node, ObjectNode, Parsed, ParseError, StringNode } from "./tree";

/** Parses the list of a widget block. It never fails: what is wrong comes back as errors. */
export function parseList(source: Source, region: Span): Parsed<ListNode> {
  const parser = new Parser(source, region, false);
  const parsed = parser.tokens.result(parser.block());
  const { root, errors, comments } = parsed;
  const conflicts = conflictErrors(source, root.closed ? comments : [...comments, ...parser.tokens.commentsAhead]);
  // The second side of a conflict may hold the closer.
  if (!root.closed && conflicts.length > 0) return { ...parsed, errors: conflicts };
  return { ...parsed, errors: [...errors, ...conflicts, ...dashErrors(source, root, comments)] };
}

/** Parses one list or object of a call, or its arguments, or fields with no brackets around them. */
export function parseSketch(source: Source, region: Span): Parsed<ListNode | ObjectNode> {
  const parser = new Parser(source, region, true);
  return parser.tokens.result(parser.sketch());
}

class Parser {
  readonly tokens: Tokens;
  private readonly text: string;
  private depth = 0;
  /** The first field of a question whose missing `{` is already reported, with the `}` before it. */
  private separated: Token | undefined;
  private readonly ahead: Lookahead;
  private readonly repairs: Repairs;

  constructor(
    private readonly source: Source,
    region: Span,
    private readonly isSketch: boolean,
  ) {
    source.budget.spend("blocks and calls", region.start);
    this.text = source.text;
    this.tokens = new Tokens(source, region, isSketch);
    this.ahead = new Lookahead(this.tokens, source, region, isSketch);
    this.repairs = new Repairs(this.tokens, source, region);
  }

  sketch(): ListNode | ObjectNode {
    const { tokens } = this;
    const open = tokens.eat("(");
    if (!tokens.at("[") && !tokens.at("{")) return this.object(open, open ? ")" : "end");
    return tokens.at("[") ? this.list() : this.object(tokens.take(), "}");
  }

  block(): ListNode {
    const list = this.list();
    if (list.closed && !list.damaged && this.ahead.atExtraCloser()) this.repairs.extraClosers();
    return list;
  }

  private list(): ListNode {
    const { tokens } = this;
    const { start } = tokens.peek();
    const isOutermost = this.enter(start) === 1;
    const damage = tokens.damage;
    const isOpened = tokens.eat("[") !== undefined;
    const misopened = isOpened ? undefined : this.repairs.openList();
    const closer = misopened?.closer ?? "]";
    const items: Node[] = [];
    let needsComma = false;
    let closed = false;
    let earlyCloser: ParseError | undefined;
    while (!closed && ((misopened && tokens.at(closer)) || !this.ahead.atListEnd(isOutermost))) {
      const { kind } = tokens.peek();
      if (kind === "," && needsComma) {
        tokens.take();
        needsComma = false;
      } else if (kind === "]" || kind === closer) {
        if (this.ahead.listGoesOn(this.depth)) earlyCloser = this.repairs.earlyCloser(needsComma);
        else closed = !!tokens.take();
        needsComma = false;
      } else if (kind === "}" && !isOutermost) {
        closed = this.repairs.misspeltCloser("]");
      } else if (!startsValue(tokens.peek()) || (isOutermost && kind === "[" && this.ahead.atQuestion(1))) {
        needsComma = this.repairs.skipStray(needsComma);
      } else {
        const previous = items.at(-1)?.kind;
        // Loose words between questions are a finding of their own, and a comma would not mend them.
        const isLoose = isOutermost && !this.isSketch && (previous === "raw" || (kind === "word" && !atField(tokens)));
        if (needsComma && !isLoose) this.repairs.missingComma(previous === (kind === "{" ? "object" : kind));
        items.push(isOutermost ? this.question() : this.value());
        needsComma = true;
      }
    }
    if (closed) this.repairs.matchCloser(misopened?.fix);
    else if (earlyCloser) this.repairs.moveCloser(earlyCloser, items, isOutermost);
    else if (isOpened) this.repairs.closeList(items, isOutermost, tokens.damage === damage);
    this.depth--;
    return { kind: "list", start, end: tokens.last.end, items, closed, damaged: tokens.damage > damage };
  }

  /** An item of the outermost list. What follows an uncertain error in it is a guess, and is not reported. */
  private question(): Node {
    const { tokens } = this;
    const mark = tokens.mark();
    const isUnopened = atField(tokens) || (tokens.at("[") && atField(tokens, 1));
    const node = isUnopened ? this.unopenedObject() : this.value();
    tokens.keepFirstIfDamaged(mark);
    return node;
  }

  private unopenedObject(): ObjectNode {
    const { tokens } = this;
    const { damage } = tokens;
    const first = tokens.peek();
    if (first.kind === "[") tokens.stray(false, "{");
    else if (first !== this.separated) {
      const fix: Fix = { title: 'Insert "{"', safety: "choice", edits: [insert(first.start, "{ ")] };
      tokens.report({ start: first.start, end: first.end, message: 'Expected "{" to open this question.', fix });
    }
    return this.object(first, "}", damage);
  }

  private object(open: Token | undefined, closer: "}" | ")" | "end", damage = this.tokens.damage): ObjectNode {
    const { tokens } = this;
    const { start, indent } = open ?? tokens.peek();
    const outerIndent = this.ahead.objectIndent;
    this.ahead.objectIndent = indent < 0 ? tokens.lineIndent : indent;
    this.enter(start);
    this.source.budget.spend("objects", start);
    const fields: Field[] = [];
    let needsComma = false;
    let closed = false;
    while (!closed && !this.ahead.atObjectEnd(start)) {
      const token = tokens.peek();
      if (token.kind === "," && needsComma) needsComma = !tokens.take();
      else if (token.kind === closer && !(this.depth === 2 && this.ahead.closesEarly(fields))) closed = !!tokens.take();
      else if (
        (token.kind === "]" || token.kind === ")") &&
        !tokens.at("}", 1) &&
        !atField(tokens, pastComma(tokens, 1))
      ) {
        closed = this.repairs.misspeltCloser("}");
      } else if (!isName(token)) needsComma = this.repairs.skipStray(needsComma);
      else if (this.depth === 2 && this.ahead.startsOver(fields)) {
        this.repairs.separateObjects(fields, start);
        this.separated = token;
        break;
      } else {
        if (needsComma && atField(tokens)) this.repairs.missingComma(true);
        this.source.budget.spend("fields", token.start);
        this.ahead.fieldsRead = fields.length;
        const field = this.field();
        if (field) fields.push(field);
        needsComma = true;
      }
    }
    if (!closed && closer !== "end") this.repairs.closeObject(fields, start, tokens.damage === damage);
    this.depth--;
    this.ahead.objectIndent = outerIndent;
    const end = Math.max(start, tokens.last.end);
    return { kind: "object", start, end, fields, closed, damaged: tokens.damage > damage };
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
    const isNextQuestion = token.indent >= 0 && token.indent <= this.ahead.objectIndent && this.ahead.atQuestion(0);
    if (!startsValue(token) || isNextField || isNextQuestion || this.ahead.atProse()) {
      tokens.report({ start: name.start, end: tokens.last.end, message: "This field has no value. Add one." });
      return undefined;
    }
    if (name.value === "options" && (atUnopenedList(tokens) || (!this.isSketch && atBracedList(tokens))))
      return this.list();
    let value = this.value(true);
    // Unquoted text may hold commas: `question: Which crop, if any?`
    while (value.kind === "raw" && !this.isSketch && tokens.at(",") && this.ahead.continuesText()) {
      tokens.take();
      value = skipRaw(tokens, this.text, value.start, this.depth);
    }
    return value;
  }

  private value(isOfField = false): Node {
    const { tokens } = this;
    const token = tokens.peek();
    let node: Node | undefined;
    if (token.kind === "string") node = this.string(isOfField);
    else if (token.kind === "[") node = this.list();
    else if (token.kind === "{") node = this.object(tokens.take(), "}");
    return node && !continuesExpression(tokens) ? node : skipRaw(tokens, this.text, token.start, this.depth);
  }

  private string(isOfField: boolean): StringNode {
    const { tokens } = this;
    const first = tokens.take();
    const { start, end, value } = first;
    if (!this.ahead.continuesString(first, isOfField)) return { kind: "string", start, end, value };
    const pieces = [first];
    do pieces.push(tokens.take());
    while (this.ahead.continuesString(pieces.at(-1) ?? first, isOfField));
    return this.repairs.joinStrings(pieces);
  }

  private enter(offset: number): number {
    checkNesting(++this.depth, offset);
    return this.depth;
  }
}
