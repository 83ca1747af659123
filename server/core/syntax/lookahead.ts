import type { Source } from "../text/source";
import type { Span } from "../text/span";
import { QUESTION_FIELDS, type Token } from "./scanner";
import type { Tokens } from "./tokens";
import type { Field } from "./tree";

/** How far recovery looks ahead, in tokens and in characters. */
const TOKEN_WINDOW = 40;
const TEXT_WINDOW = 600;
/** In the list of questions, in a question. */
const OPTIONS_DEPTH = 3;

export function isName(token: Token): boolean {
  return token.kind === "word" || token.kind === "string";
}

export function startsValue({ kind }: Token): boolean {
  return kind === "string" || kind === "word" || kind === "[" || kind === "{" || kind === "(";
}

export function atField(tokens: Tokens, distance = 0): boolean {
  return isName(tokens.peek(distance)) && (tokens.at(":", distance + 1) || tokens.at("=", distance + 1));
}

/** The distance of the next token, or of the one after it if that is a comma. */
export function pastComma(tokens: Tokens, distance: number): number {
  return tokens.at(",", distance) ? distance + 1 : distance;
}

/** Counts the strings in a row from `from` on, and gives the distance of the token after them. */
function pastStrings(tokens: Tokens, from: number): { count: number; distance: number } {
  let distance = from;
  let count = 0;
  for (; distance < TOKEN_WINDOW && tokens.at("string", distance) && !atField(tokens, distance); count++) {
    distance = pastComma(tokens, distance + 1);
  }
  return { count, distance };
}

/** Whether the next tokens are a list of strings that lacks its `[`: `"a", "b"]` or `"a", "b" }`. */
export function atUnopenedList(tokens: Tokens): boolean {
  const { count, distance } = pastStrings(tokens, 0);
  const isBracketed = tokens.at("]", distance) && (count > 1 || tokens.at("}", distance + 1));
  return count > 0 && (isBracketed || (count > 1 && tokens.at("}", distance)));
}

/** Whether the next tokens are a list of strings in braces: `{ "a", "b" }`. */
export function atBracedList(tokens: Tokens): boolean {
  if (!tokens.at("{")) return false;
  const { count, distance } = pastStrings(tokens, 1);
  return count > 1 && tokens.at("}", distance);
}

/** Whether an unclosed list has run into the text after it: an outdented line, with no more brackets to come. */
function runsIntoProse(tokens: Tokens, text: string, margin: number): boolean {
  const token = tokens.peek();
  if (token.indent < 0 || token.indent > margin || !startsValue(token) || token.kind === "{") return false;
  if (token.kind === "string" && [",", "]", "}", ":"].includes(tokens.peek(1).kind)) return false;
  if (tokens.at(":", 1) && (tokens.at("string", 2) || tokens.at("[", 2))) return false;
  const [paragraph = ""] = text.slice(token.start, token.start + TEXT_WINDOW).split(/\n\s*\n|QUESTIONS\s*=/, 1);
  return !/\n[ \t]*[{}\])]/.test(paragraph);
}

/** Decides, without taking a token, where a broken list or object was meant to end. */
export class Lookahead {
  /** The indentation of the line that the innermost open object starts on. */
  objectIndent = -1;
  /** How many fields that object has, before the one that is being read. */
  fieldsRead = 0;
  /** The indentation of the line that the whole list starts on. */
  private margin: number | undefined;

  constructor(
    private readonly tokens: Tokens,
    private readonly source: Source,
    private readonly region: Span,
    private readonly isSketch: boolean,
  ) {}

