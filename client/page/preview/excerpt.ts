/** A stretch of a line of Markdown, without the marks that style it. */
export interface Run {
  style: "plain" | "code" | "strong";
  /** Its text, cut at each mention of the key: the odd pieces are the key. */
  pieces: string[];
}

const CODE = /(?<ticks>`+)(?<code>.+?)\k<ticks>(?!`)/;
const STRONG = /\*\*(?<strong>.+?)\*\*/;
const STYLED = new RegExp(`${CODE.source}|${STRONG.source}`, "g");
/** What a key stands after or before where it is meant as a key, and is not a word of the sentence. */
const OPENS_KEY = /(?:["'“‘]|^|\| )$/;
const CLOSES_KEY = /^(?:["'”’:]|$)/;

/** Prepares a line that uses an answer for display. */
export function runsOf(line: string, key: string): Run[] {
  const runs: Run[] = [];
  const add = (style: Run["style"], text: string): unknown => text && runs.push({ style, pieces: cutAt(key, text) });
  let rest = 0;
  for (const { 0: whole, index, groups: { code, strong = "" } = {} } of line.matchAll(STYLED)) {
    add("plain", line.slice(rest, index));
    if (code) add("code", code);
    else add("strong", strong.replaceAll("`", ""));
    rest = index + whole.length;
  }
  add("plain", line.slice(rest));
  return runs;
}

function cutAt(key: string, text: string): string[] {
  const pieces: string[] = [];
  let rest = 0;
  for (let at = key ? text.indexOf(key) : -1; at >= 0; at = text.indexOf(key, at + key.length)) {
    if (!OPENS_KEY.test(text.slice(0, at)) || !CLOSES_KEY.test(text.slice(at + key.length))) continue;
    pieces.push(text.slice(rest, at), key);
    rest = at + key.length;
  }
  return [...pieces, text.slice(rest)];
}
