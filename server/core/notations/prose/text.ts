import type { Value } from "../../model/question";
import type { Text } from "../../text/span";

const { raw } = String;
const UNQUOTED = `[^"“”„]{0,1000}`;
/** A quote that has a space before it and a word after it opens a quotation, also inside another. */
const INNER_QUOTATION = raw`(?<=[\s(]\\?)["“„](?![\s,.;:!?)"”])${UNQUOTED}(?<=\S)["”“]`;
export const QUOTED = `(?:["“„]${UNQUOTED}(?:${INNER_QUOTATION}${UNQUOTED}){0,8}["”“]|«[^«»]*»|「[^「」]*」|『[^『』]*』)`;
const CODE_SPAN = "`[^`]*`";
const BOLD = raw`\*\*(?:[^*]|\*(?!\*)){1,500}\*\*`;
const BRACKETED = raw`\((?:[^()]|\([^()]*\))*\)|（[^（）]*）|\[[^[\]]*\]|\{[^{}]*\}`;
const GROUP = new RegExp([QUOTED, CODE_SPAN, BRACKETED].join("|"), "g");
const ENCLOSED = new RegExp(raw`^(?:${QUOTED}|${CODE_SPAN}|${BOLD}|\*[^*\s][^*]*\*|'[^']*'(?!\w))`);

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

/** Where a short `ending`, which is anchored to the end, starts. Only the last few characters are searched. */
export function endingOf(text: string, ending: RegExp): number | undefined {
  const from = Math.max(0, text.length - 40);
  const at = text.slice(from).search(ending);
  return at < 0 ? undefined : from + at;
}

/** The text with the insides of its quotes, code and brackets blanked, so that a search sees only its top level. */
export function masked({ value }: Text): string {
  return value.replace(GROUP, (group) => group[0] + "x".repeat(group.length - 2) + group.at(-1));
}

/** The parts before and after the first `separator` outside quotes and brackets. */
export function splitAt(text: Text, separator: RegExp): Text[] {
  const match = separator.test(text.value) && separator.exec(masked(text));
  return match ? [cut(text, 0, match.index), cut(text, match.index + match[0].length)] : [text];
}

export type Wrap = "quote" | "code" | "bold";

/** The quotes, backticks or bold that a text opens with. */
export function enclosed(text: Text): { wrap: Wrap; inside: Text; rest: Text } | undefined {
  const [whole] = ENCLOSED.exec(text.value) ?? [];
  if (!whole) return undefined;
  const wrap = whole[0] === "*" ? "bold" : whole[0] === "`" ? "code" : "quote";
  const width = whole.startsWith("**") ? 2 : 1;
  return { wrap, inside: cut(text, width, whole.length - width), rest: cut(text, whole.length) };
}

/** The text inside any marks that enclose all of it. */
export function unwrapped(text: Text): Text {
  const outer = enclosed(text);
  return outer && /^[.,。]?$/.test(outer.rest.value) ? unwrapped(outer.inside) : text;
}

/** A quotation may open above the options and close after the last, which leaves half of it at each end. */
function withoutStrayQuote(text: Text): Text {
  if ((text.value.match(/["“”「」]/g)?.length ?? 0) % 2 === 0) return text;
  const opening = /^(?:[*_]{0,2}|[\w ]{1,20}:? )["“「]/.exec(text.value);
  // The one in `12"` is an inch.
  return opening ? cut(text, opening[0].length) : cut(text, 0, /(?<!\d)["”」][*_]{0,2}$/.exec(text.value)?.index);
}

/** What a user would read: on one line, with no bold and no backslash before a quote. */
export function asValue(written: Text): Value {
  const { start, end, value } = withoutStrayQuote(written);
  const plain = value.replace(/(?:\s|\\n)+/g, " ").replace(/\*\*([^*]+)\*\*|\\(")/g, "$1$2");
  return { start, end, value: plain, form: "string" };
}
