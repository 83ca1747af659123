import { contentOf } from "../syntax/quotes";
import type { Text } from "../syntax/tree";
import { type Span, touches } from "../text/span";
import { fold } from "../text/words";
import type { Question, QuestionSet } from "./question";
import type { Reference } from "./references";
import { questionAt, type Skill } from "./skill";

/** A key or a label of a widget block. */
export interface Declared {
  kind: "key" | "label";
  question: Question;
  declaration: Text;
}

export interface Resolved {
  reference: Reference;
  question: Question | undefined;
  label: Text | undefined;
}

function sameText(a: string, b: string): boolean {
  return a === b || a.normalize() === b.normalize();
}

export function widgetQuestions({ blocks }: { blocks: readonly QuestionSet[] }): Question[] {
  return blocks.length === 1 ? (blocks[0]?.questions ?? []) : blocks.flatMap((block) => block.questions);
}

export function declaredKeys(skill: Skill): string[] {
  return widgetQuestions(skill).flatMap(({ key }) => key?.value || []);
}

/** The other key, or other label of the same question, that already has `name`. */
export function holderOf(skill: Skill, { kind, question, declaration }: Declared, name: string): Text | undefined {
  const siblings = kind === "key" ? widgetQuestions(skill).map(({ key }) => key) : question.labels;
  return siblings.find((other) => other && other !== declaration && fold(other.value) === fold(name));
}

/** Pairs each reference with what it names. Where a key is declared twice, the first wins. */
export function resolveReferences(skill: Skill): Resolved[] {
  if (skill.references.length === 0) return [];
  const byKey = new Map<string, Question>();
  for (const question of widgetQuestions(skill).toReversed()) {
    if (question.key) byKey.set(question.key.value.normalize(), question);
  }
  return skill.references.map((reference) => {
    const { key, value } = reference;
    const question = byKey.get(key.value.normalize());
    return {
      reference,
      question,
      label: value && question?.labels.find((label) => sameText(label.value, value.value)),
    };
  });
}

/** The key or label that the cursor is on, in its declaration or in a reference, and the text under the cursor. */
export function symbolAt(skill: Skill, offset: number): (Declared & { at: Span }) | undefined {
  const block = skill.blocks.find((each) => touches(each, offset));
  const question = block && questionAt(block, offset);
  if (question) {
    const declaration = [question.key, ...question.labels].find((text) => text && touches(text, offset));
    const kind = declaration === question.key ? "key" : "label";
    return declaration && { kind, question, declaration, at: contentOf(skill.source, declaration) };
  }
  for (const { reference, question, label } of resolveReferences(skill)) {
    const { key, value } = reference;
    if (question?.key && touches(key, offset)) return { kind: "key", question, declaration: question.key, at: key };
    if (question && label && value && touches(value, offset))
      return { kind: "label", question, declaration: label, at: value };
  }
  return undefined;
}

export function usesOf(
  skill: Skill,
  { kind, question, declaration }: Declared,
): { text: Text; form: Reference["form"] }[] {
  return resolveReferences(skill).flatMap(({ reference: { key, value, form }, ...resolved }) => {
    if (kind === "key") return resolved.question === question ? [{ text: key, form }] : [];
    return value && resolved.label === declaration ? [{ text: value, form }] : [];
  });
}