  atListEnd(isOutermost: boolean): boolean {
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

  atObjectEnd(start: number): boolean {
    const { tokens } = this;
    const token = tokens.peek();
    if (token.kind === "{") return token.start !== start + 1 || !this.atQuestion(0);
    if (token.kind !== "]") return token.kind === "end" || (token.start > start && this.atProse());
    const next = pastComma(tokens, 1);
    const isInside = tokens.at("}", 1) || (atField(tokens, next) && QUESTION_FIELDS.has(tokens.peek(next).value));
    return this.isSketch || !(isInside || this.atQuestion(next) || tokens.at("]", next));
  }

  /** `["a", "b"], "c" }`: a closer is early if more of the list's items come after it. */
  listGoesOn(depth: number): boolean {
    const { tokens } = this;
    const next = pastComma(tokens, 1);
    if (depth === 1) return this.atQuestion(next);
    if (this.isSketch || depth !== OPTIONS_DEPTH) return false;
    const { count, distance } = pastStrings(tokens, next);
    const { kind, indent } = tokens.peek(distance);
    // While the question lacks a field, a string may be its name or its value.
    const isWhole = this.fieldsRead + 1 >= QUESTION_FIELDS.size;
    return count > 0 && (kind === "}" ? isWhole : kind === "]" && (indent < 0 || indent > this.objectIndent));
  }

  /** Whether a second `]` follows the block's own, other than to close a bracket that the whole block stands in. */
  atExtraCloser(): boolean {
    const { tokens, source, region } = this;
    const { kind, start, indent } = tokens.peek();
    if (kind !== "]" || !/^[ \t]*(?:\r?\n[ \t]*)?$/.test(source.text.slice(tokens.last.end, start))) return false;
    const isOutdented = indent >= 0 && indent < source.indentAt(region.start).length;
    const lead = source.text.slice(Math.max(0, region.start - TEXT_WINDOW), region.start);
    return !isOutdented && lead.split("[").length <= lead.split("]").length;
  }

  /** `{ key: "a" }, question: "b" }`: the first `}` is a stray if the fields go on where they left off. */
  closesEarly(fields: Field[]): boolean {
    if (this.isSketch || fields.length >= QUESTION_FIELDS.size) return false;
    const next = pastComma(this.tokens, 1);
    const name = this.tokens.peek(next).value;
    return atField(this.tokens, next) && QUESTION_FIELDS.has(name) && !fields.some((f) => f.name.value === name);
  }

  /** A whole question, and then two of its fields again: the `}, {` between two questions is missing. */
  startsOver(fields: Field[]): boolean {
    if (this.isSketch || fields.length !== QUESTION_FIELDS.size) return false;
    const { tokens } = this;
    const repeats = (distance: number): boolean =>
      atField(tokens, distance) && fields.some(({ name }) => name.value === tokens.peek(distance).value);
    return repeats(0) && repeats(pastComma(tokens, 3));
  }

  /** Whether the next token is more of the string `piece`: after a doubled quote, or wrapped as in Python. */
  continuesString(piece: Token, isOfField: boolean): boolean {
    const next = this.tokens.peek();
    if (next.kind !== "string" || atField(this.tokens) || QUESTION_FIELDS.has(next.value)) return false;
    if (this.source.text.slice(piece.end, next.start).trim()) return false;
    if (isOfField || piece.value.endsWith(" ") || next.value.startsWith(" ")) return true;
    // In a list, `"Peas""Kale"` more likely lacks a comma.
    return next.start === piece.end && !/^[\p{Lu}\p{Lo}\p{N}]/u.test(next.value);
  }

  continuesText(): boolean {
    const next = this.tokens.peek(1);
    return next.kind === "word" && next.indent < 0 && !atField(this.tokens, 1) && !QUESTION_FIELDS.has(next.value);
  }

  atQuestion(distance: number): boolean {
    const { tokens } = this;
    return tokens.at("{", distance) && QUESTION_FIELDS.has(tokens.peek(distance + 1).value);
  }

  atProse(): boolean {
    const token = this.tokens.peek();
    if (token.indent < 0 || token.kind === "{" || (QUESTION_FIELDS.has(token.value) && atField(this.tokens)))
      return false;
    this.margin ??= this.source.indentAt(this.region.start).length;
    return runsIntoProse(this.tokens, this.source.text, this.margin);
  }
}
