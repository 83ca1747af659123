import { contentOf } from "../syntax/quotes";
import { addTo } from "../text/groups";
import { type Span, type Text, touches } from "../text/span";
import { fold } from "../text/words";
import { type Document, questionAt, setAt } from "./document";
import { bareLabel, markOf } from "./option-names";
import type { Option, Question, QuestionSet } from "./question";
import type { Branch, KeyedReference, Reference } from "./reference";
import type { FileSpan, Skill } from "./skill";

/** A key or a label of a widget block, or the label or the mark of any other option. */
export interface Declared {
  kind: "key" | "label" | "mark";
  document: Document;
  question: Question;
  declaration: Text;
  /** Both are set outside a widget block. */
  set?: QuestionSet;
  option?: Option;
}

/** A reference, with what it names. */
export interface Resolved {
  document: Document;
  reference: KeyedReference;
  question: Question | undefined;
  label: Text | undefined;
}

/** The key or the label in a reference. */
export interface Occurrence extends FileSpan {
  form: Reference["form"];
}

/** Where a symbol's name stands in its declaration: without quotes, and without a label's mark or remark. */
export function nameSpanOf({ document: { source }, declaration, set }: Declared): Span {
  const at = set ? source.slice(declaration).indexOf(declaration.value) : -1;
  if (at < 0) return contentOf(source, declaration);
  return { start: declaration.start + at, end: declaration.start + at + declaration.value.length };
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

  referencesTo({ declaration, document, set, option }: Declared): Occurrence[] {
    if (set) {
      const branches = document.branches().filter((branch) => branch.option === option);
      return branches.map(({ form, value }) => ({ document, span: value, form }));
    }
    if (!this.occurrences) {
      this.occurrences = new Map();
      for (const { document, reference, question, label } of this.references) {
        const { form, key, value } = reference;
        // The values of one sentence share its key.
        if (question?.key && this.occurrences.get(question.key)?.at(-1)?.span !== key)
          addTo(this.occurrences, question.key, { document, span: key, form });
        if (label && value) addTo(this.occurrences, label, { document, span: value, form });
      }
    }
    return this.occurrences.get(declaration) ?? [];
  }

  /** The other key, or other label of the same question, that already has `name`. */
  holderOf({ kind, question, declaration, set, option }: Declared, name: string): Text | undefined {
    if (set) {
      const others = (question.options?.items ?? []).filter((other) => other !== option);
      return others.map((other) => nameOf(other, kind)).find((other) => other && fold(other.value) === fold(name));
    }
    if (!this.keyHolders) {
      this.keyHolders = new Map();
      for (const { key } of this.questions) if (key) addTo(this.keyHolders, fold(key.value), key);
    }
    const siblings: readonly Text[] = kind === "key" ? (this.keyHolders.get(fold(name)) ?? []) : question.labels;
    return siblings.find((other) => other !== declaration && fold(other.value) === fold(name));
  }

  /** The key, label or mark that the cursor is on, in its declaration or in a reference, and the text under the cursor. */
  at(offset: number): (Declared & { at: Span }) | undefined {
    const block = this.document.blocks.find((each) => touches(each, offset));
    const question = block && questionAt(block, offset);
    if (question) {
      const declaration = [question.key, ...question.labels].find((text) => text && touches(text, offset));
      const kind = declaration === question.key ? "key" : "label";
      return (
        declaration && {
          kind,
          document: this.document,
          question,
          declaration,
          at: contentOf(this.document.source, declaration),
        }
      );
    }
    for (const { reference, question, label } of this.referencesHere) {
      const { key, value } = reference;
      if (question?.key && touches(key, offset))
        return { kind: "key", document: this.main, question, declaration: question.key, at: key };
      if (question && label && value && touches(value, offset))
        return { kind: "label", document: this.main, question, declaration: label, at: value };
    }
    return optionAt(this.document, offset);
  }

  private resolve(): Resolved[] {
    if (this.main.blocks.length === 0) return [];
    if (this.documents.every(({ references }) => references.length === 0)) return [];
    const byKey = new Map<string, Question>();
    for (const question of this.questions.toReversed()) {
      if (question.key) byKey.set(question.key.value.normalize(), question);
    }
    const byFoldedKey = new Map([...byKey].map(([key, question]) => [fold(key), question]));
    return this.documents.flatMap((document) =>
      document.references.flatMap((reference): Resolved[] => {
        const isWords = reference.form === "words";
        const same = isWords ? fold : (text: string): string => text.normalize();
        const exact = byKey.get(reference.key.value.normalize());
        const question = exact ?? (isWords ? byFoldedKey.get(fold(reference.key.value)) : undefined);
        const value = reference.value && same(reference.value.value);
        const label = question?.labels.find((each) => same(each.value) === value);
        // In `if the format is "pdf"`, only a label shows that the word is the key "Format".
        return isWords && !exact && !label ? [] : [{ document, reference, question, label }];
      }),
    );
  }
}

function nameOf(option: Option, kind: Declared["kind"]): Text | undefined {
  if (kind === "mark") return markOf(option);
  return option.label && { start: option.label.start, end: option.label.end, value: bareLabel(option.label.value) };
}

/** The option that the cursor is on, in a branch or in its question. */
function optionAt(document: Document, offset: number): (Declared & { at: Span }) | undefined {
  const under = document.branches().filter(({ value }) => touches(value, offset));
  // The letters inside `A-D` have the span of the whole range, and its ends their own.
  const branch = under.find(({ value }) => value.end - value.start === value.value.length) ?? under[0];
  const { set, question, option } = branch ?? optionDeclaredAt(document, offset) ?? {};
  if (!set || !question || !option) return undefined;
  const isMark = branch ? branch.form === "mark" : option.mark !== undefined && touches(option.mark, offset);
  const kind = isMark ? "mark" : "label";
  const declaration = nameOf(option, kind);
  const symbol: Declared | undefined = declaration && { kind, document, question, declaration, set, option };
  return symbol && { ...symbol, at: branch?.value ?? nameSpanOf(symbol) };
}

function optionDeclaredAt(document: Document, offset: number): Pick<Branch, "set" | "question" | "option"> | undefined {
  const set = setAt(document, offset);
  const question = set && !set.host.reply.hasMap ? questionAt(set, offset) : undefined;
  const option = question?.options?.items.find(({ mark, label }) =>
    [mark, label?.form === "computed" ? undefined : label].some((text) => text && touches(text, offset)),
  );
  return set && question && { set, question, option };
}
