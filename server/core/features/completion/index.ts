// Decides what kind of place the cursor is in, and asks the part that knows how to complete there.

import type { Surroundings } from "../../lint/rule";
import type { Document } from "../../model/document";
import { Symbols } from "../../model/symbols";
import { notationOf } from "../../notations";
import type { Completion } from "../../notations/completion";
import { blocksInTheMaking } from "../../notations/widget/blocks";
import { replace } from "../../text/edit";
import { lostWords } from "../../text/lost-words";
import { completeFrontmatter } from "../frontmatter";
import { completeBranch } from "./branches";
import { completeNewQuestion } from "./new-questions";
import { completeReference } from "./references";

/** `besideVsCode` is for an editor that completes some frontmatter keys itself. */
export function complete(
  document: Document,
  offset: number,
  surroundings: Surroundings = {},
  besideVsCode = false,
): Completion[] {
  const { markdown, source } = document;
  if (offset < markdown.frontmatter.bodyStart) return completeFrontmatter(document, offset, besideVsCode);
  if (document.tooLarge || !markdown.isOwn(offset)) return [];
  // An editor indents a snippet's later lines, but knows nothing of quote marks.
  const indent = source.indentAt(offset);
  const lineBreak = `\n${indent.includes(">") ? indent.trimStart() : ""}`;
  return completionsAt(document, offset, surroundings)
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

function completionsAt(document: Document, offset: number, surroundings: Surroundings): Completion[] {
  for (const set of [...document.sets, ...blocksInTheMaking(document)].toReversed()) {
    const completions = notationOf(set).complete(document, set, offset);
    if (completions) return completions;
  }
  return [
    ...completeReference(new Symbols(document, surroundings.skill), offset),
    ...completeBranch(document, offset),
    ...completeNewQuestion(document, offset, surroundings),
  ];
}
