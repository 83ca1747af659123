import { type Edit, type Fix, insert, remove, removeWithLine, replace } from "../text/edit";
import type { Source } from "../text/source";
import type { Span, Text } from "../text/span";
import { atBracedList, atField } from "./lookahead";
import { isQuote, stringLiteral } from "./quotes";
import { QUESTION_FIELDS, type Token } from "./scanner";
import type { Tokens } from "./tokens";
import { type Field, type Node, type ParseError, type StringNode, wrongMark } from "./tree";

const SEPARATORS: Token["kind"][] = [",", ";", ":", "="];
const LONGEST_RUN_SHOWN = 20;

/** Reports each kind of error, with a fix that leaves the text looking as if it had been typed that way. */
export class Repairs {
  constructor(
    private readonly tokens: Tokens,
    private readonly source: Source,
    private readonly region: Span,
  ) {}

  /** Reports a list with no `[`. If it has another opener, returns the closer to expect, and the fix for the pair. */
  openList(): { closer: Token["kind"]; fix: Fix | undefined } | undefined {
    const { tokens } = this;
    const isBraced = (tokens.at("{") && tokens.at("{", 1)) || atBracedList(tokens);
    if (!isBraced && !tokens.at("(")) {
      tokens.missing("[", 'Expected "[" to open the list.', false, insert(tokens.peek().start, "["));
      return undefined;
    }
    const error = wrongMark(tokens.take(), "[", "choice");
    tokens.report(error);
    return { closer: isBraced ? "}" : ")", fix: error.fix };
  }

  /** Has the fix for a wrong opener also change the closer that was just taken. */
  matchCloser(fix: Fix | undefined): void {
    fix?.edits.push(replace(this.tokens.last, "]"));
  }

  closeList(items: Node[], isOutermost: boolean, isSound: boolean): void {
    const { tokens } = this;
    const last = items.at(-1);
    const isWhole = isOutermost
      ? last?.kind === "object" && last.closed
      : items.length > 1 && items.every((item) => item.kind === "string") && (tokens.at("}") || atField(tokens));
    tokens.missing(
      "]",
      'This list is not closed. Add "]".',
      isSound && isWhole,
      this.closingOfList(items, isOutermost),
    );
  }

  /** Takes a closer that more items follow, with its comma. */
  earlyCloser(needsComma: boolean): ParseError {
    const { tokens } = this;
    const comma = needsComma ? [insert(tokens.last.end, ",")] : [];
    const { start, end, value } = tokens.take();
    const edits = [...comma, removeWithLine(this.source, { start, end: tokens.eat(",")?.end ?? end })];
    const fix: Fix = { title: `Remove "${value}"`, safety: "choice", edits };
    const error = { start, end, message: `This "${value}" closes the list too early. Remove it.`, fix };
    tokens.report(error);
    return error;
  }

  /** The early closer turned out to be the list's only one, so that one error covers both ends. */
  moveCloser(error: ParseError, items: Node[], isOutermost: boolean): void {
    const edits = [...(error.fix?.edits ?? []), this.closingOfList(items, isOutermost)];
    error.message = `This closes the list too early. Move it past the last ${isOutermost ? "question" : "option"}.`;
    error.fix = { title: "Close the list at its end", safety: "choice", edits };
  }

  extraClosers(): void {
    const run = this.takeRun();
    const fix: Fix = { title: 'Remove "]"', safety: "safe", edits: [removeWithLine(this.source, run)] };
    this.tokens.report({
      start: run.start,
      end: run.end,
      message: 'The list is already closed. Remove this "]".',
      fix,
    });
  }

  closeObject(fields: Field[], start: number, isSound: boolean): void {
    const { tokens } = this;
    const edit = closingOfObject(this.source, tokens, start, fields.at(-1) ?? tokens.last);
    const isCertain = isSound && fields.length >= QUESTION_FIELDS.size;
    tokens.missing("}", 'This question is not closed. Add "}".', isCertain, edit);
  }

  /** Skips punctuation that is out of place. Returns whether a comma is still due. */
  skipStray(needsComma: boolean): boolean {
    const { tokens } = this;
    const { kind } = tokens.peek();
    const isComma = needsComma && kind === ";";
    const isCertain = kind === "," || isComma || (this.source.text[tokens.last.end - 1] === kind && kind !== "[");
    const mark = SEPARATORS.includes(kind) ? this.takeRun() : tokens.take();
    tokens.report(wrongMark(mark, isComma ? "," : undefined, isCertain ? "safe" : "choice"));
    return needsComma && !isComma;
  }

  misspeltCloser(meant: "]" | "}"): true {
    this.tokens.stray(false, meant);
    return true;
  }

