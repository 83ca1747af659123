// What starts a question where there is none yet: a widget block, a call, a tool's name, or Markdown like the file's own.

import type { Host } from "../../hosts/host";
import { TOOLS, toolsNamed } from "../../hosts/tools";
import { WIDGET } from "../../hosts/widget";
import type { Surroundings } from "../../lint/rule";
import type { Document } from "../../model/document";
import { Snippets } from "../../notations/code/snippets";
import type { Completion } from "../../notations/completion";
import { fenced } from "../../notations/fence";
import { markdownSnippet } from "../../notations/new-question";
import { HAND_OFF, STEP_ZERO_HEADING } from "../../notations/widget/intake";
import { type Span, spanAt } from "../../text/span";
import { callSnippet, toolAt } from "../new-question";

/** A tool's name and its opening brackets, with no argument yet. */
const EMPTY_CALL = /(\w+)\((\s*\{)?\s*(\w*)$/;
/** "Ask" is a word, and "AskU" or "ask_" is the start of a name. */
const NO_WORD = /[a-z][A-Z_]/;

/** The word before the cursor. */
interface Typed {
  span: Span;
  word: string;
  /** It has its line to itself, outside any paragraph. */
  isAlone: boolean;
}

export function completeNewQuestion(document: Document, offset: number, surroundings: Surroundings): Completion[] {
  const { source, markdown } = document;
  const before = source.text.slice(Math.max(source.lineStart(offset), offset - 120), offset);
  const word = /(?<!\w)\w*$/.exec(before)?.[0] ?? "";
  const leaf = spanAt(markdown.leaves, offset - 1);
  const isInParagraph = leaf?.kind === "paragraph" && leaf.start < source.lineStart(offset);
  const isAlone = source.text.slice(source.lineStart(offset), source.lineEnd(offset)).trim() === word && !isInParagraph;
  const typed = { span: { start: offset - word.length, end: offset }, word, isAlone };
  const tool = toolAt(document, surroundings, offset);
  return [
    ...inMarkdown(document, typed, tool),
    ...byToolName(document, typed, tool),
    ...newBlock(document, typed, tool),
    ...inEmptyCall(document, offset),
  ];
}

/** Beside other questions, a lone "q" is more likely the start of a sentence. */
function spells(label: string, { word, isAlone }: Typed, { sets }: Document): boolean {
  return isAlone && label.startsWith(word) && (sets.length === 0 || word.length > 2);
}

function inMarkdown(document: Document, typed: Typed, tool: Host): Completion[] {
  const { span, word, isAlone } = typed;
  const isWanted = spells("question", typed, document) || (isAlone && !word);
  if (tool.via || !isWanted || document.markdown.fenceAt(span.start)) return [];
  const own = markdownSnippet(document, tool, span.start);
  const snippet = own ?? callSnippet(document, tool, span.start);
  const detail = own ? `For ${tool.tool}, written like the others here` : `A call to ${tool.tool}`;
  return own || word ? [{ label: "question", kind: "snippet", span, snippet, detail }] : [];
}

function byToolName(document: Document, { span, word, isAlone }: Typed, own: Host): Completion[] {
  const isMeant = (host: Host): boolean =>
    host.tool.toLowerCase().startsWith(word.toLowerCase()) &&
    (NO_WORD.test(word) ? word !== host.tool || isAlone : host === own && isAlone && !word);
  const meant = [own, ...TOOLS].filter((host) => !host.via && isMeant(host));
  // The skill's own tool is the only one to offer, if it fits what is typed.
  return [...new Set(meant.includes(own) ? [own] : meant)].flatMap((host): Completion[] => {
    const { tool, name } = host;
    const bare: Completion = { label: tool, kind: "value", span, snippet: tool, detail: `${name}'s question tool` };
    const call: Completion = {
      label: `${tool} call`,
      kind: "snippet",
      span,
      snippet: callSnippet(document, host, span.start),
      detail: `A question for ${name}`,
    };
    return [...(isAlone && !document.loadsWidget ? [call] : []), ...(word ? [bare] : [])];
  });
}

function inEmptyCall({ source, markdown }: Document, offset: number): Completion[] {
  const [, tool = "", brace, typed = ""] = EMPTY_CALL.exec(source.text.slice(Math.max(0, offset - 120), offset)) ?? [];
  const [host] = toolsNamed(tool);
  if (!host || !markdown.fenceAt(offset)) return [];
  const list = `questions: [${new Snippets(host).question()}]`;
  const span = { start: offset - typed.length, end: offset };
  const detail = `A question for ${host.name}`;
  return [{ label: "questions", kind: "snippet", span, snippet: brace ? list : `{ ${list} }`, detail }];
}

/** Never a second block. A skill that asks with another tool gets one only by spelling it out. */
function newBlock(document: Document, typed: Typed, tool: Host): Completion[] {
  const { span, word } = typed;
  const isWanted = spells("QUESTIONS", typed, document) && (tool === WIDGET || word.length > 2);
  if (document.role === "side" || document.blocks.length > 0 || !isWanted) return [];
  const snippet = new Snippets(WIDGET).block();
  const bare: Completion = {
    label: "QUESTIONS",
    kind: "snippet",
    span,
    snippet,
    detail: "A block for the Elicitation Widget",
  };
  if (document.loadsWidget || document.markdown.fenceAt(span.end)) return [bare];
  return [
    bare,
    {
      ...bare,
      label: "QUESTIONS with Step 0",
      snippet: `${fenced(snippet)}\n\n${STEP_ZERO_HEADING}\n\n${HAND_OFF}`,
      detail: "A block, and the step that hands it over",
    },
  ];
}
