import { TOOL_NAMES } from "../../../hosts/tools";
import { isNegated } from "../../../markdown/negation";
import { sentenceAround } from "../../../markdown/sentences";
import type { Document } from "../../../model/document";
import type { FileSpan } from "../../../model/skill";
import { indexAtOrBefore, spanAt, spanOfMatch } from "../../../text/span";
import { HANDS_BACK, type Outcome, outcomeOf, says } from "./fallback-outcome";

/** A space in a choice stands for any white space, since authors wrap their lines. */
function anyPhrase(...choices: string[]): string {
  return `(?:${choices.join("|").replaceAll(" ", "\\s+")})`;
}

const TOOL = anyPhrase(
  // A name that is also a word counts only in backticks.
  ...TOOL_NAMES.map((name) => (/^[a-z]+$/.test(name) ? `\`${name}\`` : `${name}\\w*`)),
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
/** It may be any tool, so the sentence must go on to ask. */
const POINTS_AT_TOOL = /\b(?:that|this|the) tool\b/gi;
const SAYS_OTHERWISE = new RegExp(`\\b${OTHERWISE}`, "gi");
/** What follows the tool's name: "is not available". */
const IS_ABSENT = new RegExp(`^${ASIDE}${ABSENT}\\b|^.{0,12}${ABSENT_IN_OTHER_LANGUAGES}`, "is");
/** "…if available", "…or its equivalent". */
const MAY_BE_ABSENT = new RegExp(
  anyPhrase(
    `^${ASIDE}${IF} (?:it is |it['’]s |you have )?(?:${THERE}|it\\b)`,
    `^${ASIDE}or\\b.{0,40}\\b(?:equivalent|similar)`,
  ),
  "is",
);
/** What comes before it: "if you do not have the", "on a host without". */
const LACKS = new RegExp(`\\b${LACKING}(?:\\W+(?:an?|the|any|access|to|native|built-in|user))*\\W*$`, "i");
const OPENS_CONDITION = new RegExp(`\\b${IF}\\W+(?:\\w+\\W+){0,3}$`, "i");
/** What follows is the question itself: `AskUserQuestion: "Sync is not enabled"`. */
const OPENS_QUESTION = /^[`*]*[:(]\s*["“]/;
const IS_THERE = new RegExp(`^${ASIDE}${THERE}`, "i");
const AS_SUBAGENT = new RegExp(`\\b(?:${IF}\\b.{0,40}|as\\s+a\\s+)\\bsub-?agent`, "gis");
const USES_TOOL = new RegExp(`\\b(?:use|call|try)\\W+${TOOL}\\W+instead`, "gi");
const ELSE = new RegExp(`\\b(?:${OTHERWISE}|else)`, "i");
/** The words of a condition, which would pass for a negation or for asking. */
const CONDITION = new RegExp(`\\b(?:${ABSENT}|${LACKING}(?!\\s+ask))|${TOOL}|${ABSENT_IN_OTHER_LANGUAGES}`, "gi");
const ASKS = /\b(?:ask|question|option|choice)/i;
const IN_PLAIN_TEXT = new RegExp(PLAINLY, "i");
const SHELL = /^(?:ba|z)?sh$/;
const NEGATION_REACH = 15;
const FOLLOWING_REACH = 600;

/** A sentence that says what to do without the question tool. */
export interface Fallback extends FileSpan {
  outcome: Outcome;
}

interface Sentence extends FileSpan {
  /** The sentence before it, in the same paragraph. */
  preceding: string;
  before: string;
  words: string;
  after: string;
  /** What goes on from it: the next sentence, or the text under a heading or a colon. */
  following: string;
  isLeadIn: boolean;
}

/** Each place where a file says what to do without its question tool. It errs towards yes: a false alarm is worse. */
export function* fallbacksIn(document: Document, isSubagent = false): Generator<Fallback> {
  for (const sentence of sentencesWith(document, document.loadsWidget ? NAMES_TOOL_OR_WIDGET : NAMES_TOOL)) {
    if (lacksTool(sentence)) yield { ...sentence, outcome: outcomeIn(sentence) };
    else if (doubtsTool(sentence)) yield { ...sentence, outcome: outcomeOtherwise(sentence) };
  }
  for (const sentence of document.mentions.length > 0 ? sentencesWith(document, POINTS_AT_TOOL) : []) {
    if (lacksTool(sentence) && asksPlainly(sentence)) yield { ...sentence, outcome: outcomeIn(sentence) };
  }
  for (const sentence of sentencesWith(document, SAYS_OTHERWISE)) {
    if (asksPlainly(sentence)) yield { ...sentence, outcome: outcomeIn(sentence) };
  }
  if (!isSubagent) return;
  for (const sentence of sentencesWith(document, AS_SUBAGENT)) {
    if (ASKS.test(wholeOf(sentence))) yield { ...sentence, outcome: outcomeIn(sentence) };
  }
  for (const sentence of sentencesWith(document, HANDS_BACK)) {
    if (says(wholeOf(sentence), new RegExp(HANDS_BACK.source, "gi"))) yield { ...sentence, outcome: "hands-back" };
  }
}

function lacksTool({ before, after, following }: Sentence): boolean {
  // "No AskUserQuestion? Ask in the chat."
  if (/^\W*no\W*$/i.test(before) && /^[`*]*(?: tool)?(?: available)?\?/.test(after + following)) return true;
  const lack = LACKS.exec(before);
  return (
    (lack !== null && !isNegated(before.slice(0, lack.index))) || (IS_ABSENT.test(after) && !OPENS_QUESTION.test(after))
  );
}

