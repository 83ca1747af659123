import type { Document } from "../model/document";
import { isBlock, type QuestionSet } from "../model/question";
import { addIntake, blockText, fenced, type PlainQuestion } from "../notations/code/sections";
import { fenceFilledBy } from "../notations/fence";
import { rewriteReference } from "../notations/references/edits";
import { readReferences } from "../notations/references/read";
import { type Edit, replace } from "../text/edit";
import type { Text } from "../text/span";
import type { Portable } from "./portable";

/** Code that only keeps the call's result. */
const ASSIGNMENT = /^\s*(?:(?:(?:const|let|var)\s+)?\w+\s*=\s*)?(?:await\s+)?$/;

/** Makes a call the skill's block, if it has a fence to itself. `after` is `before` as the block has it, one for one. */
export function inPlace(
  document: Document,
  [call, ...others]: readonly QuestionSet[],
  before: readonly Portable[],
  after: readonly PlainQuestion[],
): Edit[] | undefined {
  const hasList = document.blocks.length + document.lookAlikes.length > 0;
  if (!call || isBlock(call) || others.length > 0 || document.role !== "skill" || hasList) return undefined;
  const fence = fenceFilledBy(document, call, ASSIGNMENT);
  if (!fence) return undefined;
  const block = fenced(blockText(after)).replaceAll("\n", document.source.breakAt(fence.start));
  return [replace(fence, block), ...addIntake(document, fence.end), ...referenceEdits(document, before, after)];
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
