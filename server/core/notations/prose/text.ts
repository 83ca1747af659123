import type { Value } from "../../model/question";
import type { Text } from "../../text/span";
import { BOLD, CODE_SPAN, QUOTED } from "./grammar";

const BRACKETED = String.raw`\((?:[^()]|\([^()]*\))*\)|\[[^[\]]*\]|\{[^{}]*\}`;
const GROUP = new RegExp([QUOTED, CODE_SPAN, BRACKETED].join("|"), "g");
const ITALIC = String.raw`\*[^*\s][^*]*\*`;
const SINGLE_QUOTED = String.raw`'[^']*'(?!\w)`;
const ENCLOSED = new RegExp(`^(?:${[QUOTED, CODE_SPAN, BOLD, ITALIC, SINGLE_QUOTED].join("|")})`);

/** A part of a text that is still as it was written, without its outer spaces. */
export function cut(text: Text, from: number, to = text.value.length): Text {
  const part = text.value.slice(from, to);
  const value = part.trim();
  const start = text.start + from + (value ? part.length - part.trimStart().length : 0);
  return { start, end: start + value.length, value };
}

/** What follows a match of `label`, if the text has one. */
export function after(text: Text, label: RegExp): Text | undefined {
  const match = label.exec(text.value);
  return match ? cut(text, match.index + match[0].length) : undefined;
}

/** The text with the insides of its quotes, code and brackets blanked, so that a search sees only its top level. */
export function masked({ value }: Text): string {
  return value.replace(GROUP, (group) => group[0] + "x".repeat(group.length - 2) + group.at(-1));
}

export interface Enclosed {
  mark: "quote" | "code" | "bold";
  inside: Text;
  rest: Text;
}

/** The quotes, backticks or bold that a text opens with. */
export function enclosed(text: Text): Enclosed | undefined {
  const [whole] = ENCLOSED.exec(text.value) ?? [];
  if (!whole) return undefined;
  const mark = whole[0] === "*" ? "bold" : whole[0] === "`" ? "code" : "quote";
  const width = whole.startsWith("**") ? 2 : 1;
  return { mark, inside: cut(text, width, whole.length - width), rest: cut(text, whole.length) };
}

/** The text inside any marks that enclose all of it. */
export function unwrapped(text: Text): Text {
  const outer = enclosed(text);
  return outer && /^[.,]?$/.test(outer.rest.value) ? unwrapped(outer.inside) : text;
}

/** What a user would read: on one line, with no bold and no backslash before a quote. */
export function asValue({ start, end, value }: Text): Value {
  const plain = value.replace(/\s+/g, " ").replace(/\*\*([^*]+)\*\*|\\(")/g, "$1$2");
  return { start, end, value: plain, form: "string" };
}

const CLOSERS: Partial<Record<string, string>> = {
  "**": "**",
  "*": "*",
  "{ ": " }",
  "`": "`",
  '"': '"',
  "“": "”",
  "«": "»",
  "(": ")",
  "[": "]",
};

/** What closes the quotes, brackets, backticks and bold that are still open at the end of a text. */
export function closingMarks(text: string): string {
  const awaited: string[] = [];
  for (const [mark] of text.matchAll(/\*\*|\*(?=\S)|(?<=\S)\*|\{ | \}|[`"“”«»()[\]]/g)) {
    const closer = CLOSERS[mark];
    if (mark === awaited.at(-1)) awaited.pop();
    else if (closer) awaited.push(closer);
  }
  const single = /^[^\p{L}]*'(?!.*'(?!\p{L}))/u.test(text) ? "'" : "";
  return awaited.reverse().join("") + single;
}
