import { NUMBERED_QUESTION } from "../passages";

// The words and marks by which prose is read. docs/questions.md gives the rules that they serve.

const { raw } = String;
const anyOf = (...parts: string[]): string => `(?:${parts.join("|")})`;
const ignoringCase = (...parts: string[]): RegExp => new RegExp(parts.join(""), "i");

const EMPHASIS = "[*_`]{0,3}";
const ASIDE = raw`(?:\s*\([^()]*\))?`;
const COLON = raw`${EMPHASIS}${ASIDE}${EMPHASIS}\s?[:：](?:[*_]{1,3}(?!\w))?\s*`;
const CHOICES = anyOf("options", "choices");

export const OPENING_QUOTE = `["“„«「]`;
export const CLOSING_QUOTE = `["”“»」]`;
export const QUOTED = anyOf(`"[^"]*"`, "[“„][^“”]*[”“]", "«[^«»]*»", "「[^「」]*」");
export const CODE_SPAN = "`[^`]*`";
export const BOLD = raw`\*\*(?:[^*]|\*(?!\*))+\*\*`;

/** `A)`, `(a)`, `[A]`, `A.` or `Option A:`. A small `a.` numbers steps, and `A:` answers a `Q:`. */
export const LETTER = anyOf(raw`\(?[A-Za-z]\)`, raw`\[[A-Z]\]`, raw`[A-Z]\.(?=[\s*])`, raw`Option [A-Z][:)]`);
export const LETTERED = new RegExp(raw`^(?:${EMPHASIS}|${OPENING_QUOTE})${LETTER}`);

/** `Options:`, `**Options (pick one):**`, `Option pool — as needed:` */
export const OPTIONS_LABEL = ignoringCase(
  `^${EMPHASIS}(?<name>${anyOf(CHOICES, "option pool")})`,
  anyOf(COLON, raw`\s[—–-]\s[^:]*${COLON}`, raw`${EMPHASIS}${ASIDE}$`),
);
/** The same word inside a sentence, with the options after it on the line. */
export const OPTIONS_WORD = ignoringCase(raw`\b(?<name>${CHOICES})${COLON}`);
/** The end of a sentence that hands over to a list: "…with these options:". */
export const OFFER = ignoringCase(
  anyOf(
    raw`${anyOf(raw`\b(?:with|offer|offering|present|these|following)(?:\s+[\w*]+){0,3}`, "[,.?]")}\s+${CHOICES}`,
    raw`\boffer`,
  ),
  `${COLON}$`,
);

/** `Prompt:`, `**Question 2:**`, `Q2 —`, `Tab "Scope"` */
export const TEXT_LABEL = ignoringCase(`^${EMPHASIS}(?:prompt|question|ask)${COLON}`);
export const SERIES_LABEL = ignoringCase(raw`^${EMPHASIS}${NUMBERED_QUESTION}${EMPHASIS}${ASIDE}[\s*:.—–-]*`);
export const TAB_LABEL = ignoringCase(raw`^${EMPHASIS}Tab(?:\s\d+:?)?\s${EMPHASIS}(?=${OPENING_QUOTE})`);
export const HEADER_LABEL = ignoringCase(`(?:^${EMPHASIS}|[\\s\`(])header${COLON}`);
export const MULTI_SELECT = /\bmulti[- ]?select\b(?<value>[\s*`"]*[:=][\s*`]*\w+)?/i;
export const LABEL_FIELD = ignoringCase(`^${EMPHASIS}label${COLON}`);
export const DESCRIPTION_FIELD = ignoringCase(`^${EMPHASIS}description${COLON}`);
/** Any `Name:` that opens a line. */
export const FIELD = new RegExp(raw`^${EMPHASIS}\w+(?: \w+)?${COLON}`);
/** A field of the question that may stand after its options. */
export const LATE_FIELD = ignoringCase(`^${EMPHASIS}(?:header|multi-?select)${COLON}`);

export const ENDS_IN_COLON = /[:：][*_]{0,3}$/;
export const ENDS_IN_QUESTION_MARK = new RegExp(`[?？؟](?:${CLOSING_QUOTE}|[*_\`]){0,3}${ASIDE}$`);

/** A line that opens a branch, rather than saying anything itself. */
export const BRANCH = ignoringCase(raw`^[*_[(]{0,3}(?:only\s)?(?:if|when|unless|otherwise)\b`);
export const CHECKBOX = /^\[[ xX]\]\s/;
export const PROGRAM_FLAG = /^[`*]*(?:--\w|-\w\b)/;

/** An option that is there only sometimes. After a dash, a capital "If" more often starts a description. */
export const CONDITION = new RegExp(
  anyOf(
    raw`\b[Oo]nly\s+(?:\w+\s+){0,2}(?:if|when)\b`,
    raw`\b(?:[Ii]nclude|[Ss]how|[Oo]ffer|[Ss]kip|[Oo]mit|[Hh]ide)[a-z]{0,4}\s+(?:this\s+)?(?:option\s+)?(?:if|when|unless|only)\b`,
    raw`[([][*_]{0,2}(?:[Ii]f|[Ww]hen|[Uu]nless|[Cc]onditional|[Oo]nly)\b`,
    raw`[—–#-]\s+(?:if|when|unless)\b|#\s*If\b`,
    raw`\bif\s+(?:any|available|applicable|detected)\b`,
    raw`\b(?:auto-?(?:added|provided)|(?:added|provided) automatically)\b`,
  ),
);
/** An item, or the words after a label, that stands for options made at run time. */
export const GENERATED = ignoringCase(
  anyOf(
    raw`\bone\s+(?:\w+\s+)?(?:per|for each)\b|\bfor each\b|\bdynamic(?:ally)?\b|\bup to \d`,
    raw`^\W*(?:each|etc)\b|^\W*(?:\.\.\.|…)`,
    raw`^[[{<(](?:[^\]}>)]*\s)?(?:list|all|\d\s?[-–]\s?\d)\b`,
  ),
);
/** A lead-in after which no count is certain: the model picks from the list, or has a rule for too many. */
export const OPEN_COUNT = ignoringCase(
  anyOf(
    raw`\bpool\b|\bdynamic(?:ally)?\b|\b(?:that|which|as) appl(?:y|icable)\b(?<!(?:select|choose|pick|check) all that apply)`,
    raw`\bonly (?:include|show|offer)\b|\b(?:include|show|offer|present) only\b|\bmost (?:relevant|likely)\b`,
    raw`\b(?:up to|at most|top|best) (?:\d|three|four)\b(?!\s+(?:\w+\s+)?questions)|\b\d\s?[-–]\s?\d\s+(?:\w+\s+){0,2}${CHOICES}`,
    raw`\b(?:more than|over|exceeds?) (?:\d|three|four)\b|\boverflow|\bpaginat|\b(?:\d|four)[- ]option (?:cap|limit)`,
    raw`\b(?:e\.g\.|such as|for example|like),?\s*${COLON}$|\b${CHOICES} (?:such as|like)\b`,
  ),
);
/** A lead-in that asks without the tool. */
export const WITHOUT_TOOL =
  /(?<!\b(?:not|never|no|of|than)\s(?:\w+\s){0,3})\b(?:plain[- ]text|numbered list|free-?form)\b/i;
