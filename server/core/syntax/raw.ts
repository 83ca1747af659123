import { checkNesting } from "../text/limits";
import { atField } from "./lookahead";
import { QUESTION_FIELDS, type Token } from "./scanner";
import type { Tokens } from "./tokens";
import type { RawNode } from "./tree";

const CLOSERS: Partial<Record<Token["kind"], Token["kind"]>> = { "(": ")", "[": "]", "{": "}" };

/** Whether the value just read is only the start of an expression, as in `"a" + b` or `[…].slice(1)`. */
export function continuesExpression(tokens: Tokens): boolean {
  const next = tokens.peek();
  return next.kind === "word" && /^(?:[+?%|&]|\.\w|(?:if|as|for)$)/.test(next.value);
}

/** Skips, with its brackets balanced, a value that is no literal. The part from `start` on is already taken. */
export function skipRaw(tokens: Tokens, text: string, start: number, depth: number): RawNode {
  const open: Token["kind"][] = [];
  for (let token = tokens.peek(); token.kind !== "end"; token = tokens.peek()) {
    const isFirst = token.start === start;
    if (!isFirst && open.length === 0 && endsRaw(tokens, text)) break;
    const closer = CLOSERS[token.kind];
    if (closer) checkNesting(depth + open.push(closer), token.start);
    else if (token.kind === open.at(-1)) open.pop();
    else if (!isFirst && isCloser(token)) break;
    tokens.take();
  }
  const [closer] = open;
  if (closer)
    tokens.report({
      start,
      end: start + 1,
      message: `A bracket in this value is not closed. Add "${closer}", or remove it.`,
    });
  return { kind: "raw", start, end: tokens.last.end, value: text.slice(start, tokens.last.end) };
}

function isCloser({ kind }: Token): boolean {
  return kind === ")" || kind === "]" || kind === "}";
}

function endsRaw(tokens: Tokens, text: string): boolean {
  const token = tokens.peek();
  if (token.kind === "," || token.kind === ";" || isCloser(token)) return true;
  if (token.indent < 0) return atField(tokens) && QUESTION_FIELDS.has(token.value);
  const endsInOperator = /[ \t](?:[+?:]|&&|\|\||=>)$/.test(
    text.slice(Math.max(0, tokens.last.end - 3), tokens.last.end),
  );
  return !endsInOperator && token.kind !== ":" && !continuesExpression(tokens);
}

/** What a raw value is, which decides whether quotes would mend it. */
export function classifyRaw({ value }: RawNode): "a number" | "a keyword" | "an expression" | "text" {
  if (/^[-+]?\d[\d_.]*$/.test(value)) return "a number";
  if (/^(?:true|false|null|undefined|True|False|None)$/.test(value)) return "a keyword";
  return /^(?:\.\.\.|…|[`"'([{<$]|f["'])|^[\w$]+(?:\.[a-zA-Z_]|[([])|\s\+\s|=>/.test(value) ? "an expression" : "text";
}
