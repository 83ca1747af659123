import type { Conversion } from "../../protocol/requests";
import type { Host } from "../hosts/host";
import { HOSTS } from "../hosts/tools";
import { OPENING_LINE, WIDGET } from "../hosts/widget";
import { check } from "../lint/check";
import { ruleById } from "../lint/rules";
import { type Document, headingsOf } from "../model/document";
import { isBlock, type QuestionSet } from "../model/question";
import { HAND_OFF, STEP_ZERO_HEADING } from "../notations/code/sections";
import { describeUnread } from "../notations/coverage";
import { isProseSet, type ProseSet } from "../notations/prose/question";
import type { Edit } from "../text/edit";
import { indexAtOrBefore, type Span, spanAt } from "../text/span";
import { fitTo } from "./fit";
import { inPlace } from "./in-place";
import { Losses } from "./losses";
import { type Portable, toPortable } from "./portable";
import { proseInPlace } from "./prose-in-place";
import { mcpRequest } from "./to-mcp";
import { writeText } from "./to-text";
import { toPlainQuestions, writeBlock } from "./to-widget";
import { writeCalls } from "./writers";

export const TARGETS: readonly { id: string; title: string }[] = [
  ...HOSTS.filter(({ isFlat }) => !isFlat).map(({ id, name, tool }) => ({
    id,
    title: name === tool ? name : `${name} (${tool})`,
  })),
  { id: "mcp", title: "MCP form elicitation" },
  { id: "text", title: "Plain text" },
];

/** `edits` put the result in place, where a call can become the skill's block, or prose that or a call. */
export type Converted = (Conversion & { edits?: Edit[] }) | { refusal: string };

/** The questions of one block or call, and where they stand in the skill. */
interface Step {
  title: string;
  questions: Portable[];
}

/** Writes some sets of a skill for another host. By default that is its block, or else all its calls. */
export function convert(document: Document, to: string, chosen?: readonly QuestionSet[]): Converted {
  const sets = chosen ?? defaultSets(document, to);
  const unread = check(document).find(({ rule, severity, span }) => {
    const isInBlock = spanAt(sets, span.start)?.strictness === "exact";
    return severity === "error" && (isInBlock ? rule === "syntax-error" : ruleById(rule)?.stopsReading);
  });
  if (unread) return { refusal: `Line ${document.source.positionAt(unread.span.start).line + 1}: ${unread.message}` };

  const host = HOSTS.find(({ id }) => id === to);
  const [only, second] = chosen ?? [];
  const rewritten = host && only && !second && isProseSet(only) && convertProse(document, only, host);
  if (rewritten) return rewritten;

  const losses = new Losses();
  const steps = stepsOf(document, sets, host, losses);
  const unreadNames = sets.length === 0 && describeUnread(document);
  if (unreadNames) return { refusal: `This file ${unreadNames}.` };
  if (steps.length === 0) return { refusal: ["There are no questions to convert.", ...losses.list()].join(" ") };
  if (
    sets
      .filter(isProseSet)
      .some(({ questions }) => questions.some(({ options }) => options?.items.some(({ notes }) => notes.length > 0)))
  )
    losses.add("What the prose tells the model about an option, such as when to offer it, is left out");
  if (sets.length < document.asked.length && sets.some(isBlock))
    losses.add("The skill's other blocks and calls are not included");
  if (sets.some((set) => set.host.addsOther) && !host?.addsOther)
    losses.add('There is no "Other" choice for the user\'s own words');
  if (sets.some((set) => set.host !== host))
    losses.add("Answers come back in another shape, so check the steps that use them");
  if (host?.onlyIn)
    losses.add(`${host.name} has this tool in ${host.onlyIn} only, so say what the model should do in other modes`);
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
  return {
    ...result(`${writeBlock(questions, plain)}\n\n${STEP_ZERO_HEADING}\n\n${HAND_OFF}`, "markdown"),
    edits: inPlace(document, sets, questions, plain, losses),
  };
}

function convertProse(document: Document, set: ProseSet, host: Host): Converted | undefined {
  const losses = new Losses();
  const edits = proseInPlace(document, set, host, losses);
  const text = `${edits?.map((edit) => edit.text).join("\n\n")}\n`;
  return edits && { text, language: "markdown", losses: losses.list(), lostOptions: [], edits };
}

/** Separate calls stay apart: a step may ask only sometimes, or after other work. Only the widget must ask all at once. */
function stepsOf(document: Document, sets: readonly QuestionSet[], host: Host | undefined, losses: Losses): Step[] {
  const headings = headingsOf(document);
  const lineOf = ({ start }: Span): number => document.source.positionAt(start).line + 1;
  const steps = sets.map((set) => {
    const heading = headings[indexAtOrBefore(headings, set.start)]?.value.replace(/^#+\s*|\s[-=#]+$/g, "").trim();
    return {
      title: `${heading ? `${heading}, line` : "Line"} ${lineOf(set)}`,
      questions: toPortable(document, set, losses),
    };
  });
  const isMerged = host === WIDGET && steps.length > 1;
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

function defaultSets({ asked }: Document, to: string): QuestionSet[] {
  const blocks = asked.filter(isBlock);
  const calls = asked.filter((set) => !isBlock(set));
  const [preferred, other] = to === WIDGET.id ? [calls, blocks] : [blocks, calls];
  return preferred.length > 0 ? preferred : other;
}
