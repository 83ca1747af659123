import { isNegated } from "../../../markdown/negation";
import { sentenceAround } from "../../../markdown/sentences";
import type { Document } from "../../../model/document";
import { indexAtOrBefore, type Span, spanAt, spanOfMatch } from "../../../text/span";

/** A space in a choice stands for any white space, since authors wrap their lines. */
function anyPhrase(...choices: string[]): string {
  return `(?:${choices.join("|").replaceAll(" ", "\\s+")})`;
}

const TOOL = anyPhrase(
  "ask_?user\\w*|request_user_input\\w*|(?:vscode[_/])?askQuestions?|`question`",
  "elicitation-widget|elicitation widget",
  "(?:questions?|asking|input|prompt(?:ing)?|interactive|such)\\W* (?:tool|UI)s?",
  "structured (?:question|prompt|input|choice)s?",
);
const NOT = anyPhrase("not|n['’]t|no longer");
const IF = anyPhrase("if|when(?:ever)?|where(?:ver)?");
const THERE = anyPhrase("available|supported|offered|present|provided|installed|enabled|exposed|exists?|works?");
const ABSENT = anyPhrase(
  `\\w*${NOT} (?:\\w+ )?${anyPhrase(THERE, "used|called|loaded|found|an option")}`,
  "unavailable|unsupported|(?:is|are|be) missing|absent|disabled|denied|fails|errors",
);
const ABSENT_IN_OTHER_LANGUAGES = anyPhrase(
  "不可用|不支持|不存在|使えない|利用できない|없으면|없는",
  "nicht verfügbar|pas disponible|no está disponible|não está disponível|недоступен",
);
/** A few words that stay on the subject: "if the config is missing" is about something else. */
const NEW_SUBJECT = anyPhrase(IF, "whether|unless|to|for|about|which|what|with|ask");
const ASIDE = `(?:\\W+(?!${NEW_SUBJECT}\\b)\\w+\\b){0,6}?\\W*`;
const LACKING = anyPhrase(
  "without|lack\\w*|(?:if|when|has|have|is|with) no",
  `\\w*${NOT} (?:have|support|offer|provide|expose)`,
  "can(?:not|['’]t) (?:use|call|load)",
);
const OTHER_HOST = anyPhrase(
  "codex|gemini|opencode|cursor|copilot|vs code",
  "other (?:host|agent|platform|runtime|environment|harness|tool|client)\\w*",
);
const OTHERWISE = anyPhrase(
  "fall(?:s|ing)?[-\\s]?back|otherwise|elsewhere|if not(?=,)|outside claude",
  `${IF} (?:it is |it['’]s |the tool is |that is )?${ABSENT}`,
  `(?:in|on|for|under) ${OTHER_HOST}`,
);
const PLAINLY = anyPhrase(
  "plain[-\\s](?:text|prose|chat|message)|numbered",
  "(?:in|as) (?:the |a )?(?:chat|text|prose|conversation|message)",
);

const NAMES_TOOL = new RegExp(TOOL, "gi");
/** Other skills call any question card a widget. */
const NAMES_TOOL_OR_WIDGET = new RegExp(anyPhrase(TOOL, "(?:the|this|that) widget"), "gi");
const SAYS_OTHERWISE = new RegExp(`\\b${OTHERWISE}`, "gi");
/** What follows the tool's name: "is not available", "if available", "or its equivalent". */
const MAY_BE_ABSENT = new RegExp(
  anyPhrase(
    `^${ASIDE}${ABSENT}\\b`,
    `^${ASIDE}${IF} (?:it is |it['’]s |you have )?(?:${THERE}|it\\b)`,
    `^${ASIDE}or\\b.{0,40}\\b(?:equivalent|similar)`,
    `^.{0,12}${ABSENT_IN_OTHER_LANGUAGES}`,
  ),
  "is",
);
/** What comes before it: "if you do not have the", "on a host without". */
const LACKS = new RegExp(`\\b${LACKING}(?:\\W+(?:an?|the|any|access|to|native|built-in|user))*\\W*$`, "i");
const OPENS_CONDITION = new RegExp(`\\b${IF}\\W+(?:\\w+\\W+){0,3}$`, "i");
const IS_THERE = new RegExp(`^${ASIDE}${THERE}`, "i");
const AS_SUBAGENT = new RegExp(`\\b${IF}\\b.{0,40}\\bsub-?agent`, "is");
const ASKS = /\b(?:ask|question|option|choice)/i;
const IN_PLAIN_TEXT = new RegExp(PLAINLY, "i");
const NEGATION_REACH = 15;

interface Sentence {
  before: string;
  after: string;
  /** The text under it, if it is a heading. */
  below: string;
}

/** Where a file says what to do without its question tool. It errs towards yes: a false alarm is the worse mistake. */
export function fallbackIn(document: Document, isSubagent = false): Span | undefined {
  const namesSubagent = ({ before, after }: Sentence): boolean => isSubagent && AS_SUBAGENT.test(before + after);
  return (
    findSentence(
      document,
      document.loadsWidget ? NAMES_TOOL_OR_WIDGET : NAMES_TOOL,
      (sentence) => doubtsTool(sentence) || namesSubagent(sentence),
    ) ?? findSentence(document, SAYS_OTHERWISE, asksPlainly)
  );
}

function doubtsTool({ before, after }: Sentence): boolean {
  const lack = LACKS.exec(before);
  if (lack && !isNegated(before.slice(0, lack.index))) return true;
  return MAY_BE_ABSENT.test(after) || (OPENS_CONDITION.test(before) && IS_THERE.test(after));
}

/** The other way to ask, with no word on the tool: "Otherwise, list the options in plain text". */
function asksPlainly({ before, after, below }: Sentence): boolean {
  const text = `${before}${after}\n${below}`;
  const at = text.search(IN_PLAIN_TEXT);
  return at >= 0 && ASKS.test(text) && !isNegated(text.slice(Math.max(0, at - NEGATION_REACH), at));
}

function findSentence(document: Document, anchor: RegExp, holds: (sentence: Sentence) => boolean): Span | undefined {
  const { markdown, source, sets } = document;
  const calls = sets.filter(({ notation }) => notation !== "prose");
  for (const match of markdown.matches(anchor, calls)) {
    const span = spanOfMatch(match);
    const leaf = spanAt(markdown.leaves, span.start);
    const { before, after } = sentenceAround(source, leaf ?? span, span);
    const next = leaf?.kind === "heading" && markdown.leaves[indexAtOrBefore(markdown.leaves, span.start) + 1];
    if (holds({ before, after, below: next ? source.slice(next) : "" }))
      return { start: span.start - before.trimStart().length, end: span.end + after.length };
  }
  return undefined;
}
