// Hosts ask the same questions in different shapes. A conversion reads them into one portable form, fits that to
// another host's limits, and says what was lost on the way.

import type { Conversion } from "../../protocol/requests";
import type { Host } from "../hosts/host";
import { HOSTS } from "../hosts/tools";
import { OPENING_LINE, WIDGET } from "../hosts/widget";
import { check } from "../lint/check";
import { ruleById } from "../lint/rules";
import type { Document } from "../model/document";
import { isBlock, type QuestionSet } from "../model/question";
import { describeUnread } from "../notations/coverage";
import { HAND_OFF, STEP_ZERO_HEADING } from "../notations/widget/intake";
import type { Refusal } from "../text/edit";
import { spanAt } from "../text/span";
import { fitTo } from "./fit";
import { Losses } from "./losses";
import { type Portable, toPortable } from "./portable";
import { mcpRequest } from "./to-mcp";
import { writeText } from "./to-text";
import { toPlainQuestions, writeBlock } from "./to-widget";
import { writeCalls } from "./writers";

/** Whether we know enough of a tool's calls to write one. */
export function isWritten({ isFlat, isUnknown }: Host): boolean {
  return !isFlat && !isUnknown;
}

export const TARGETS: readonly { id: string; title: string }[] = [
  ...HOSTS.filter(isWritten).map(({ id, name, tool }) => ({
    id,
    title: name === tool ? name : `${name} (${tool})`,
  })),
  { id: "mcp", title: "MCP form elicitation" },
  { id: "text", title: "Plain text" },
];

export type Converted = Conversion | Refusal;

/** The questions of one block or call, and where they stand in the skill. */
interface Step {
  title: string;
  questions: Portable[];
}

/** Writes some sets of a skill for another host. By default that is its block, or else all its calls. */
export function convert(document: Document, to: string, chosen?: readonly QuestionSet[]): Converted {
  const sets = chosen ?? defaultSets(document, to);
  const unread = whyUnread(document, sets);
  if (unread) return unread;

  const host = HOSTS.find(({ id }) => id === to);
  const losses = new Losses();
  const steps = stepsOf(document, sets, host, losses);
  const unreadNames = sets.length === 0 && describeUnread(document);
  if (unreadNames) return { refusal: `This file ${unreadNames}.` };
  if (steps.length === 0) return { refusal: ["There are no questions to convert.", ...losses.list()].join(" ") };
  if (steps.some(({ questions }) => questions.some(({ options }) => options.some(({ notes }) => notes?.length))))
    losses.add("What the prose tells the model about an option, such as when to offer it, is left out");
  if (sets.length < document.asked.length && sets.some(isBlock))
    losses.add("The skill's other blocks and calls are not included");
  losses.addChangeOfHost(sets, host);
  const result = (text: string, language: Conversion["language"]): Conversion => ({
    text: `${text}\n`,
    language,
    losses: losses.list(),
    lostOptions: losses.options,
  });

  if (to === "mcp") {
    const requests = steps.map(({ questions }) => mcpRequest(questions, OPENING_LINE, losses));
    if (requests.length > 1) losses.add("Each call is a request of its own, so the result is a list of them");
    return result(JSON.stringify(requests.length > 1 ? requests : requests[0], null, 2), "json");
  }
  if (!host) return result(`${OPENING_LINE}\n\n${stepByStep(steps, "", writeText)}`, "plaintext");
  if (host !== WIDGET)
    return result(
      stepByStep(steps, "## ", (questions) => writeCalls(host, questions, losses)),
      "markdown",
    );

  const questions = steps.flatMap((step) => step.questions);
  const plain = toPlainQuestions(questions, losses);
  return result(`${writeBlock(questions, plain)}\n\n${STEP_ZERO_HEADING}\n\n${HAND_OFF}`, "markdown");
}

/** The error that keeps these sets from being read whole, if there is one. */
export function whyUnread(document: Document, sets: readonly QuestionSet[]): Refusal | undefined {
  if (sets.length > 0 && sets.every(({ strictness }) => strictness !== "exact")) return undefined;
  const unread = check(document).find(({ rule, severity, span }) => {
    const isInBlock = spanAt(sets, span.start)?.strictness === "exact";
    return severity === "error" && (isInBlock ? rule === "syntax-error" : ruleById(rule)?.stopsReading);
  });
  return unread && { refusal: `Line ${document.source.lineNumberAt(unread.span.start)}: ${unread.message}` };
}

/** Separate calls stay apart: a step may ask only sometimes, or after other work. Only the widget must ask all at once. */
function stepsOf(document: Document, sets: readonly QuestionSet[], host: Host | undefined, losses: Losses): Step[] {
  const steps = sets.map((set) => {
    const heading = spanAt(document.sections, set.start)?.title?.value;
    return {
      title: `${heading ? `${heading}, line` : "Line"} ${document.source.lineNumberAt(set.start)}`,
      questions: toPortable(document, set, losses),
    };
  });
  const isMerged = host?.asksOnce && steps.length > 1;
  if (isMerged)
    losses.add(
      `The widget asks once, so these ${steps.length} separate calls are asked together, also those that a step made only sometimes. In the editor, Convert takes the one call at the cursor`,
    );
  return (isMerged ? [{ title: "", questions: steps.flatMap(({ questions }) => questions) }] : steps)
    .map((step) => (host ? { ...step, questions: fitTo(host, step.questions, losses) } : step))
    .filter(({ questions }) => questions.length > 0);
}

function stepByStep(steps: readonly Step[], titleMark: string, write: (questions: Portable[]) => string): string {
  return steps
    .map(({ title, questions }) => (steps.length > 1 ? `${titleMark}${title}\n\n` : "") + write(questions))
    .join("\n\n");
}

function defaultSets({ asked, calls }: Document, to: string): readonly QuestionSet[] {
  const blocks = asked.filter(isBlock);
  const [preferred, other] = to === WIDGET.id ? [calls, blocks] : [blocks, calls];
  return preferred.length > 0 ? preferred : other;
}
