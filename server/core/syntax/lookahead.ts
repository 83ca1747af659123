import type { Token } from "./scanner";
import type { Tokens } from "./tokens";

/** How far recovery looks ahead, in tokens and in characters. */
const TOKEN_WINDOW = 40;
const TEXT_WINDOW = 600;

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

/** Whether the next tokens are a list of strings that lacks its `[`: `"a", "b"]` or `"a", "b" }`. */
export function atUnopenedList(tokens: Tokens): boolean {
  let distance = 0;
  let count = 0;
  for (; distance < TOKEN_WINDOW && tokens.at("string", distance) && !atField(tokens, distance); count++) {
    distance = pastComma(tokens, distance + 1);
  }
  const isBracketed = tokens.at("]", distance) && (count > 1 || tokens.at("}", distance + 1));
  return count > 0 && (isBracketed || (count > 1 && tokens.at("}", distance)));
}

/** Whether an unclosed list has run into the text after it: an outdented line, with no more brackets to come. */
export function atProse(tokens: Tokens, text: string, margin: number): boolean {
  const token = tokens.peek();
  if (token.indent < 0 || token.indent > margin || !startsValue(token) || token.kind === "{") return false;
  if (token.kind === "string" && [",", "]", "}", ":"].includes(tokens.peek(1).kind)) return false;
  if (tokens.at(":", 1) && (tokens.at("string", 2) || tokens.at("[", 2))) return false;
  const [paragraph = ""] = text.slice(token.start, token.start + TEXT_WINDOW).split(/\n\s*\n|QUESTIONS\s*=/, 1);
  return !/\n[ \t]*[{}\])]/.test(paragraph);
}
