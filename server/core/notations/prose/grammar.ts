import { TOOL_NAMES } from "../../hosts/tools";
import { type Meaning, opening, words } from "./vocabulary";

// The punctuation of a question in prose. Its words are in vocabulary.ts.

const { raw } = String;

export function anyOf(...parts: string[]): string {
  return `(?:${parts.join("|")})`;
}

export function ignoringCase(...parts: string[]): RegExp {
  return new RegExp(parts.join(""), "i");
}

const EMPHASIS = "[*_`]{0,3}";
export const ASIDE = raw`(?:\s?[(（](?:[^()（）]|\([^()]{0,60}\)){0,300}[)）])?`;
/** The end of a label, with its emphasis on either side of the colon. */
export const COLON = raw`["*_\x60]{0,3}${ASIDE}${EMPHASIS}\s?(?:[:：]|=(?=["“[]))(?:[*_]{1,3}(?!\w))?\s{0,40}`;
export const ARROW = "(?:→|->|=>|⇒)";
export const OPENING_QUOTE = `["“„«「『]`;
export const CLOSING_QUOTE = `["”“»」』]`;
/** The start of an item in quotes, backticks or bold. */
export const OPENER = anyOf(OPENING_QUOTE, "`", raw`\*{1,2}(?=\S)`, raw`'(?=\S)`);
/** A tool's name, but not one that is also a word, as OpenCode's `question` is. */
export const TOOL = raw`${EMPHASIS}\b${anyOf(...TOOL_NAMES.filter((name) => !/^[a-z]+$/.test(name)))}s?${EMPHASIS}(?: ?(?:tool|ツール|工具|도구))?`;

/** `Name:` at the start of a line, where the name has one of these meanings. */
function field(...meanings: Meaning[]): RegExp {
  return ignoringCase(`^["*_\`]{0,3}${words(...meanings)}${COLON}`);
}

/** `Options:`, `**Options (pick one):**`, `Option pool — as needed:` or a bold `Options` alone. */
export const OPTIONS_LABEL = ignoringCase(
  `^["*_\`]{0,3}${words("options")}`,
  anyOf(COLON, raw`\s[—–-]\s[^:]{0,80}${COLON}`, `${EMPHASIS}${ASIDE}${EMPHASIS}$`),
);
/** "…with these choices:", "Present the options via AskUserQuestion:" */
export const ENDS_IN_OPTIONS = ignoringCase(
  words("options"),
  raw`(?:\s(?:via|with|using|through)\s.{1,40})?${ASIDE}[*_]{0,3}[\s:：=]{0,2}[*_]{0,3}\s?\x60?[([]?$`,
);
export const TEXT_LABEL = field("question");
export const HEADER_LABEL = field("header");
export const LABEL_FIELD = field("label");
export const DESCRIPTION_FIELD = field("description");
/** A field of the question that may stand after its options. */
export const LATE_FIELD = field("header", "multiSelect");
/** A line among the options that says something about the question: `Default: Peas`. */
export const REMARK = field("remark");
/** Any `Name:` that opens a line. */
export const FIELD = new RegExp(raw`^${EMPHASIS}[\p{L}\p{N}_]{1,30}(?: [\p{L}\p{N}_]{1,30})?${COLON}`, "u");
/** `**Question 2:**`, `Q2 —`: one of a series that an earlier sentence introduced. */
export const SERIES_LABEL = ignoringCase(
  raw`^${EMPHASIS}${words("question")}\s?\d{1,2}[a-z]?\b${EMPHASIS}${ASIDE}[\s*:：.—–-]{0,8}`,
);
/** `Tab "Scope"` */
export const TAB_LABEL = ignoringCase(raw`^${EMPHASIS}Tab(?:\s\d+:?)?\s${EMPHASIS}(?=${OPENING_QUOTE})`);
export const RECOMMENDED = ignoringCase(raw`[*_]{0,2}[([（【]${words("recommended")}[)\]）】][*_]{0,2}`);

export const ENDS_IN_COLON = /[:：][*_]{0,3}$/;
export const QUESTION_MARK = /[?？؟]/;
export const ENDS_IN_QUESTION_MARK = new RegExp(
  `${QUESTION_MARK.source}(?:${CLOSING_QUOTE}|[*_\`]){0,4}${ASIDE}${EMPHASIS}$`,
);
/** A line that opens a branch, rather than saying anything itself. */
export const BRANCH = opening("if");

/** Something that speaks of asking or choosing. Nothing is read far from one. */
export const CUE = ignoringCase(
  anyOf(
    QUESTION_MARK.source,
    words("options", "option", "question", "ask", "choose", "header"),
    TOOL,
    raw`\bQ\d|\bB[)\].:*]|\(recomm`,
  ),
);

const ORDINAL = raw`(?:[A-Z]\d?|\d{1,2})`;
/** `A)`, `(a)`, `[1]`, `B2.`, `①`, `Option A:` or `**A** —`. A small `a.` numbers steps, and `[_]` is filled in later. */
export const ITEM_MARK = anyOf(
  raw`[(（]?(?:${ORDINAL}|[a-z])[)）]`,
  raw`\[(?:${ORDINAL}|_)\](?!\()`,
  raw`${ORDINAL}(?:[.:](?=[\s*])|[．：、])`,
  raw`${ORDINAL}(?:\*\*)?\s[—–-](?=\s)(?!\s\p{Sc}?\d)`,
  raw`[A-Z]\*\*:`,
  raw`(?:Option|Choice|选项|選項|方案|選択肢|옵션)\s?${ORDINAL}(?:\*\*)?(?:\s?[:：).]|\s[—–-](?=\s)|(?=\s\())`,
  raw`[①-⑳]|\d\uFE0F?\u20E3`,
);
