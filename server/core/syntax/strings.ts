import { type Edit, type Fix, insert, replace } from "../text/edit";
import { decodeEscapes, familyOf, isCurly, isQuote, QUOTES } from "./quotes";
import { type ParseError, wrongMark } from "./tree";

export interface ScannedString {
  end: number;
  value: string;
  curly?: boolean;
  error?: ParseError;
}

/** How far a broken string is searched for its end. It keeps a huge line of them linear. */
const RECOVERY_WINDOW = 2000;
const MOST_INNER_QUOTES = 20;

const COMMENT = String.raw`--|\/[/*]|#|<!--`;
const DELIMITER = String.raw`[ \t]*(?:[,，、،:：;\]})\r\n]|\.\s+(?:\w+:|["{])|${COMMENT}|$)`;
/** A word that touches the quote is more text, as in `"Say "Note: hi" first?"`, unless a value follows it. */
const NEXT_FIELD = String.raw`[ \t]+\w+[ \t]*[:=]|\w+[ \t]*[:=][ \t]*(?:[{[]|[${QUOTES}][^\s,]|true|false|single_select)`;
const NEXT_VALUE = String.raw`${NEXT_FIELD}|[ \t]*(?:[{[]|[${QUOTES}](?!${DELIMITER}))|[ \t]+[${QUOTES}]`;
const OPERATOR = String.raw`[ \t]*(?:[+%=]|\.\w)|[ \t]+(?:[?|&]|if |as )`;
const ENDS_VALUE = new RegExp(DELIMITER, "y");
const MAY_FOLLOW_STRING = new RegExp(`${DELIMITER}|${NEXT_VALUE}|${OPERATOR}`, "y");

/** The syntax that an unclosed string has swallowed: the next field, the next item or closing brackets. */
const SWALLOWED = new RegExp(
  [
    String.raw`,\s*(?:\w+\s*:\s*\[?\s*[${QUOTES}]|[${QUOTES}]$)`,
    String.raw`(?<=[”’“»]),\s*[${QUOTES}]`,
    String.raw`(?<=^\w+):\s*\[?\s*[${QUOTES}]`,
    String.raw`[\]}][\s\]},;]{0,40}(?:$|\{|\w+\s*:|${COMMENT})`,
    String.raw`,\s*(?:$|${COMMENT})`,
  ].join("|"),
);

export function endsValue(text: string, offset: number): boolean {
  ENDS_VALUE.lastIndex = offset;
  return ENDS_VALUE.test(text);
}

function mayFollowString(text: string, offset: number): boolean {
  if (text.charCodeAt(offset) === 0x2c) return true;
  MAY_FOLLOW_STRING.lastIndex = offset;
  return MAY_FOLLOW_STRING.test(text);
}

/** The first unescaped quote of `closers` from `from` on, or the end of the line. */
function findQuote(text: string, from: number, closers: string, limit: number): number {
  const only = closers.length === 1 ? closers.charCodeAt(0) : undefined;
  for (let index = from; index < limit; index++) {
    const code = text.charCodeAt(index);
    if (code === only || code === 0x0a || code === 0x0d) return index;
    if (only === undefined && closers.includes(text.charAt(index))) return index;
    if (code === 0x5c && text.charCodeAt(index + 1) >= 0x20) index++;
  }
  return limit;
}

/** Reads the string that opens at `start`, and decides where a broken one was meant to end. */
export function scanString(text: string, start: number): ScannedString {
  const quote = text.charAt(start);
  if (quote !== '"' && quote !== "'") return scanCurly(text, start);
  const close = findQuote(text, start + 1, quote, text.length);
  if (text[close] === quote && mayFollowString(text, close + 1)) return closedAt(text, start, close);
  const swallowed = swallowedFrom(text, start, close);
  if (swallowed !== undefined) return unclosed(text, start, swallowed);
  if (text[close] === quote) return withInnerQuotes(text, start, close) ?? closedAt(text, start, close);
  return wrapped(text, start, close) ?? unclosed(text, start, close);
}

function closedAt(text: string, start: number, close: number): ScannedString {
  return { end: close + 1, value: decodeEscapes(text.slice(start + 1, close)) };
}

/** Word processors pair quotes loosely, and use the same marks for apostrophes and quotations inside. */
function scanCurly(text: string, start: number): ScannedString {
  const family = familyOf(text.charAt(start));
  const limit = Math.min(text.length, start + RECOVERY_WINDOW);
  let isInQuotation = false;
  let close = findQuote(text, start + 1, family, limit);
  while (close < limit && family.includes(text.charAt(close))) {
    const opens: boolean = text[close - 1] === " " && /[\p{L}\p{N}]/u.test(text.charAt(close + 1));
    if (opens && swallowedFrom(text, start, close) !== undefined) break;
    if (!opens && !isInQuotation && mayFollowString(text, close + 1)) {
      return { ...closedAt(text, start, close), curly: true };
    }
    isInQuotation = opens;
    close = findQuote(text, close + 1, family, limit);
  }
  return { ...unclosed(text, start, swallowedFrom(text, start, close) ?? close), curly: true };
}

