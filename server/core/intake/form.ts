import type { Card, Form, Problem } from "../../protocol/form";
import { type Diagnostic, toProblem } from "../lint/check";
import type { Document } from "../model/document";
import { answerKey, controlOf, flagOf, type Question, type QuestionSet, type Value } from "../model/question";
import { indexAtOrBefore, touches } from "../text/span";
import { hostFit } from "./host-fit";
import { headingsAt, lineBefore } from "./surroundings";

/** A card is no place to read more findings than this. */
const MOST_PROBLEMS = 5;

/** One form for each set that the user is asked, with each finding on the card it belongs to. */
export function formsOf(document: Document, diagnostics: readonly Diagnostic[] = []): Form[] {
  const { source, asked } = document;
  const forms = asked.map(
    (set): Form => ({
      ...formOf(document, set),
      headings: headingsAt(document, set.start),
      leadIn: lineBefore(source, set.start),
    }),
  );
  for (const diagnostic of diagnostics) {
    const { start } = diagnostic.span;
    const index = indexAtOrBefore(asked, start);
    const [set, form] = [asked[index], forms[index]];
    if (!set || !form || !touches(set, start) || diagnostic.severity === "hint") continue;
    const cardIndex = indexAtOrBefore(set.questions, start);
    const card = start < (set.questions[cardIndex]?.end ?? 0) ? form.cards[cardIndex] : undefined;
    const problems: Problem[] = (card ?? form).problems;
    if (problems.length < MOST_PROBLEMS) problems.push(toProblem(source, diagnostic));
  }
  return forms;
}

export function formOf(document: Document, set: QuestionSet): Form {
  const { host, questions } = set;
  return {
    host: host.id,
    title: host.via ? host.name : `${host.name} · ${host.tool}`,
    opening: host.via?.opening ?? "",
    fit: host.via && questions.length > 0 ? hostFit(questions) : [],
    range: document.source.rangeOf(set),
    cards: questions.map((question, index) => cardOf(document, set, question, index)),
    isLikely: set.confidence === "likely" || undefined,
    problems: [],
  };
}

/** A string's value, or an expression as it is written. */
function shown(value: Value | undefined): string {
  return value?.value ?? "";
}

function cardOf({ source }: Document, set: QuestionSet, question: Question, index: number): Card {
  const { values, options: list } = question;
  const control = controlOf(set.host, question);
  const isAdapted = set.strictness !== "exact";
  const options = optionsOf(set, question);
  const isText = control === "text" || (isAdapted && options.length === 0);
  const refusesText = !!values.allowFreeformInput && flagOf(values.allowFreeformInput) === false;
  // In a call, a placeholder that stands for one option is shown like any other.
  const showsAll = set.strictness === "sketch" && options.length >= Math.max(2, list?.items.length ?? 0);
  return {
    key: answerKey(set, question, index),
    header: shown(values.header ?? values.key),
    question: shown(values.question),
    control: isText ? "text" : control === "yes-no" ? "single" : control,
    options: isText ? [] : options,
    hasOther: set.host.addsOther && !isText && !refusesText,
    isOpenEnded: isAdapted && (list ? list.isOpenEnded && !showsAll : !!values.options),
    range: source.rangeOf(question),
    problems: [],
  };
}

export function optionsOf({ strictness, host }: QuestionSet, question: Question, show = shown): Card["options"] {
  if (controlOf(host, question) === "yes-no") return ["Yes", "No"].map((label) => ({ label, description: "" }));
  const byLabel = new Map<string, Card["options"][number]>();
  for (const { label, description, preview } of question.options?.items ?? []) {
    const isEllipsis = strictness !== "exact" && /^(?:\.\.\.|…)/.test(label?.value ?? "");
    if (!label || isEllipsis || byLabel.has(label.value)) continue;
    const option = { label: label.value, description: show(description) };
    byLabel.set(label.value, preview ? { ...option, preview: show(preview) } : option);
  }
  return [...byLabel.values()];
}
