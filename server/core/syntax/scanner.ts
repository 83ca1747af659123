import { insert } from "../text/edit";
import type { Source } from "../text/source";
import type { Span, Text } from "../text/span";
import { Conflicts } from "./conflicts";
import { isDashComment } from "./dashes";
import { COMMENT_CLOSER, isCloserOf } from "./html-comment";
import { QUOTES } from "./quotes";
import { endsValue, type ScannedString, scanLongString, scanString } from "./strings";
import { type ParseError, wrongMark } from "./tree";

export type Punctuation = "{" | "}" | "[" | "]" | "(" | ")" | ":" | "," | ";" | "=";

export interface Token extends Text {
  kind: Punctuation | "string" | "word" | "end";
  /** Its column if it is the first token on its line, else -1. */
  indent: number;
  curly: boolean;
  error: ParseError | undefined;
}

export const QUESTION_FIELDS = new Set(["key", "question", "type", "options"]);

function byInitial<T extends string>(texts: readonly T[]): (T | undefined)[] {
  return Array.from({ length: 128 }, (_, code) => texts.find((text) => text.charCodeAt(0) === code));
}

const PUNCTUATION = byInitial<Punctuation>(["{", "}", "[", "]", "(", ")", ":", ",", ";", "="]);
const NAME_BY_INITIAL = byInitial([...QUESTION_FIELDS]);
/** What other keyboards, and a neighbouring key, give for a separator. A full stop counts only after a value. */
const LOOK_ALIKES: Partial<Record<string, Punctuation>> = { "，": ",", "、": ",", "،": ",", ".": ",", "：": ":" };
const INVISIBLE = /[\s\u200B\u200E\u200F\u2060]/;
const WORD_PART = String.raw`[^\s{}[\]():：,;=\x60${QUOTES}]*`;
const WORD = new RegExp(String.raw`${WORD_PART}(?:['’](?=\p{L})${WORD_PART}){0,9}`, "uy");
/** `<!--` is what the editor's Toggle Comment writes in Markdown. */
const COMMENT_OPENER = /#|--|\/[/*]|<!--/y;
const COMMENT_CLOSERS: Partial<Record<string, string>> = { "/*": "*/", "<!--": "-->" };
const REST_OF_LINE = /[^\r\n]*/y;
const STRING_PREFIX = /[frbu]{1,2}(?=["'])|String\.raw(?=`)/iy;

/** Splits a stretch of source into tokens, one at a time, and sets comments aside. */
export class Scanner {
  /** With the marks and the second side of a merge conflict, which are passed over in the same way. */
  readonly comments: Span[] = [];
  private readonly text: string;
  private readonly end: number;
  /** The text cut off at `end`, for patterns. Reading single characters from a slice is slower. */
  private readonly bounded: string;
  private readonly conflicts: Conflicts;
  offset: number;
  private indent = -1;
  private pendingError: ParseError | undefined;

  constructor(
    private readonly source: Source,
    region: Span,
    /** In a call, unlike a static block, template literals and Python's strings are strings. */
    private readonly isSketch: boolean,
  ) {
    this.text = source.text;
    this.end = region.end;
    this.bounded = source.text.slice(0, region.end);
    this.conflicts = new Conflicts(source, region.end);
    this.offset = region.start;
  }

  next(): Token {
    this.skipTrivia();
    const { text, offset } = this;
    if (offset >= this.end) return this.token("end", this.end, "");
    const code = text.charCodeAt(offset);
    const mark = PUNCTUATION[code];
    if (mark) return this.token(mark, offset + 1, mark);
    return (code === 0x22 ? this.plainString() : this.plainName()) ?? this.irregular();
  }

  /** Nearly every string has no escape, and a comma or a closer after it. */
  private plainString(): Token | undefined {
    const { text, offset, end } = this;
    let close = offset + 1;
    let code = 0;
    for (; close < end; close++) {
      code = text.charCodeAt(close);
      if (code === 0x22 || code === 0x5c || code < 0x20) break;
    }
    const after = code === 0x22 ? PUNCTUATION[text.charCodeAt(close + 1)] : undefined;
    return after === "," || after === "]" || after === ":"
      ? this.token("string", close + 1, text.slice(offset + 1, close))
      : undefined;
  }

  /** Nearly every word is one of a question's four field names. */
  private plainName(): Token | undefined {
    const { text, offset } = this;
    const name = NAME_BY_INITIAL[text.charCodeAt(offset)];
    const isName = name && text.charCodeAt(offset + name.length) === 0x3a && text.startsWith(name, offset);
    return isName ? this.token("word", offset + name.length, name) : undefined;
  }

  private irregular(): Token {
    const { bounded: text, offset } = this;
    const character = text.charAt(offset);
    const meant = LOOK_ALIKES[character];
    if (meant && (character !== "." || /^["'\]}]\.\s/.test(text.slice(offset - 1, offset + 2)))) {
      this.pendingError = wrongMark({ start: offset, end: offset + 1, value: character }, meant, "safe");
      return this.token(meant, offset + 1, meant);
    }
    const string = (this.isSketch && this.codeString()) || (QUOTES.includes(character) && scanString(text, offset));
    return string ? this.token("string", string.end, string.value, string) : this.word();
  }

  private codeString(): ScannedString | undefined {
    const { bounded: text } = this;
    STRING_PREFIX.lastIndex = this.offset;
    const start = STRING_PREFIX.test(text) ? STRING_PREFIX.lastIndex : this.offset;
    const delimiter = ["`", '"""', "'''"].find((opener) => text.startsWith(opener, start));
    if (!delimiter && start === this.offset) return undefined;
    const string = delimiter ? scanLongString(text, start, delimiter) : scanString(text, start);
    // In a raw string a backslash is only a backslash.
    const isRaw = /r/i.test(text.slice(this.offset, start)) && !string.error;
    const quotes = delimiter?.length ?? 1;
    return isRaw ? { ...string, value: text.slice(start + quotes, string.end - quotes) } : string;
  }

  private word(): Token {
    const { bounded: text, offset } = this;
    WORD.lastIndex = text[offset] === "`" ? offset + 1 : offset;
    WORD.test(text);
    let end = WORD.lastIndex;
    // In `Peas",` the quote closes a string that was never opened; it does not open one.
    if (end < text.length && `${QUOTES}\``.includes(text.charAt(end)) && endsValue(text, end + 1)) end++;
    return this.token("word", end, text.slice(offset, end));
  }

  private token(kind: Token["kind"], end: number, value: string, string?: ScannedString): Token {
    const error = string?.error ?? this.pendingError;
    const token = { kind, start: this.offset, end, value, indent: this.indent, curly: string?.curly ?? false, error };
    this.offset = end;
    this.indent = -1;
    this.pendingError = undefined;
    return token;
  }

  private skipTrivia(): void {
    const { text } = this;
    let lineStart = -1;
    while (this.offset < this.end) {
      const code = text.charCodeAt(this.offset);
      if (code === 0x0a) lineStart = ++this.offset;
      else if (code <= 0x20 || (code > 0x7f && INVISIBLE.test(text.charAt(this.offset)))) this.offset++;
      else if (this.offset === lineStart && !this.isSketch && this.skipConflict()) continue;
      else if (!(mayOpenComment(code) && this.skipComment())) break;
    }
    if (lineStart >= 0) this.indent = this.offset - lineStart;
  }

  private skipConflict(): boolean {
    const skipped = this.conflicts.skippedAt(this.offset);
    if (!skipped) return false;
    this.comments.push(skipped);
    this.offset = skipped.end;
    return true;
  }

  private skipComment(): boolean {
    const { bounded: text, offset: start } = this;
    COMMENT_OPENER.lastIndex = start;
    const opener = COMMENT_OPENER.exec(text)?.[0];
    if (!opener && (this.isSketch || !isDashComment(text, start))) return false;
    const closer = opener && COMMENT_CLOSERS[opener];
    let end = closer ? this.source.find(closer, start + 2) + closer.length : Number.POSITIVE_INFINITY;
    if (end > text.length || (closer === COMMENT_CLOSER && !isCloserOf(text, start, end))) {
      REST_OF_LINE.lastIndex = start;
      end = start + (REST_OF_LINE.exec(text)?.[0].trimEnd().length ?? 1);
      if (closer) this.pendingError = unclosedComment(start, end, closer);
    }
    this.comments.push({ start, end });
    this.offset = end;
    return true;
  }
}

/** Whether the comment at `start` runs to the end of its line, rather than to a closer. */
export function isLineComment(text: string, start: number): boolean {
  return !Object.keys(COMMENT_CLOSERS).some((opener) => text.startsWith(opener, start));
}

function mayOpenComment(code: number): boolean {
  return code === 0x23 || code === 0x2d || code === 0x2f || code === 0x3c || code === 0x2013 || code === 0x2014;
}

function unclosedComment(start: number, end: number, closer: string): ParseError {
  const edits = [insert(end, ` ${closer}`)];
  const message = `This comment is not closed. Add ${closer} at its end.`;
  return { start, end: start + 2, message, fix: { title: "Close the comment", safety: "choice", edits } };
}
