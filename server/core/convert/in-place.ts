import { fenceFilledBy } from "../edits/calls";
import { addIntake, blockText, fenced, type PlainQuestion } from "../edits/sections";
import { rewriteUse } from "../edits/uses";
import type { QuestionSet } from "../model/question";
import { readReferences } from "../model/references";
import type { Skill } from "../model/skill";
import type { Text } from "../syntax/tree";
import { type Edit, replace } from "../text/edit";
import type { Portable } from "./portable";

/** Code that only keeps the call's result. */
const ASSIGNMENT = /^\s*(?:(?:(?:const|let|var)\s+)?\w+\s*=\s*)?(?:await\s+)?$/;

/** Makes a call the skill's block, if it has a fence to itself. `after` is `before` as the block has it, one for one. */
export function inPlace(
  skill: Skill,
  [call, ...others]: readonly QuestionSet[],
  before: readonly Portable[],
  after: readonly PlainQuestion[],
): Edit[] | undefined {
  const hasList = skill.blocks.length + skill.lookAlikes.length > 0;
  if (call?.kind !== "call" || others.length > 0 || skill.role !== "skill" || hasList) return undefined;
  const fence = fenceFilledBy(skill, call, ASSIGNMENT);
  if (!fence) return undefined;
  const block = fenced(blockText(after)).replaceAll("\n", skill.source.breakAt(fence.start));
  return [replace(fence, block), ...addIntake(skill, fence.end), ...referenceEdits(skill, before, after)];
}

/** Points each use of the call's answers at the key and the label that the block gives it. */
function referenceEdits(
  { markdown, source, sets }: Skill,
  before: readonly Portable[],
  after: readonly PlainQuestion[],
): Edit[] {
  const indexes = new Map(before.map(({ answerKey }, index) => [answerKey, index]));
  return readReferences(markdown, sets).flatMap(({ form, key, value }) => {
    const index = indexes.get(key.value) ?? -1;
    const option = before[index]?.options.findIndex(({ label }) => label === value?.value) ?? -1;
    const rewrite = (use: Text | undefined, text: string | undefined): Edit[] =>
      use && text !== undefined && text !== use.value ? [rewriteUse(source, form, use, text)] : [];
    return [...rewrite(key, after[index]?.key), ...rewrite(value, after[index]?.options[option])];
  });
}