  missingComma(isCertain: boolean): void {
    const { tokens } = this;
    const { end } = tokens.last;
    // Prose habit puts the comma inside the quotes: `"Peas," "Kale"`.
    if (this.source.text[end - 2] === "," && isQuote(this.source.text[end - 1])) {
      const comma = { start: end - 2, end: end - 1 };
      const fix: Fix = { title: "Move the comma out", safety: "unsafe", edits: [remove(comma), insert(end, ",")] };
      tokens.report({ ...comma, message: "This comma belongs after the closing quote.", fix });
    } else {
      const next = tokens.peek();
      const isField = atField(tokens);
      // Quotes that touch may also be one quote, doubled to escape it.
      const isTouching = next.kind === "string" && next.start === end && !isField;
      const isLoose = isQuote(this.source.text[end - 1]) && next.indent < 0 && ["word", "("].includes(next.kind);
      const message =
        isLoose && !isField
          ? "The text after this is outside the quotes. Move it inside them, or add a comma."
          : "A comma is missing after this. Add it.";
      tokens.missing(",", message, isCertain && !isTouching);
    }
  }

  /** Reports pieces that were meant as one string, and returns that string. */
  joinStrings(pieces: readonly Token[]): StringNode {
    const { text } = this.source;
    const span = { start: pieces[0]?.start ?? 0, end: this.tokens.last.end };
    const isDoubled = (index: number): boolean => pieces[index - 1]?.end === pieces[index]?.start;
    const value = pieces
      .map((piece, index) => (isDoubled(index) ? text.charAt(piece.start) : "") + piece.value)
      .join("");
    const quote = text[span.start] === "'" ? "'" : '"';
    const message = isDoubled(1)
      ? `A doubled ${quote} ends the string here. Write a quote inside a string as \\${quote}.`
      : "Nothing joins these strings. Write them as one.";
    const edits = [replace(span, stringLiteral(value, quote))];
    this.tokens.report({ ...span, message, fix: { title: "Make it one string", safety: "choice", edits } });
    return { kind: "string", ...span, value };
  }

  separateObjects(fields: Field[], start: number): void {
    const { tokens, source } = this;
    const next = tokens.peek();
    const end = fields.at(-1)?.end ?? start;
    const lineBreak = source.breakAt(start);
    const edits =
      next.indent >= 0 && source.lineEnd(start) < (fields[0]?.start ?? start)
        ? [insert(source.lineEnd(tokens.last.end), `${lineBreak}},${lineBreak}{`)]
        : [insert(end, tokens.last.end > end ? " }" : " },"), insert(next.start, "{ ")];
    const fix: Fix = { title: 'Insert "}, {"', safety: "unsafe", edits };
    tokens.report({
      start: next.start,
      end: next.end,
      message: 'Another question starts here. Add "}, {" before it.',
      fix,
    });
  }

  /** Takes a mark with all its repeats that touch it, as in a divider of `=`. */
  private takeRun(): Text {
    const { tokens } = this;
    const { kind, start } = tokens.take();
    while (tokens.at(kind) && tokens.peek().start === tokens.last.end) tokens.take();
    const { end } = tokens.last;
    return { start, end, value: this.source.text.slice(start, Math.min(end, start + LONGEST_RUN_SHOWN)) };
  }

  private closingOfList(items: Node[], isOutermost: boolean): Edit {
    const { last } = this.tokens;
    return isOutermost ? closingOfBlock(this.source, this.region.start, last) : insert((items.at(-1) ?? last).end, "]");
  }
}

/** On a line of its own, under the line that `opened` it, and past any comment that belongs to what came before. */
function onOwnLine(source: Source, opened: number, after: number, closer: string): Edit {
  const end = source.lineEnd(after);
  const offset = /^\s*(?:--|\/\/|#)/.test(source.text.slice(after, end)) ? end : after;
  return insert(offset, source.breakAt(opened) + closer);
}

function closingOfBlock(source: Source, opened: number, last: Span): Edit {
  return source.lineStart(last.start) <= opened ? insert(last.end, "]") : onOwnLine(source, opened, last.end, "]");
}

/** `lastField` is the object's last field, or its last token if it has none. */
function closingOfObject(source: Source, tokens: Tokens, opened: number, lastField: Span): Edit {
  const { last } = tokens;
  const hasComma = last.end > lastField.end;
  if (hasComma && source.startsLine(last.start)) return insert(last.start, "}");
  if (source.lineStart(lastField.start) > opened)
    return onOwnLine(source, opened, last.end, tokens.at("{") ? "}," : "}");
  return insert(lastField.end, hasComma || !tokens.at("{") ? " }" : " },");
}
