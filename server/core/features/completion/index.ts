import { TOOLS } from "../../hosts/tools";
import { WIDGET } from "../../hosts/widget";
import type { Document } from "../../model/document";
import type { QuestionSet } from "../../model/question";
import { completeInCode, isInside } from "../../notations/code/completion";
import { fenced, HAND_OFF, STEP_ZERO_HEADING } from "../../notations/code/sections";
import { Snippets } from "../../notations/code/snippets";
import type { Completion } from "../../notations/completion";
import { completeInYaml } from "../../notations/yaml/completion";
import { isLineComment } from "../../syntax/scanner";
import { completeReference } from "./references";

/** A tool's name and its opening brackets, with no argument yet. */
const EMPTY_CALL = /(\w+)\((\s*\{)?\s*(\w*)$/;

export function complete(document: Document, offset: number): Completion[] {
  const { markdown, source } = document;
  if (document.tooLarge || offset < markdown.frontmatter.bodyStart || !markdown.isOwn(offset)) return [];
  // An editor indents a snippet's later lines, but knows nothing of quote marks.
  const indent = source.indentAt(offset);
  const lineBreak = `\n${indent.includes(">") ? indent.trimStart() : ""}`;
  return completionsAt(document, offset).map((item) => ({
    ...item,
    snippet: item.snippet.replaceAll("\n", lineBreak),
  }));
}

function completionsAt(document: Document, offset: number): Completion[] {
  const set = setAround(document, offset);
  if (!set)
    return [...completeReference(document, offset), ...newBlock(document, offset), ...newCall(document, offset)];
  const { text } = document.source;
  const isInComment = set.comments.some(
    ({ start, end }) =>
      start < offset && (offset <= end || (isLineComment(text, start) && /^[ \t]*$/.test(text.slice(end, offset)))),
  );
  if (isInComment) return [];
  return set.notation === "yaml" ? completeInYaml(document, set, offset) : completeInCode(document, set, offset);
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

function setAround({ sets, lookAlikes, source, markdown }: Document, offset: number): QuestionSet | undefined {
  // A list with no fields yet is a block in the making, unless it holds strings.
  const beginnings = lookAlikes.filter(({ list }) => list.items.every((item) => item.kind !== "string"));
  return [...sets, ...beginnings].findLast((set) => {
    if (set.notation === "yaml") return set.start <= offset && offset < markdown.reachFrom(set.start).end;
    const closed = (set.list ?? set.questions[0]?.node)?.closed ?? true;
    return isInside(source, { start: set.start, end: set.end, closed }, offset);
  });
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
