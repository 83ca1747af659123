import { contentOf } from "../syntax/quotes";
import { addTo } from "../text/groups";
import { type Span, type Text, touches } from "../text/span";
import { fold } from "../text/words";
import { type Document, questionAt } from "./document";
import type { Question } from "./question";
import type { Reference } from "./reference";
import type { Place, Skill } from "./skill";
/** A key or a label of a widget block. */
export interface Declared {
  kind: "key" | "label";
  question: Question;
  declaration: Text;
}

/** A reference, with what it names. */
export interface Resolved {
  document: Document;
  reference: Reference;
  question: Question | undefined;
  label: Text | undefined;
}

/** The key or the label in a reference. */
export interface Occurrence extends Place {
  form: Reference["form"];
}

export function widgetQuestions({ blocks }: Document): Question[] {
  // A dozen rules ask for this, and `flatMap` copies item by item.
  return ([] as Question[]).concat(...blocks.map((block) => block.questions));
}

/** A skill's keys and labels, and the references to them in all of its files, as one of those files sees them. */
export class Symbols {
  /** The file that declares the questions. */
  readonly main: Document;
  /** The main file first. */
  readonly documents: readonly Document[];
  readonly questions: readonly Question[];
  private resolved: Resolved[] | undefined;
  private occurrences: Map<Text, Occurrence[]> | undefined;
  private keyHolders: Map<string, Text[]> | undefined;

  constructor(
    readonly document: Document,
    skill?: Skill,
  ) {
    const isSide = document.role === "side";
    this.main = (isSide && skill?.main) || document;
    const sides = isSide || document.role === "skill" ? (skill?.sides ?? []) : [];
    this.documents = [...new Set([this.main, document, ...sides])];
    this.questions = widgetQuestions(this.main);
  }

  get keys(): string[] {
    return this.questions.flatMap(({ key }) => key?.value || []);
  }

  /** Every reference in the skill. Where a key is declared twice, the first wins. */
  get references(): Resolved[] {
    this.resolved ??= this.resolve();
    return this.resolved;
  }

  get referencesHere(): Resolved[] {
    return this.references.filter(({ document }) => document === this.document);
  }

  referencesTo({ declaration }: Declared): Occurrence[] {
    if (!this.occurrences) {
      this.occurrences = new Map();
      for (const { document, reference, question, label } of this.references) {
        const { form, key, value } = reference;
        if (question?.key) addTo(this.occurrences, question.key, { document, span: key, form });
        if (label && value) addTo(this.occurrences, label, { document, span: value, form });
      }
    }
    return this.occurrences.get(declaration) ?? [];
  }

  /** The other key, or other label of the same question, that already has `name`. */
  holderOf({ kind, question, declaration }: Declared, name: string): Text | undefined {
    if (!this.keyHolders) {
      this.keyHolders = new Map();
      for (const { key } of this.questions) if (key) addTo(this.keyHolders, fold(key.value), key);
    }
    const siblings: Text[] = kind === "key" ? (this.keyHolders.get(fold(name)) ?? []) : question.labels;
    return siblings.find((other) => other !== declaration && fold(other.value) === fold(name));
  }

  /** The key or label that the cursor is on, in its declaration or in a reference, and the text under the cursor. */
  at(offset: number): (Declared & { at: Span }) | undefined {
    const block = this.document.blocks.find((each) => touches(each, offset));
    const question = block && questionAt(block, offset);
    if (question) {
      const declaration = [question.key, ...question.labels].find((text) => text && touches(text, offset));
      const kind = declaration === question.key ? "key" : "label";
      return declaration && { kind, question, declaration, at: contentOf(this.document.source, declaration) };
    }
    for (const { reference, question, label } of this.referencesHere) {
      const { key, value } = reference;
      if (question?.key && touches(key, offset)) return { kind: "key", question, declaration: question.key, at: key };
      if (question && label && value && touches(value, offset))
        return { kind: "label", question, declaration: label, at: value };
    }
    return undefined;
  }

  private resolve(): Resolved[] {
    if (this.main.blocks.length === 0) return [];
    if (this.documents.every(({ references }) => references.length === 0)) return [];
    const byKey = new Map<string, Question>();
    for (const question of this.questions.toReversed()) {
      if (question.key) byKey.set(question.key.value.normalize(), question);
    }
    return this.documents.flatMap((document) =>
      document.references.map((reference) => {
        const question = byKey.get(reference.key.value.normalize());
        const value = reference.value?.value.normalize();
        const label = question?.labels.find((each) => each.value.normalize() === value);
        return { document, reference, question, label };
      }),
    );
  }
}
