import { WIDGET } from "../hosts/widget";
import type { Document } from "../model/document";
import { isBlock, type QuestionSet } from "../model/question";
import { notationOf } from "../notations";
import { addIntake, type PlainQuestion } from "../notations/code/sections";
import { fenceFilledBy } from "../notations/fence";
import { rewriteReference } from "../notations/references/edits";
import { readReferences } from "../notations/references/read";
import { decodeEscapes } from "../syntax/quotes";
import { type Edit, replace } from "../text/edit";
import { wordsIn } from "../text/lost-words";
import type { Text } from "../text/span";
import type { Losses } from "./losses";
import type { Portable } from "./portable";
import { writeBlock } from "./to-widget";

/** Code that only keeps the call's result. */
const ASSIGNMENT = /^\s*(?:(?:(?:const|let|var)\s+)?\w+\s*=\s*)?(?:await\s+)?$/;

/** What a call says to its host, not to a person. */
const SYNTAX = ["tool", "questions", "true", "false", "True", "False"];

/**
 * Makes a call the skill's block, if it has a fence to itself and no word is lost but the options that the author is
 * asked about. `after` is `before` as the block has it, one for one.
 */
export function inPlace(
  document: Document,
  [call, ...others]: readonly QuestionSet[],
  before: readonly Portable[],
  after: readonly PlainQuestion[],
  losses: Losses,
): Edit[] | undefined {
  const hasList = document.blocks.length + document.lookAlikes.length > 0;
  if (!call || isBlock(call) || others.length > 0 || document.role !== "skill" || hasList) return undefined;
  const fence = fenceFilledBy(document, call, ASSIGNMENT);
  if (!fence) return undefined;
  const block = writeBlock(before, after);
  if (dropsWords(document, call, [block, ...losses.options].join("\n"))) return undefined;
  return [
    replace(fence, block.replaceAll("\n", document.source.breakAt(fence.start))),
    ...addIntake(document, fence.end),
    ...referenceEdits(document, before, after),
  ];
}

/** Whether the call holds a word that is not in `kept`, as a comment, a preview or a computed option may. */
function dropsWords({ source }: Document, call: QuestionSet, kept: string): boolean {
  const plumbing = call.questions.flatMap((question) => [
    ...notationOf(call)
      .fieldsOf(call, question)
      .map(({ name }) => name.value),
    question.values.type?.value ?? "",
    question.values.id?.value ?? "",
    ...(question.options?.items.slice(WIDGET.options.max) ?? []).map(({ description }) => description?.value ?? ""),
  ]);
  const known = new Set(wordsIn([kept, source.slice(call.name), call.host.tool, ...SYNTAX, ...plumbing].join(" ")));
  return wordsIn(decodeEscapes(source.slice(call))).some((word) => !known.has(word));
}

/** Points each use of the call's answers at the key and the label that the block gives it. */
function referenceEdits(
  { markdown, source, sets }: Document,
  before: readonly Portable[],
  after: readonly PlainQuestion[],
): Edit[] {
  const indexes = new Map(before.map(({ answerKey }, index) => [answerKey, index]));
  return readReferences(markdown, sets).flatMap(({ form, key, value }) => {
    const index = indexes.get(key.value) ?? -1;
    const option = before[index]?.options.findIndex(({ label }) => label === value?.value) ?? -1;
    const rewrite = (use: Text | undefined, text: string | undefined): Edit[] =>
      use && text !== undefined && text !== use.value ? [rewriteReference(source, form, use, text)] : [];
    return [...rewrite(key, after[index]?.key), ...rewrite(value, after[index]?.options[option])];
  });
}
