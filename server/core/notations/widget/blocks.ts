import { WIDGET } from "../../hosts/widget";
import type { Markdown } from "../../markdown/markdown";
import type { Document } from "../../model/document";
import { isPlaceholder } from "../../model/placeholders";
import { isBlock, type QuestionSet } from "../../model/question";
import { parseList } from "../../syntax/parser";
import { isString, type ListNode, type ParseError } from "../../syntax/tree";
import { replace } from "../../text/edit";
import { isMisspelling } from "../../text/nearest";
import type { Span, Text } from "../../text/span";
import { isTreeSet, readQuestion, stateOf, type TreeSet } from "../tree/question";
import type { Reading } from "../tree/values";

export interface Block extends TreeSet {
  list: ListNode;
}

/** The syntax of these widget blocks. */
export function parsedBlocks(sets: readonly QuestionSet[]): Block[] {
  return sets.filter((set): set is Block => isBlock(set) && isTreeSet(set));
}

export const SELF_TEST_NAME = "SELF_TEST_QUESTIONS";

const NAME = /QUESTIONS\b/g;
const COMMENT = String.raw`(?:\/\/|--|#).{0,200}\r?\n|\/\*(?:(?!\*\/)[^]){0,200}\*\/|<!--(?:(?!-->)[^]){0,200}-->`;
const TRIVIA = String.raw`\s*(?:(?:${COMMENT})\s*){0,3}`;
/** An optional type annotation and `=`, then the list. A wrong or absent `=` or `[` counts only before a question. */
const ASSIGNMENT = new RegExp(
  String.raw`((?:[ \t]*:[ \t]*[\w<>[\].,](?:[\w<>[\]., ]{0,58}?[\w<>[\].,])?)?[ \t]*=)${TRIVIA}(?=\[)|([ \t]*[:=]{1,3}|)\s*(?=(?:[[({]\s*)?\{\s*["']?(?:key|question)\b)`,
  "y",
);
const DECLARATION_LEAD =
  /(?:^|\n)\uFEFF?[ \t]*(?:(?:[-*+]|\d+[.)])[ \t]+)*(?:export[ \t]+)?(?:(?:const|let|var)[ \t]+)?$/;
