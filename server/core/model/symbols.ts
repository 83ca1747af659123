import { contentOf } from "../syntax/quotes";
import { type Span, type Text, touches } from "../text/span";
import { fold } from "../text/words";
import { type Document, questionAt } from "./document";
import type { Question, QuestionSet } from "./question";
import type { Reference } from "./reference";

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

export function declaredKeys(document: Document): string[] {
  return widgetQuestions(document).flatMap(({ key }) => key?.value || []);
}

/** The other key, or other label of the same question, that already has `name`. */
export function holderOf(
  document: Document,
  { kind, question, declaration }: Declared,
  name: string,
): Text | undefined {
  const siblings = kind === "key" ? widgetQuestions(document).map(({ key }) => key) : question.labels;
  return siblings.find((other) => other && other !== declaration && fold(other.value) === fold(name));
}

/** Pairs each reference with what it names. Where a key is declared twice, the first wins. */
export function resolveReferences(document: Document): Resolved[] {
  if (document.references.length === 0) return [];
  const byKey = new Map<string, Question>();
  for (const question of widgetQuestions(document).toReversed()) {
    if (question.key) byKey.set(question.key.value.normalize(), question);
  }
  return document.references.map((reference) => {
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
export function symbolAt(document: Document, offset: number): (Declared & { at: Span }) | undefined {
  const block = document.blocks.find((each) => touches(each, offset));
  const question = block && questionAt(block, offset);
  if (question) {
    const declaration = [question.key, ...question.labels].find((text) => text && touches(text, offset));
    const kind = declaration === question.key ? "key" : "label";
    return declaration && { kind, question, declaration, at: contentOf(document.source, declaration) };
  }
  for (const { reference, question, label } of resolveReferences(document)) {
    const { key, value } = reference;
    if (question?.key && touches(key, offset)) return { kind: "key", question, declaration: question.key, at: key };
    if (question && label && value && touches(value, offset))
      return { kind: "label", question, declaration: label, at: value };
  }
  return undefined;
}

export function referencesTo(
  document: Document,
  { kind, question, declaration }: Declared,
): { text: Text; form: Reference["form"] }[] {
  return resolveReferences(document).flatMap(({ reference: { key, value, form }, ...resolved }) => {
    if (kind === "key") return resolved.question === question ? [{ text: key, form }] : [];
    return value && resolved.label === declaration ? [{ text: value, form }] : [];
  });
}
