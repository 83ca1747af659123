import type { TestFailure } from "../../protocol/requests";
import { worksOn } from "../features/works-on";
import { questionSchema } from "../hosts/widget";
import { check, type Diagnostic } from "../lint/check";
import type { Surroundings } from "../lint/rule";
import { ruleById } from "../lint/rules";
import { multipleBlocks } from "../lint/rules/flow/multiple-blocks";
import { questionToolUnavailable } from "../lint/rules/hosts/question-tool-unavailable";
import { duplicateOption } from "../lint/rules/questions/duplicate-option";
import { duplicateQuestion } from "../lint/rules/questions/duplicate-question";
import { tooFewOptions } from "../lint/rules/questions/too-few-options";
import { tooManyOptions } from "../lint/rules/questions/too-many-options";
import { tooManyQuestions } from "../lint/rules/questions/too-many-questions";
import type { Document } from "../model/document";
import { isBlock, literalOf } from "../model/question";
import { Symbols } from "../model/symbols";
import { spanAt } from "../text/span";
import { listed, quoted } from "../text/words";

const LIMIT_RULES = [tooFewOptions, tooManyOptions, tooManyQuestions, duplicateOption, duplicateQuestion];
const MOST_NAMES_LISTED = 8;

/** What stops the skill from loading, its questions from going out, or their answers from being used. */
export function faultsBeforeAsking(document: Document, surroundings: Surroundings = {}): TestFailure[] {
  const questions = document.asked.flatMap((set) => set.questions);
  const unresolved = unresolvedReferences(new Symbols(document, surroundings.skill));
  const failures = failingFindings(document, surroundings).map(({ rule, message, span }): TestFailure => {
    const question = spanAt(questions, span.start);
    const wanted = rule === questionToolUnavailable.id ? "questions that reach the user" : "no error";
    const [expected, actual] =
      rule === multipleBlocks.id ? ["all questions in one call", "a second block"] : [wanted, rule];
    const details = unresolved.get(span.start) ?? {
      question: (question?.text ?? question?.key)?.value,
      expected,
      actual,
    };
    return { message, ...details, range: document.source.rangeOf(span) };
  });
  return failures.length > 0 ? failures : schemaFaults(document);
}

/** A skill that asks nothing has no intake to fail, unless its questions could not be read. */
function failingFindings(document: Document, surroundings: Surroundings): Diagnostic[] {
  const asks = document.asked.length > 0;
  return check(document, { ...surroundings, levels: {} }).filter(({ rule, severity }) => {
    if (rule === questionToolUnavailable.id) return severity === "error" || noTargetCanAsk(document, surroundings);
    const facts = ruleById(rule);
    return facts?.failsTest || (severity === "error" && (asks || !facts || facts.stopsReading));
  });
}

/** They fail no test, since a model may adapt prose, but a pass should not hide them. */
export function warningsInProse(document: Document, surroundings: Surroundings = {}): number {
  const prose = document.asked.filter(
    ({ strictness, confidence }) => strictness === "loose" && confidence !== "likely",
  );
  const found = prose.length > 0 ? check(document, { ...surroundings, levels: {} }, LIMIT_RULES) : [];
  return found.filter(({ severity, span }) => severity === "warning" && spanAt(prose, span.start)).length;
}

function noTargetCanAsk(document: Document, surroundings: Surroundings): boolean {
  const targets = worksOn(document, surroundings)?.filter(({ target }) => target) ?? [];
  return targets.length > 0 && targets.every(({ asks }) => asks?.answer === "no");
}

/** Says which ignore comments a pass rests on, if it does on any. */
export function ignoredFaults(document: Document, surroundings: Surroundings = {}): string | undefined {
  const hidden =
    document.suppressions.length > 0 ? failingFindings({ ...document, suppressions: [] }, surroundings) : [];
  const [first] = hidden;
  if (!first) return undefined;
  const rules = listed([...new Set(hidden.map(({ rule }) => rule))], "and");
  return `only because an ignore comment hides ${rules}, from line ${document.source.positionAt(first.span.start).line + 1}`;
}

function unresolvedReferences(symbols: Symbols): Map<number, Pick<TestFailure, "question" | "expected" | "actual">> {
  const oneOf = (names: readonly string[]): string =>
    names.length > MOST_NAMES_LISTED
      ? `one of the ${names.length} declared`
      : listed(names.map(quoted), "or") || "no reference";
  const keys = oneOf(symbols.keys);
  return new Map(
    symbols.referencesHere.map(({ reference: { key, value }, question }) => {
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
