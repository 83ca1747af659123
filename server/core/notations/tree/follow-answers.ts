import type { Document } from "../../model/document";
import { answerKey, type QuestionSet } from "../../model/question";
import { decodeEscapes } from "../../syntax/quotes";
import { type Edit, insert } from "../../text/edit";
import { type Span, spanOfMatch } from "../../text/span";

/** `.answers["Key"]`, `["answers"]["Key"]`, `.get("Key")` or `["Key"]`, after the variable that holds a call's result. */
const LOOKUP = /(?:\??\.answers|\[["']answers["']\])?(?:(?:\?\.)?\[|\.get\()\s*(["'])((?:\\.|(?!\1)[^\\\n]){0,500})\1/y;
const NEW_VALUE = /[ \t]*=(?![=>])/y;
/** What stands on a line before an assignment that is a statement of its own. */
export const STARTS_STATEMENT = /^[\s>]*(?:(?:[-*+]|\d+[.)]) +)?(?:(?:const|let|var) +)?$/;
const BY_POSITION = /\banswers(?:\[|\.get\()\s*["']?\d/;

/**
 * Points each read of a moved answer at the variable that will hold it, which is `variable` with the suffix for its question.
 * Undefined if some use of the call's result cannot be followed, since splitting the call would then strand it.
 */
export function followAnswers(
  document: Document,
  call: QuestionSet,
  variable: string | undefined,
  suffixFor: (index: number) => string,
): Edit[] | undefined {
  const { source, markdown, sets } = document;
  const { text } = source;
  const isByPosition = call.host.reply.keyedBy === "index";
  if (isByPosition && BY_POSITION.test(text.slice(call.end))) return undefined;
  if (variable === undefined) return [];
  const newNames = new Set(call.questions.map((_, index) => variable + suffixFor(index)));
  const indexes = new Map(call.questions.map((question, index) => [answerKey(call, question, index), index]));
  const edits: Edit[] = [];
  let isInScope = true;
  for (const match of text.matchAll(new RegExp(String.raw`(?<![\w$]|(?<!\.)\.)${variable}\d*\b`, "g"))) {
    const span = spanOfMatch(match);
    if (match[0] !== variable && newNames.has(match[0])) return undefined;
    if (match[0] !== variable || !isInScope) continue;
    // What stands above reads an earlier call's result, or else is a function that runs later.
    if (span.start < call.end && sets[0] !== call) continue;
    LOOKUP.lastIndex = span.end;
    const key = LOOKUP.exec(text)?.[2];
    const index = key === undefined ? undefined : indexes.get(decodeEscapes(key));
    const isCode =
      markdown.fenceAt(span.start) ||
      markdown.isInlineCode(span.start) ||
      /^(?:\[|\.\w)/.test(text.slice(span.end, span.end + 2));
    const suffix = index === undefined ? "" : suffixFor(index);
    if (suffix) edits.push(insert(span.end, suffix));
    else if (span.start < call.end) continue;
    else if (isReassigned(document, call, span)) isInScope = false;
    else if (isCode && index === undefined) return undefined;
  }
  return edits;
}

/** Whether the variable gets a value here that owes nothing to the call's result, whichever way the code went. */
function isReassigned({ source, markdown }: Document, call: QuestionSet, variable: Span): boolean {
  NEW_VALUE.lastIndex = variable.end;
  if (!NEW_VALUE.test(source.text)) return false;
  const before = source.text.slice(source.lineStart(variable.start), variable.start);
  const after = source.text.slice(variable.end, source.lineEnd(variable.end));
  const isInBranch =
    markdown.fenceAt(variable.start) === markdown.fenceAt(call.start) &&
    source.indentAt(variable.start).length > source.indentAt(call.start).length;
  const readsItself = new RegExp(String.raw`\b${source.slice(variable)}\b`).test(after);
  return STARTS_STATEMENT.test(before) && !isInBranch && !readsItself;
}
