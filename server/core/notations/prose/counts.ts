import { anyOf, BRANCH, CHOICES, COLON, ENDS_IN_COLON, ignoringCase, SELECT_ALL } from "./grammar";

// The wording that leaves a count open. Each of these errs towards matching, since a match only makes a rule silent.

const { raw } = String;
const FEW = raw`(?:\d|three|four|five)`;
const INCLUDE = "(?:[Ii]nclude|[Ss]how|[Oo]ffer|[Pp]resent|[Ss]kip|[Oo]mit|[Hh]ide)[a-z]{0,4}";

/** After a dash, a capital "If" or "When" more often starts a description than a condition. */
const CONDITION = new RegExp(
  anyOf(
    raw`\b[Oo]nly\s+(?:\w+\s+){0,2}(?:if|when)\b`,
    raw`\b${INCLUDE}\s+(?:this\s+)?(?:option\s+)?(?:if|when|unless|only (?:for|in|on))\b`,
    raw`[([][*_]{0,2}(?:[Ii]f|[Ww]hen|[Uu]nless|[Cc]onditional|[Oo]nly)\b`,
    raw`\(\S+ only\)|\((?:[Rr]equires|[Nn]eeds)\s`,
    raw`[—–#-]\s+(?:if|when|unless)\b|#\s*If\b`,
    raw`\bif\s+(?:any|available|applicable|detected)\b`,
    raw`\b(?:auto-?(?:added|provided)|(?:added|provided) automatically)\b`,
  ),
);

const GENERATED = ignoringCase(
  anyOf(
    raw`\bone\s+(?:\w+\s+)?per\b|\bfor each\b|\bdynamically\b|\bup to \d`,
    raw`^\W{0,3}(?:each\b|etc\b|\.\.\.|…)|^\d\s?[-–]\s?\d\s+\w+.*\b(?:${CHOICES}|alternatives|from|based on)\b`,
    raw`^[[{<(](?:[^\]}>)]*\s)?(?:list|all|dynamic|generated?|\w*${CHOICES}|\d\s?[-–]\s?\d)\b`,
  ),
);

const POOL = anyOf(
  raw`\bpool\b|\bdynamic(?:ally)?\b|\bmost (?:relevant|likely)\b`,
  raw`(?<!${SELECT_ALL})\b(?:that|which|as) appl(?:y|icable)\b`,
  raw`\b(?:generate[ds]?|derived?|example)\s+(?:\w+\s+){0,2}${CHOICES}|\b${CHOICES}\W+(?:generate|derive|example|vary|depend)`,
  raw`\bonly ${INCLUDE}\b|\b${INCLUDE} only\b|\b(?:filter|omit|exclude|drop)(?:s|ed)?\b`,
  raw`\b(?:up to|at most|max|top|best|pick|choose) ${FEW}\b(?!\s+(?:\w+\s+){0,3}questions)`,
  raw`\b\d\s?[-–]\s?\d\s+(?:\w+\s+){0,2}${CHOICES}`,
  raw`\b(?:e\.g\.|such as|for example|like),?\s?${COLON}$|\b${CHOICES} (?:such as|like)\b`,
);
const OVERFLOW = anyOf(
  raw`\b(?:more than|exceeds?) ${FEW}\b|\b${FEW}(?:\+| or more\b| or fewer\b)`,
  raw`\boverflow|\bpaginat|\b${FEW}[- ]option (?:cap|limit|max)|\btoo many\b`,
  raw`\bsplit (?:\w+ )?(?:across|into|over)\b|\b(?:two|three|several) (?:rounds|pages|batches)\b`,
);
const OPEN_COUNT = ignoringCase(anyOf(POOL, OVERFLOW));
const SPEAKS_OF_OPTIONS = /\b(?:options?|choices)\b/i;

/** Whether an item says that it is there only sometimes: "…(only if it rains)", "If it rains: …". */
export function hasCondition(text: string): boolean {
  return CONDITION.test(text) || (BRANCH.test(text) && /[:,]/.test(text));
}

/** Whether a text stands for options that are made at run time: "one per file", "[the top 3-4 branches]". */
export function isGenerated(text: string): boolean {
  return GENERATED.test(text);
}

/** Whether a line near the options lets the model pick among them, or says what to do with too many. */
export function opensCount(text: string): boolean {
  return OPEN_COUNT.test(text) && (SPEAKS_OF_OPTIONS.test(text) || ENDS_IN_COLON.test(text));
}
