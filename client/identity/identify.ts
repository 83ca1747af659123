// Questions have no ids in their source, but an answer in the preview must stay with its question through edits. This
// folder works out which question of a new version is which of the old.

import * as z from "zod/mini";
import type { Form } from "../../server/protocol/form";
import { type Answer, answerSchema, followRename, isGiven, NO_ANSWER } from "./answer";
import { match, traitsOf, traitsSchema } from "./matching";
import { type Edit, rangeAfter } from "./places";

/** How many questions are remembered while they are gone, such as behind a half-typed comment. */
const MOST_SET_ASIDE = 500;

const knownQuestionSchema = z.extend(traitsSchema, { id: z.number(), formId: z.number(), answer: answerSchema });

/** The calls and questions of one file, each with an id that it keeps through edits. */
export const identitiesSchema = z.object({
  /** One for each form, in the file's order. */
  forms: z.array(z.object({ id: z.number(), questions: z.array(knownQuestionSchema) })),
  setAside: z.array(knownQuestionSchema),
  nextId: z.number(),
});

export type KnownQuestion = z.infer<typeof knownQuestionSchema>;
export type Identities = z.infer<typeof identitiesSchema>;
export type KnownForm = Identities["forms"][number];

export const NOTHING_KNOWN: Identities = { forms: [], setAside: [], nextId: 0 };

/** Finds the known questions again in a file's forms. `edits` are all that were made since, if they were seen. */
export function identify(known: Identities, forms: readonly Form[], edits?: readonly Edit[]): Identities {
  const moved = (question: KnownQuestion): KnownQuestion => ({
    ...question,
    range: question.range && edits && rangeAfter(question.range, edits),
  });
  const pools = [known.forms.flatMap(({ questions }) => questions).map(moved), known.setAside.map(moved)];
  const traits = forms.map((form) => form.cards.map((card) => traitsOf(form, card)));
  const earlier = match(pools, traits.flat(), edits ?? []);

  let { nextId } = known;
  const takenIds = new Set<number>();
  const identified = traits.map((questions): KnownForm => {
    // Of a call that was split, the first part keeps the id.
    const inherited = questions.flatMap((each) => earlier.get(each)?.formId ?? []).find((id) => !takenIds.has(id));
    const formId = inherited ?? nextId++;
    takenIds.add(formId);
    return {
      id: formId,
      questions: questions.map((each) => {
        const before = earlier.get(each);
        const answer = before ? followRename(before.answer, before.offered, each.offered) : NO_ANSWER;
        return { ...each, id: before?.id ?? nextId++, formId, answer };
      }),
    };
  });

  const found = new Set(earlier.values());
  const gone = pools.flat().filter((question) => !found.has(question));
  const matters = isAnsweredOrTwin(gone);
  gone.sort((a, b) => Number(matters(b)) - Number(matters(a)));
  return { forms: identified, setAside: gone.slice(0, MOST_SET_ASIDE), nextId };
}

/** An answered question's twins matter too: without them, it could be taken for one of them. */
function isAnsweredOrTwin(questions: readonly KnownQuestion[]): (question: KnownQuestion) => boolean {
  const answered = new Set(questions.filter(({ answer }) => isGiven(answer)).map(({ wording }) => wording));
  return ({ wording }) => answered.has(wording);
}

/** Just what it takes to find the answers, and one form, again. */
export function essentialsOf({ forms, setAside, nextId }: Identities, formId: number | undefined): Identities {
  const all = [...forms.flatMap(({ questions }) => questions), ...setAside];
  const landmark = all.find((question) => question.formId === formId);
  const matters = isAnsweredOrTwin(all);
  const isKept = (question: KnownQuestion): boolean => matters(question) || question.wording === landmark?.wording;
  return {
    forms: forms.map(({ id, questions }) => ({ id, questions: questions.filter(isKept) })),
    setAside: setAside.filter(isKept),
    nextId,
  };
}

export function withAnswers(known: Identities, formId: number, answers: readonly Answer[]): Identities {
  const answered = ({ id, questions }: KnownForm): KnownForm => ({
    id,
    questions: questions.map((question, index) => ({ ...question, answer: answers[index] ?? NO_ANSWER })),
  });
  return { ...known, forms: known.forms.map((form) => (form.id === formId ? answered(form) : form)) };
}