function swallowedFrom(text: string, start: number, close: number): number | undefined {
  const from = Math.max(start + 1, close - RECOVERY_WINDOW);
  const content = text.slice(from, close + 1).trimEnd();
  // A bracket that the text itself opened, as in "Sow {crop}", is part of the text.
  const masked = content.replace(/\{[^{}"]*\}|\[[^[\]"]*\]/g, (pair) => "_".repeat(pair.length));
  const match = SWALLOWED.exec(masked);
  return match ? from + match.index : undefined;
}

function unclosed(text: string, start: number, stop: number): ScannedString {
  const quote = text.charAt(start);
  const content = text.slice(start + 1, stop).trimEnd();
  const end = start + 1 + content.length;
  const last = content.at(-1);
  if (last === quote && content.at(-2) === "\\") {
    const backslash = { start: end - 2, end: end - 1 };
    const fix: Fix = { title: "Double the backslash", safety: "choice", edits: [insert(backslash.end, "\\")] };
    const message =
      "This backslash escapes the quote after it, so the string is not closed. Write a backslash as \\\\.";
    return { ...closedAt(text, start, end - 1), error: { ...backslash, message, fix } };
  }
  if (last && isCurly(last) && familyOf(quote).includes(last))
    return { ...closedAt(text, start, end - 1), curly: true };
  if (last && content.length > 1 && isQuote(last) && !content.slice(0, -1).includes(last)) {
    const error = wrongMark({ start: end - 1, end, value: last }, familyOf(quote).charAt(0), "choice");
    return { ...closedAt(text, start, end - 1), error };
  }
  // A comma at the end of a line may belong to a sentence that is still being typed.
  const isCertain =
    /^[,:\]}][^\r\n]*?["'[\]{}]/.test(text.slice(stop, stop + 80)) || /[?!.],/.test(`${last}${text[stop]}`);
  const closer = familyOf(quote).charAt(0);
  const isSafe = isCertain && /[\p{L}\p{N}?!.)]$/u.test(content) && !content.includes(closer);
  const error: ParseError = {
    start,
    end,
    message: `This string is not closed. Add ${closer} at its end.`,
    fix: { title: "Close the string", safety: isSafe ? "safe" : "choice", edits: [insert(end, closer)] },
  };
  return { end, value: decodeEscapes(content), error };
}

/** `"Say "hi" first?"` and `'What's next?'` */
function withInnerQuotes(text: string, start: number, first: number): ScannedString | undefined {
  const quote = text.charAt(start);
  const limit = Math.min(text.length, first + RECOVERY_WINDOW);
  const inner = [first];
  let isInQuotation = quote === '"' && text[first - 1] === " ";
  let close = findQuote(text, first + 1, quote, limit);
  while (text[close] === quote && inner.length < MOST_INNER_QUOTES && (isInQuotation || !endsValue(text, close + 1))) {
    inner.push(close);
    isInQuotation = !isInQuotation && quote === '"' && text[close - 1] === " ";
    close = findQuote(text, close + 1, quote, limit);
  }
  if (text[close] !== quote) return undefined;
  if (inner.length === 1 && (first === start + 1 || first === close - 1)) {
    const value = decodeEscapes(text.slice(start + 1, first) + text.slice(first + 1, close));
    return {
      end: close + 1,
      value,
      error: wrongMark({ start: first, end: first + 1, value: quote }, undefined, "choice"),
    };
  }
  const edits: Edit[] = inner.map((offset) => insert(offset, "\\"));
  const error: ParseError = {
    start: first,
    end: first + 1,
    message: `This ${quote} ends the string early. Write it as \\${quote}.`,
    fix: { title: "Escape the inner quotes", safety: "choice", edits },
  };
  return { ...closedAt(text, start, close), error };
}

/** A string that an editor or a mail program wrapped onto the next line. */
function wrapped(text: string, start: number, lineEnd: number): ScannedString | undefined {
  const quote = text.charAt(start);
  const rest = /^(\r?\n[ \t]*)[^\s"'{}[\]:][^\r\n"{}[\]:]*?(["'])[ \t]*[,\]}\r\n]/.exec(
    text.slice(lineEnd, lineEnd + RECOVERY_WINDOW),
  );
  if (!rest?.[1] || rest[2] !== quote) return undefined;
  const close = lineEnd + rest[0].lastIndexOf(quote);
  const gap = { start: start + text.slice(start, lineEnd).trimEnd().length, end: lineEnd + rest[1].length };
  const error: ParseError = {
    start,
    end: close + 1,
    message: "A string cannot continue on the next line. Put it on one line.",
    fix: { title: "Join the lines", safety: "unsafe", edits: [replace(gap, " ")] },
  };
  const value = decodeEscapes(`${text.slice(start + 1, gap.start)} ${text.slice(gap.end, close)}`);
  return { end: close + 1, value, error };
}

/** A JavaScript template literal, with any `${…}` in it, or a Python triple-quoted string. */
export function scanLongString(text: string, start: number, delimiter: string): ScannedString {
  const from = start + delimiter.length;
  let depth = 0;
  let index = from;
  for (; index < text.length && (depth > 0 || !text.startsWith(delimiter, index)); index++) {
    if (text[index] === "\\") index++;
    else if (text[index] === "{" && (depth > 0 || text[index - 1] === "$")) depth++;
    else if (text[index] === "}" && depth > 0) depth--;
  }
  return { end: Math.min(text.length, index + delimiter.length), value: decodeEscapes(text.slice(from, index)) };
}
