import type { Card, Form, Problem } from "../../protocol/form";
import { plural } from "../../protocol/wording";
import { TOOLS } from "../hosts/tools";
import { OPENING_LINE, WIDGET_TOOL } from "../hosts/widget";
import { type Diagnostic, toProblem } from "../lint/check";
import type { Document } from "../model/document";
import { hasPlaceholder, isOpenEnded } from "../model/placeholders";
import { controlOf, flagOf, isPlainPair, labelOf, type Question, type QuestionSet, textOf } from "../model/question";
import { asString, fieldNamed, type Node } from "../syntax/tree";
import { indexAtOrBefore, touches } from "../text/span";

/** A card is no place to read more findings than this. */
const MOST_PROBLEMS = 5;

/** One form for each set that the user is asked, with each finding on the card it belongs to. */
export function formsOf(document: Document, diagnostics: readonly Diagnostic[] = []): Form[] {
  const { source, asked } = document;
  const forms = asked.map((set) => formOf(document, set));
  const nodes = asked.map((set) => set.questions.map(({ node }) => node));
  for (const diagnostic of diagnostics) {
    const { start } = diagnostic.span;
    const index = indexAtOrBefore(asked, start);
    const [set, form, objects = []] = [asked[index], forms[index], nodes[index]];
    if (!set || !form || !touches(set, start) || diagnostic.severity === "hint") continue;
    const cardIndex = indexAtOrBefore(objects, start);
    const card = start < (objects[cardIndex]?.end ?? 0) ? form.cards[cardIndex] : undefined;
    const problems: Problem[] = (card ?? form).problems;
    if (problems.length < MOST_PROBLEMS) problems.push(toProblem(source, diagnostic));
  }
  return forms;
}

export function formOf(document: Document, set: QuestionSet): Form {
  const { host, kind, questions } = set;
  const isBlock = kind === "block";
  return {
    host: host.id,
    title: isBlock ? host.name : `${host.name} · ${host.tool}`,
    opening: isBlock ? OPENING_LINE : "",
    fit: isBlock && questions.length > 0 ? hostFit(questions) : [],
    range: document.source.rangeOf(set),
    cards: questions.map((question, index) => cardOf(document, set, question, index)),
    problems: [],
  };
}

/** A string's value, or an expression as it is written. */
function shown(node: Node | undefined): string {
  return node?.kind === "string" || node?.kind === "raw" ? node.value : "";
}

function cardOf({ source }: Document, set: QuestionSet, question: Question, index: number): Card {
  const { fields, node, options: list } = question;
  const control = controlOf(set.host, question);
  const isCall = set.kind === "call";
  const options = optionsOf(set, question);
  const isText = control === "text" || (isCall && options.length === 0);
  const refusesText = !!fields.allowFreeformInput && flagOf(fields.allowFreeformInput) === false;
  return {
    key: answerKey(set, question, index),
    header: shown((isCall ? fields.header : fields.key)?.value),
    question: shown(fields.question?.value),
    control: isText ? "text" : control === "yes-no" ? "single" : control,
    options: isText ? [] : options,
    hasOther: set.host.addsOther && !isText && !refusesText && control !== "yes-no",
    isOpenEnded:
      isCall &&
      !!fields.options &&
      (!list || (options.length < Math.max(2, list.items.length) && isOpenEnded(source, set, fields.options, list))),
    range: source.rangeOf(node),
    problems: [],
  };
}

export function optionsOf({ kind, host }: QuestionSet, question: Question, show = shown): Card["options"] {
  if (controlOf(host, question) === "yes-no") return ["Yes", "No"].map((label) => ({ label, description: "" }));
  const byLabel = new Map<string, string>();
  for (const item of question.options?.items ?? []) {
    const label = kind === "block" ? textOf(item) : labelOf(item);
    const description =
      item.kind === "object" ? show((isPlainPair(item) ? item.fields[0] : fieldNamed(item, "description"))?.value) : "";
    if (label && !byLabel.has(label.value) && (kind === "block" || !/^(?:\.\.\.|…)/.test(label.value)))
      byLabel.set(label.value, description);
  }
  return [...byLabel].map(([label, description]) => ({ label, description }));
}

/** The name an answer comes back under. A call may leave it for the model to fill in, so we make one up. */
export function answerKey({ host, kind }: QuestionSet, { fields, key }: Question, index: number): string {
  const { keyedBy } = host.reply;
  if (kind === "block") return key?.value ?? "";
  if (keyedBy === "index") return String(index);
  const written = asString(fields[keyedBy]?.value)?.value;
  if (!written) return `question_${index + 1}`;
  return index > 0 && hasPlaceholder(written) ? `${written} (${index + 1})` : written;
}

function hostFit(questions: readonly Question[]): string[] {
  return TOOLS.map(({ name, tool, questions: limit, options }) => {
    if (tool === WIDGET_TOOL) {
      return `${name}: 1 call${questions.length > limit.max ? `, though its tool declares ${limit.max} questions` : ""}`;
    }
    const isOver = questions.some(({ labels }) => labels.length > options.max);
    const calls = plural(Math.max(1, Math.ceil(questions.length / limit.max)), "call");
    return `${name}: ${calls}${isOver ? `, ${options.max} options ${options.strength === "advice" ? "advised" : "at most"}` : ""}`;
  });
}