function doubtsTool({ before, after }: Sentence): boolean {
  return MAY_BE_ABSENT.test(after) || (OPENS_CONDITION.test(before) && IS_THERE.test(after));
}

/** The other way to ask, with no word on the tool: "Otherwise, list the options in plain text". */
function asksPlainly({ before, after, following, isLeadIn }: Sentence): boolean {
  const text = `${before}${after}\n${isLeadIn ? following : ""}`;
  const at = text.search(IN_PLAIN_TEXT);
  return at >= 0 && ASKS.test(text) && !isNegated(text.slice(Math.max(0, at - NEGATION_REACH), at));
}

function wholeOf({ before, words, after }: Sentence): string {
  return before + words + after;
}

function outcomeIn({ preceding, before, words, after, following }: Sentence): Outcome {
  if (says(`${after}. ${following}`.replace(/^[^,;]*/, ""), USES_TOOL)) return "asks";
  // In "Ask first, but if it is missing…", the first clause is about having the tool.
  const order = before.replace(/^.*,\s*(?=(?:and|but|or)\s+(?:if|when)\b)/is, "");
  const meant = /^\W*(?:this|that)\b/i.test(before) ? `${preceding}. ${order}` : order;
  return outcomeOf(`${meant}${words}${after}. ${following}`.replace(/\s+/g, " ").replace(CONDITION, ","));
}

/** After "if available", only an "otherwise" says what happens without the tool. */
function outcomeOtherwise({ after, following }: Sentence): Outcome {
  const rest = `${after}. ${following}`.replace(/\s+/g, " ");
  const at = rest.search(ELSE);
  return at < 0
    ? "unsaid"
    : outcomeOf(
        rest
          .slice(at)
          .replace(/^if not/i, "")
          .replace(CONDITION, ","),
      );
}

function* sentencesWith(document: Document, anchor: RegExp): Generator<Sentence> {
  const { markdown, source, sets } = document;
  const calls = sets.filter(({ strictness }) => strictness !== "loose");
  for (const match of markdown.matches(anchor, calls)) {
    const found = spanOfMatch(match);
    const leaf = spanAt(markdown.leaves, found.start);
    if (leaf?.kind === "fence" && SHELL.test(leaf.language)) continue;
    const { before, after } = sentenceAround(source, leaf ?? found, found);
    const end = found.end + after.length;
    const isLeadIn = leaf?.kind === "heading" || /:[*_\s]*$/.test(after);
    const next = markdown.leaves[indexAtOrBefore(markdown.leaves, found.start) + 1];
    const reach = isLeadIn && next ? (spanAt(markdown.lists, next.start) ?? next).end : (leaf?.end ?? end);
    const rest = source.text.slice(end, Math.min(reach, end + FOLLOWING_REACH));
    const following = isLeadIn ? rest : (/^.{0,2}[^.!?]*/s.exec(rest)?.[0] ?? "");
    const clause = /^;[^.!?]*/.exec(rest)?.[0] ?? "";
    const span = { start: found.start - before.trimStart().length, end: end + clause.length };
    const stop = Math.max(leaf?.start ?? 0, found.start - before.length - 2);
    const preceding = sentenceAround(source, leaf ?? found, { start: stop, end: stop }).before;
    yield { document, span, preceding, before, words: match[0], after, following, isLeadIn };
  }
}
