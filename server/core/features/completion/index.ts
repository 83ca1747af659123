import { TOOLS } from "../../hosts/tools";
import { WIDGET } from "../../hosts/widget";
import type { Document } from "../../model/document";
import type { Skill } from "../../model/skill";
import { Symbols } from "../../model/symbols";
import { notationOf } from "../../notations";
import { blocksInTheMaking } from "../../notations/code/blocks";
import { fenced, HAND_OFF, STEP_ZERO_HEADING } from "../../notations/code/sections";
import { Snippets } from "../../notations/code/snippets";
import type { Completion } from "../../notations/completion";
import { completeReference } from "./references";

/** A tool's name and its opening brackets, with no argument yet. */
const EMPTY_CALL = /(\w+)\((\s*\{)?\s*(\w*)$/;

export function complete(document: Document, offset: number, skill?: Skill): Completion[] {
  const { markdown, source } = document;
  if (document.tooLarge || offset < markdown.frontmatter.bodyStart || !markdown.isOwn(offset)) return [];
  // An editor indents a snippet's later lines, but knows nothing of quote marks.
  const indent = source.indentAt(offset);
  const lineBreak = `\n${indent.includes(">") ? indent.trimStart() : ""}`;
  return completionsAt(document, offset, skill).map((item) => ({
    ...item,
    snippet: item.snippet.replaceAll("\n", lineBreak),
  }));
}

function completionsAt(document: Document, offset: number, skill: Skill | undefined): Completion[] {
  for (const set of [...document.sets, ...blocksInTheMaking(document)].toReversed()) {
    const completions = notationOf(set).complete(document, set, offset);
    if (completions) return completions;
  }
  return [
    ...completeReference(new Symbols(document, skill), offset),
    ...newBlock(document, offset),
    ...newCall(document, offset),
  ];
}

function newCall({ source, markdown }: Document, offset: number): Completion[] {
  const [, tool, brace, typed = ""] = EMPTY_CALL.exec(source.text.slice(Math.max(0, offset - 120), offset)) ?? [];
  const host = TOOLS.find((each) => each.tool === tool);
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

/** Offered on a line that is empty or begins to spell QUESTIONS, and never in a sentence. */
function newBlock(document: Document, offset: number): Completion[] {
  const { source, markdown } = document;
  const typed = source.text.slice(source.lineStart(offset), offset).trimStart();
  const isAlone = !source.text.slice(offset, source.lineEnd(offset)).trim();
  const isWanted = typed ? "QUESTIONS".startsWith(typed) : document.sets.length === 0;
  if (document.role === "side" || !isAlone || !isWanted) return [];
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