const DECLARATION_END = /^(?:[ \t]+as const)?[ \t;,.]*(?:$|\/[/*]|--|#|<!--)/;
const LONGEST_LEAD = 200;
/** How far past a list its program is searched for a use of it. */
const LONGEST_PROGRAM = 4000;
/** Any name for a list whose first object starts as a widget question does. */
const NAMED_LIST = new RegExp(
  String.raw`\b(\w{1,60})[ \t]*=${TRIVIA}\[${TRIVIA}\{${TRIVIA}["'“]?(?:key|question)\b`,
  "g",
);
const KEY = /^key$/i;
/** The field in which a quiz keeps its right answer. */
const SOLUTION = /^(?:answer|correct|solution)(?:_?(?:answer|index|option|idx|key))?$/i;

/** Every `QUESTIONS = [ … ]` in the skill's own words, look-alikes too. */
export function readDeclarations(markdown: Markdown): Block[] {
  const { source } = markdown;
  const { text } = source;
  const blocks: Block[] = [];
  for (const match of markdown.matches(NAME)) {
    const end = match.index + match[0].length;
    const start = text.endsWith(SELF_TEST_NAME, end) ? end - SELF_TEST_NAME.length : match.index;
    if (start < (blocks.at(-1)?.end ?? 0) || /[\w.$]/.test(text.charAt(start - 1)) || markdown.isInlineCode(start))
      continue;
    ASSIGNMENT.lastIndex = end;
    const assignment = ASSIGNMENT.exec(text);
    const region = markdown.reachFrom(start);
    const listStart = ASSIGNMENT.lastIndex;
    if (!assignment || listStart >= region.end || !isDeclaration(markdown, start, listStart)) continue;
    if (markdown.isCommentedOut(start)) continue;

    const operator = assignment[1] ?? assignment[2] ?? "";
    const { root: list, ...parsed } = parseList(source, { start: end + operator.length, end: region.end });
    const name = { start, end, value: text.slice(start, end) };
    if (!assignment[1] && operator.trim() !== "=") parsed.errors.unshift(wrongOperator(name, operator));
    const reading: Reading = { source, host: WIDGET, strictness: "exact", notation: "code", comments: parsed.comments };
    const questions = list.items.filter((item) => item.kind === "object").map((item) => readQuestion(reading, item));
    blocks.push({
      host: WIDGET,
      strictness: "exact",
      confidence: "declared",
      notation: "code",
      start,
      // A doubled closer stands past the list, and is still the block's fault.
      end: parsed.errors.reduce((last, error) => Math.max(last, error.end), list.end),
      name,
      list,
      questions,
      ...stateOf(list, questions),
      ...parsed,
    });
  }
  return blocks.some(({ questions }) => questions.length > 0) ? blocks.filter((block) => !isElided(block)) : blocks;
}

/** `QUESTIONS = [ ... ]` beside the real block only points at it. */
function isElided({ list, comments, errors }: Block): boolean {
  const isAllPlaceholders = list.items.every((item) => item.kind === "raw" && isPlaceholder(item.value));
  return errors.length === 0 && isAllPlaceholders && list.items.length + comments.length > 0;
}

/** In the middle of a sentence, `QUESTIONS = [...]` is a mention unless a question follows. */
function isDeclaration(markdown: Markdown, start: number, listStart: number): boolean {
  const { text } = markdown.source;
  const lead = text.slice(Math.max(0, start - LONGEST_LEAD), start);
  if (DECLARATION_LEAD.test(lead)) return true;
  return (
    !markdown.isInLineComment(start) &&
    /^\[\s*\{\s*["'“]?\w+["'”]?\s*:/.test(text.slice(listStart, listStart + LONGEST_LEAD))
  );
}

function wrongOperator({ start, end }: Block["name"], operator: string): ParseError {
  const edits = [replace({ start: end, end: end + operator.length }, " =")];
  return { start, end, message: 'Expected "=" after this name.', fix: { title: 'Write "="', safety: "safe", edits } };
}

/** The lists that are meant for the widget, rather than being a quiz or a script's data. */
export function widgetBlocks(markdown: Markdown, declarations: readonly Block[], loadsWidget: boolean): Set<Block> {
  const isInProgram = (block: Block): boolean => !!markdown.fenceAt(block.start)?.language;
  const sure = new Set(
    declarations.filter((block) => (isInProgram(block) ? isBlockInProgram(markdown, block) : isBareBlock(block))),
  );
  // A skill that loads the widget must mean some list for it, but hardly a program's if it has another.
  const isLikely = (block: Block): boolean =>
    (sure.size === 0 || !isInProgram(block)) && (!has(block, SOLUTION) || has(block, KEY) || hasType(block, /select/i));
  return new Set(declarations.filter((block) => sure.has(block) || (loadsWidget && isLikely(block))));
}

function has({ questions }: Block, name: RegExp): boolean {
  return questions.some(({ node }) => node.fields.some((field) => name.test(field.name.value)));
}

function hasType({ questions }: Block, type: RegExp): boolean {
  return questions.some(({ values }) => type.test(values.type?.value ?? ""));
}

function isBareBlock(block: Block): boolean {
  if (hasType(block, /select/i)) return true;
  return !has(block, SOLUTION) && (block.list.items.length === 0 || has(block, /^(?:key|type|options)$/i));
}

/** A fence with a language holds a program, whose data may well have keys, questions, options and a type "select". */
function isBlockInProgram(markdown: Markdown, block: Block): boolean {
  if (hasType(block, /single.?select|multi_select/i)) return true;
  const end = Math.min(markdown.fenceAt(block.start)?.end ?? block.end, block.end + LONGEST_PROGRAM);
  const isReadByProgram = /\bQUESTIONS\b(?!\s*=)/.test(markdown.source.text.slice(block.end, end));
  return !isReadByProgram && !has(block, SOLUTION) && has(block, KEY) && has(block, /^(?:question|options)$/i);
}

/** A list with no fields yet may become a block, unless it holds strings. */
export function blocksInTheMaking({ lookAlikes }: Document): QuestionSet[] {
  return parsedBlocks(lookAlikes).filter(({ list }) => !list.items.some(isString));
}

/** Whether a block has its lines to itself. In a string, a table's row or a heading, more lines would break what holds it. */
export function hasOwnLines({ source }: Document, block: Span): boolean {
  const lead = source.text.slice(Math.max(source.lineStart(block.start), block.start - LONGEST_LEAD), block.start);
  return DECLARATION_LEAD.test(lead) && DECLARATION_END.test(source.text.slice(block.end, source.lineEnd(block.end)));
}

/** The name of a list that would be the block, were it named `QUESTIONS`. */
export function misnamedBlock(markdown: Markdown): Text | undefined {
  for (const { index: start, 1: value = "" } of markdown.matches(NAMED_LIST)) {
    const isMeant = value !== "QUESTIONS" && (isMisspelling(value, "QUESTIONS") || /QUESTION/.test(value));
    if (isMeant && !markdown.isInlineCode(start)) return { start, end: start + value.length, value };
  }
  return undefined;
}
