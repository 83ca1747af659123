import type { Card, Form } from "../../protocol/form";
import type { TestFailure, TestResult } from "../../protocol/requests";
import { plural } from "../../protocol/wording";
import { questionSchema } from "../hosts/widget";
import { check, type Diagnostic, INTERNAL_ERROR } from "../lint/check";
import { ruleById } from "../lint/rules";
import { countQuestions, type Document } from "../model/document";
import { isBlock, literalOf, type Question } from "../model/question";
import { Symbols } from "../model/symbols";
import { spanAt } from "../text/span";
import { listed, quoted } from "../text/words";
import { judge } from "./engine";
import { formsOf } from "./form";

const MOST_NAMES_LISTED = 8;

/** Fills in every form of a skill, with no clicks. The project's rule levels cannot make a broken intake pass. */
export function testSkill(document: Document): TestResult {
  const questions = countQuestions(document.asked);
  const failures = faultsBeforeAsking(document);
  if (failures.length > 0) return { status: "failed", questions, submissions: 0, failures };
  if (questions === 0) {
    const reason = document.asked.length > 0 ? "its list of questions is empty" : "it has no questions";
    return { status: "skipped", reason, questions, submissions: 0, failures };
  }
  let submissions = 0;
  const distinct = new Map<string, TestFailure>();
  const forms = formsOf(document);
  const openEnded = forms.flatMap(({ cards }) => cards).filter((card) => card.isOpenEnded).length;
  const reason =
    openEnded > 0 ? `${plural(openEnded, "question")} with options that are known only at run time` : undefined;
  for (const form of forms) {
    const presentations = [form.cards.map((card) => card.question)];
    for (const selections of coveringSelections(form)) {
      submissions++;
      for (const failure of judge(form, { presentations, selections }).failures) {
        const identity = `${failure.range.start.line}:${failure.range.start.character} ${failure.message}`;
        if (!distinct.has(identity)) distinct.set(identity, failure);
      }
    }
  }
  return {
    status: distinct.size > 0 ? "failed" : "passed",
    reason,
    questions,
    submissions,
    failures: [...distinct.values()],
  };
}

/** Submission N picks the Nth option everywhere, so the longest list decides how many it takes to choose them all. */
export function* coveringSelections({ cards }: Form): Generator<string[][]> {
  const rounds = cards.reduce((most, card) => Math.max(most, card.options.length, 1), 0);
  for (let round = 0; round < rounds; round++) yield cards.map((card) => selectionFor(card, round));
}

function selectionFor({ control, options }: Card, round: number): string[] {
  if (control === "text") return ["A typed answer"];
  const first = round % options.length;
  const order =
    control === "ranking" ? [...options.slice(first), ...options.slice(0, first)] : options.slice(first, first + 1);
  return order.map(({ label }) => label);
}

/** What stops the questions from going out, or their answers from being used. */
export function faultsBeforeAsking(document: Document): TestFailure[] {
  const { source, asked } = document;
  const questions = asked.flatMap((set) => set.questions);
  const unresolved = unresolvedReferences(document);
  const failures = check(document).flatMap((diagnostic): TestFailure[] => {
    const { rule, severity, span } = diagnostic;
    const reference = ruleById(rule)?.failsTest ? unresolved.get(span.start) : undefined;
    if (reference) return [{ ...reference, message: diagnostic.message, range: source.rangeOf(span) }];
    if (severity !== "error" || !(spanAt(asked, span.start) || rule === INTERNAL_ERROR || ruleById(rule)?.stopsReading))
      return [];
    return [failureOf(document, diagnostic, spanAt(questions, span.start))];
  });
  return failures.length > 0 ? failures : schemaFaults(document);
}

function failureOf(
  { source }: Document,
  { rule, message, span }: Diagnostic,
  question: Question | undefined,
): TestFailure {
  const [expected, actual] =
    rule === "multiple-blocks" ? ["all questions in one call", "a second block"] : ["no error", rule];
  return {
    message,
    question: question?.text?.value ?? question?.key?.value,
    expected,
    actual,
    range: source.rangeOf(span),
  };
}

function unresolvedReferences(document: Document): Map<number, Pick<TestFailure, "question" | "expected" | "actual">> {
  const oneOf = (names: readonly string[]): string =>
    names.length > MOST_NAMES_LISTED
      ? `one of the ${names.length} declared`
      : listed(names.map(quoted), "or") || "no reference";
  const symbols = new Symbols(document);
  const keys = oneOf(symbols.keys);
  return new Map(
    symbols.references.map(({ reference: { key, value }, question }) => {
      if (!question || !value) return [key.start, { expected: keys, actual: quoted(key.value) }];
      const expected = oneOf(question.labels.map((label) => label.value));
      return [value.start, { question: question.text?.value, expected, actual: quoted(value.value) }];
    }),
  );
}

/** An ignore comment hides a finding from the author, not a fault from the widget. */
function schemaFaults({ asked, source }: Document): TestFailure[] {
  const questions = asked.flatMap((set) => (isBlock(set) ? set.questions : []));
  return questions.flatMap((question) => {
    const { key, text, values, labels } = question;
    const written = {
      key: key?.value,
      question: text?.value,
      type: literalOf(values.type)?.value,
      options: labels.map(({ value }) => value),
    };
    const field = questionSchema.safeParse(written).error?.issues[0]?.path[0] as keyof typeof written | undefined;
    if (!field) return [];
    const message = `The widget does not accept this question's "${field}".`;
    const actual = JSON.stringify(written[field]) ?? "nothing";
    return [
      { message, question: text?.value, expected: `a valid "${field}"`, actual, range: source.rangeOf(question) },
    ];
  });
}
