import type { Document } from "../../model/document";
import { answerKey, type QuestionSet } from "../../model/question";
import { decodeEscapes } from "../../syntax/quotes";
import { type Edit, insert } from "../../text/edit";
import { spanOfMatch } from "../../text/span";

/** `.answers["Key"]`, `["answers"]["Key"]`, `.get("Key")` or `["Key"]`, after the variable that holds a call's result. */
const LOOKUP = /(?:\??\.answers|\[["']answers["']\])?(?:(?:\?\.)?\[|\.get\()\s*(["'])((?:\\.|(?!\1).){0,500})\1/y;
const NEW_VALUE = /[ \t]*=(?!=)/y;
const BY_POSITION = /\banswers(?:\[|\.get\()\s*["']?\d/;

/**
 * Points each read of a moved answer at the variable that will hold it, which is `variable` with the suffix for its question.
 * Undefined if some use of the call's result cannot be followed, since splitting the call would then strand it.
 */
export function followAnswers(
  { source, markdown }: Document,
  call: QuestionSet,
  variable: string | undefined,
  suffixFor: (index: number) => string,
): Edit[] | undefined {
  const { text } = source;
  const isByPosition = call.host.reply.keyedBy === "index";
  if (isByPosition && BY_POSITION.test(text.slice(call.end))) return undefined;
  if (variable === undefined) return [];
  const newNames = new Set(call.questions.map((_, index) => variable + suffixFor(index)));
  const indexes = new Map(call.questions.map((question, index) => [answerKey(call, question, index), index]));
  const edits: Edit[] = [];
  let isInScope = true;
  for (const match of text.matchAll(new RegExp(String.raw`(?<![\w.$])${variable}\d*\b`, "g"))) {
    const span = spanOfMatch(match);
    if (match[0] !== variable && newNames.has(match[0])) return undefined;
    if (match[0] !== variable || span.start < call.end || !isInScope) continue;
    LOOKUP.lastIndex = NEW_VALUE.lastIndex = span.end;
    const key = LOOKUP.exec(text)?.[2];
    const index = key === undefined ? undefined : indexes.get(decodeEscapes(key));
    const isCode =
      markdown.fenceAt(span.start) ||
      markdown.isInlineCode(span.start) ||
      /^(?:\[|\.\w)/.test(text.slice(span.end, span.end + 2));
    const suffix = index === undefined ? "" : suffixFor(index);
    if (suffix) edits.push(insert(span.end, suffix));
    else if (NEW_VALUE.test(text)) isInScope = false;
    else if (isCode && index === undefined) return undefined;
  }
  return edits;
}
