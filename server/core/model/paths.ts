import type { Span } from "../text/span";

/** A path to a Markdown file, as a skill writes it. */
export interface WrittenPath extends Span {
  /** Without an `@`, and with a link's escapes undone. */
  path: string;
  /** `[a](b.md)`, `@b.md`, or just `b.md` in a sentence or in code. */
  form: "link" | "include" | "mention";
}

const MARK = /<!--|\.(?:md|markdown)(?![\w-]|[./]\w)/gi;
const LONGEST_PATH = 300;
/** Matched backwards from the path's end. A quote belongs to the path only in `"$DIR"/a.md`. */
const WORD_BEFORE = /(?<=((?:[^\s"'`()[\]|,;=*“”‘’\u3000-\u303F\uFF00-\uFF20]|"(?=\/))*))/y;
const LONGEST_VERB = 16;
const DEFINITION = /^[ \t]*\[[^\]]+\]:[ \t]*$/;
const READS = /\b(?:read|see|load|follow|consult)\b/i;
/** "Update `a.md`" names a file to change, and not one to follow. */
const WRITES = /\b(?:update|edit|modify|create|(?:write|append|save)(?: to)?)[ `*"']{1,4}$/i;
const CHANGELOG =
  /^(?:change[-_ ]?logs?|changes|history|news|releases|release[-_ ]?notes)(?:[._-](?:[a-z]{2}|v?\d+|archive|old))*\.\w+$/i;

/** A README and its like, which no model is meant to follow. */
export function isForPeople(name: string): boolean {
  return /^(?:readme|contributing|licen[cs]e)\b/i.test(name);
}

export function isChangelogName(name: string): boolean {
  return CHANGELOG.test(name);
}

/** Each one outside a comment, in order. It needs no parse, so a whole repository can be searched. */
export function pathsIn(text: string): WrittenPath[] {
  const paths: WrittenPath[] = [];
  const lastCloser = text.includes("<!--") ? text.lastIndexOf("-->") : -1;
  MARK.lastIndex = 0;
  for (let match = MARK.exec(text); match; match = MARK.exec(text)) {
    const path = match[0] === "<!--" ? undefined : pathEndingAt(text, MARK.lastIndex);
    if (path) paths.push(path);
    else if (match[0] === "<!--" && match.index < lastCloser && text[match.index - 1] !== "`")
      MARK.lastIndex = text.indexOf("-->", match.index);
  }
  return paths;
}

function pathEndingAt(text: string, end: number): WrittenPath | undefined {
  const before = text.slice(Math.max(0, end - LONGEST_PATH), end);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  const found = (path: string, form: WrittenPath["form"]): WrittenPath => ({
    start: end - path.length,
    end,
    path: form === "link" ? unescaped(path) : path,
    form,
  });
  const opener = line.lastIndexOf("](");
  if (opener >= 0 && !line.includes(")", opener)) return found(line.slice(opener + 2).replace(/^[ <]+/, ""), "link");
  WORD_BEFORE.lastIndex = line.length;
  const word = WORD_BEFORE.exec(line)?.[1] ?? "";
  const lead = line.slice(0, line.length - word.length);
  const at = word.lastIndexOf("@");
  if (at >= 0 && !/[\w/]/.test(word.charAt(at - 1))) return found(word.slice(at + 1), "include");
  if (DEFINITION.test(lead)) return found(word, "link");
  if (WRITES.test(lead.slice(-LONGEST_VERB))) return undefined;
  // A changelog that is only named is that of the user's project.
  return isChangelogName(word) && !READS.test(lead) ? undefined : found(word, "mention");
}

export function unescaped(target: string): string {
  try {
    return decodeURIComponent(target);
  } catch {
    return target;
  }
}
