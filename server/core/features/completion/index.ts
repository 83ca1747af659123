import { toolsNamed } from "../../hosts/tools";
import { WIDGET } from "../../hosts/widget";
import type { Document } from "../../model/document";
import type { Skill } from "../../model/skill";
import { Symbols } from "../../model/symbols";
import { notationOf } from "../../notations";
import { blocksInTheMaking } from "../../notations/code/blocks";
import { fenced, HAND_OFF, STEP_ZERO_HEADING } from "../../notations/code/sections";
import { Snippets } from "../../notations/code/snippets";
import type { Completion } from "../../notations/completion";
import { replace } from "../../text/edit";
import { lostWords } from "../../text/lost-words";
import { spanAt } from "../../text/span";
import { completeFrontmatter } from "../frontmatter";
import { completeBranch } from "./branches";
import { completeReference } from "./references";

/** A tool's name and its opening brackets, with no argument yet. */
const EMPTY_CALL = /(\w+)\((\s*\{)?\s*(\w*)$/;

/** `besideVsCode` is for an editor that completes some frontmatter keys itself. */
export function complete(document: Document, offset: number, skill?: Skill, besideVsCode = false): Completion[] {
  const { markdown, source } = document;
  if (offset < markdown.frontmatter.bodyStart) return completeFrontmatter(document, offset, besideVsCode);
  if (document.tooLarge || !markdown.isOwn(offset)) return [];
  // An editor indents a snippet's later lines, but knows nothing of quote marks.
  const indent = source.indentAt(offset);
  const lineBreak = `\n${indent.includes(">") ? indent.trimStart() : ""}`;
  return completionsAt(document, offset, skill)
    .filter((item) => keepsWords(document, offset, item))
    .map((item) => ({
      ...item,
      snippet: item.snippet.replaceAll("\n", lineBreak),
    }));
}

/** A completion replaces the word that is being typed, or a whole value, and nothing else that the author wrote. */
function keepsWords(
  { file: { text } }: Document,
  offset: number,
  { label, span, snippet, extraEdits = [], replacesValue }: Completion,
): boolean {
  const word = text.slice(span.start, span.end).trim();
  // A word that goes on past the cursor is prose, unless it names a field or is on its way to doing so.
  const isName = word.includes(":") || text[span.end] === ":" || label.startsWith(word.replace(/["']/g, ""));
  const isBeingTyped = !/\s/.test(word) && (span.end <= offset || isName);
  const edits = [replace(span, snippet), ...extraEdits];
  return lostWords(text, edits, replacesValue || isBeingTyped ? span : undefined).length === 0;
}

function completionsAt(document: Document, offset: number, skill: Skill | undefined): Completion[] {
  for (const set of [...document.sets, ...blocksInTheMaking(document)].toReversed()) {
    const completions = notationOf(set).complete(document, set, offset);
    if (completions) return completions;
  }
  return [
    ...completeReference(new Symbols(document, skill), offset),
    ...completeBranch(document, offset),
    ...newBlock(document, offset),
    ...newCall(document, offset),
  ];
}

function newCall({ source, markdown }: Document, offset: number): Completion[] {
  const [, tool = "", brace, typed = ""] = EMPTY_CALL.exec(source.text.slice(Math.max(0, offset - 120), offset)) ?? [];
  const [host] = toolsNamed(tool);
  if (!host || !markdown.fenceAt(offset)) return [];
  const list = `questions: [${new Snippets(host).question()}]`;
  const span = { start: offset - typed.length, end: offset };
  return [
    {
      label: "questions",
      kind: "snippet",
      span,
      snippet: brace ? list : `{ ${list} }`,
      detail: `A question for ${host.name}`,
    },
  ];
}

/** Offered on a line that is empty or begins to spell QUESTIONS, never in a paragraph, and never for a second block. */
function newBlock(document: Document, offset: number): Completion[] {
  const { source, markdown } = document;
  const typed = source.text.slice(source.lineStart(offset), offset).trimStart();
  const isAlone = !source.text.slice(offset, source.lineEnd(offset)).trim();
  // Beside other questions, a lone "Q" is more likely the start of a sentence.
  const isWanted = "QUESTIONS".startsWith(typed) && (document.sets.length === 0 || typed.length > 2);
  const leaf = spanAt(markdown.leaves, offset - 1);
  const isInParagraph = leaf?.kind === "paragraph" && leaf.start < source.lineStart(offset);
  if (document.role === "side" || document.blocks.length > 0 || !isAlone || !isWanted || isInParagraph) return [];
  const span = { start: offset - typed.length, end: offset };
  const snippet = new Snippets(WIDGET).block();
  const bare: Completion = {
    label: "QUESTIONS",
    kind: "snippet",
    span,
    snippet,
    detail: "A block for the Elicitation Widget",
  };
  if (document.loadsWidget || markdown.fenceAt(offset)) return [bare];
  const withStepZero = `${fenced(snippet)}\n\n${STEP_ZERO_HEADING}\n\n${HAND_OFF}`;
  return [
    bare,
    {
      ...bare,
      label: "QUESTIONS with Step 0",
      snippet: withStepZero,
      detail: "A block, and the step that hands it over",
    },
  ];
}
