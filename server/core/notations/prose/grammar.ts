import { TOOL_NAMES } from "../../hosts/tools";
import { NUMBERED_QUESTION } from "../passages";

// The marks and labels of a question in prose. docs/questions.md gives the rules that they serve.

const { raw } = String;

export function anyOf(...parts: string[]): string {
  return `(?:${parts.join("|")})`;
}

export function ignoringCase(...parts: string[]): RegExp {
  return new RegExp(parts.join(""), "i");
}

const EMPHASIS = "[*_`]{0,3}";
const ASIDE = raw`(?:\s?\([^()]*\))?`;
/** The end of a label, with its emphasis on either side of the colon. */
export const COLON = raw`${EMPHASIS}${ASIDE}${EMPHASIS}\s?[:：](?:[*_]{1,3}(?!\w))?\s*`;
export const CHOICES = anyOf("options", "choices");
/** The start of "select all that apply", which speaks to the user. */
export const SELECT_ALL = "(?:select|choose|pick|check) all ";

export const OPENING_QUOTE = `["“„«「]`;
export const CLOSING_QUOTE = `["”“»」]`;
const UNQUOTED = `[^"“”„]*`;
/** A quote that has a space before it and a word after it opens a quotation, also inside another. */
const INNER_QUOTATION = raw`(?<=[\s(]\\?)["“„](?![\s,.;:!?)"”])${UNQUOTED}(?<=\S)["”“]`;
export const QUOTED = anyOf(`["“„]${UNQUOTED}(?:${INNER_QUOTATION}${UNQUOTED})*["”“]`, "«[^«»]*»", "「[^「」]*」");
/** The start of an item in quotes, backticks or bold. */
export const OPENER = anyOf(OPENING_QUOTE, "`", raw`\*\*`);
export const CODE_SPAN = "`[^`]*`";
export const BOLD = raw`\*\*(?:[^*]|\*(?!\*))+\*\*`;

/** `A)`, `(a)`, `[A]`, `A.`, `A:`, `Option A:` or `Option 1:`. A small `a.` numbers steps. */
export const LETTER = anyOf(raw`\(?[A-Za-z]\)`, raw`\[[A-Z]\](?!\()`, raw`[A-Z][.:](?=[\s*])`, "Option [A-Z1-9][:)]");
export const LETTERED = new RegExp(`^${anyOf(EMPHASIS, OPENING_QUOTE)}${LETTER}`);

/** `Options:`, `**Options (pick one):**`, `Option pool — as needed:` or a bold `Options` alone. */
export const OPTIONS_LABEL = ignoringCase(
  `^${EMPHASIS}(?<name>${anyOf(CHOICES, "option pool")})`,
  anyOf(COLON, raw`\s[—–-]\s[^:]*${COLON}`, `${EMPHASIS}${ASIDE}$`),
);
/** The same word inside a sentence, with the options after it on the line. */
export const OPTIONS_WORD = ignoringCase(raw`\b(?<name>${CHOICES})`, anyOf(COLON, raw`\s+(?=${OPENER})`));
export const TOOL = raw`${EMPHASIS}\b${anyOf(...TOOL_NAMES.filter((name) => name !== "question"))}${EMPHASIS}(?: tool)?`;
const OFFERING = raw`\b(?:with|offer|offering|present|provide|these|following|are)(?:\s+[\w*]+){0,3}`;
/** The end of a sentence that hands over to a list: "…with these options:", "…and offer:", "…choose from:". */
export const OFFER = ignoringCase(
  anyOf(
    raw`${anyOf(OFFERING, "[,.?—]", raw`\?${CLOSING_QUOTE}(?:\s[\w-]+)?`, `^${TOOL}`)}\s+${CHOICES}`,
    raw`${OFFERING}\s+${CHOICES}\s+(?:via|with|using|through|in)\s+(?:the\s+)?${TOOL}`,
    raw`^${EMPHASIS}${CHOICES}\s+(?:to|for|based on)\s[^:.]{1,40}`,
    raw`\boffer|\bwhether to|\b(?:choose|select|pick)(?:\s(?:one|from|between))?`,
  ),
  `${COLON}$`,
);

export const TEXT_LABEL = ignoringCase(`^${EMPHASIS}(?:prompt|question|ask)${COLON}`);
/** `**Question 2:**`, `Q2 —` */
export const SERIES_LABEL = ignoringCase(raw`^${EMPHASIS}${NUMBERED_QUESTION}${EMPHASIS}${ASIDE}[\s*:.—–-]*`);
/** `Tab "Scope"` */
export const TAB_LABEL = ignoringCase(raw`^${EMPHASIS}Tab(?:\s\d+:?)?\s${EMPHASIS}(?=${OPENING_QUOTE})`);
export const HEADER_LABEL = ignoringCase(`^${EMPHASIS}header${COLON}`);
export const HEADER_WORD = ignoringCase(raw`\bheader${COLON}`);
export const LABEL_FIELD = ignoringCase(`^${EMPHASIS}label${COLON}`);
export const DESCRIPTION_FIELD = ignoringCase(`^${EMPHASIS}description${COLON}`);
/** A field of the question that may stand after its options. */
export const LATE_FIELD = ignoringCase(`^${EMPHASIS}(?:header|multi-?select)${COLON}`);
/** A line among the options that says something about the question. */
export const REMARK = ignoringCase(`^${EMPHASIS}(?:default|note|example|validation|recommend\\w*)${COLON}`);
/** Any `Name:` that opens a line. */
export const FIELD = new RegExp(raw`^${EMPHASIS}\w+(?: \w+)?${COLON}`);
export const RECOMMENDED = /[*_]{0,2}[([](?:recommended|default)[)\]][*_]{0,2}/i;

/** Stands before a full stop that may end a sentence. */
export const NO_ABBREVIATION = raw`(?<!\b(?:[A-Za-z]\.[A-Za-z]|etc|vs|cf|incl|approx|Dr|Mr|Mrs|Ms|Prof|St))`;
export const ENDS_IN_COLON = /[:：][*_]{0,3}$/;
export const QUESTION_MARK = /[?？؟]/;
export const ENDS_IN_QUESTION_MARK = new RegExp(`${QUESTION_MARK.source}(?:${CLOSING_QUOTE}|[*_\`]){0,3}${ASIDE}$`);

/** A line that opens a branch, rather than saying anything itself. */
export const BRANCH = /^[*_[(]{0,3}(?:only\s)?(?:if|when|unless|otherwise)\b/i;
export const CHECKBOX = /^\[[ xX]\]\s/;
export const PROGRAM_FLAG = /^[`*]{0,3}(?:--\w|-\w\b)/;
