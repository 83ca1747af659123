import { type Host, specOf } from "../hosts/host";
import { WIDGET } from "../hosts/widget";
import type { Document } from "../model/document";
import { hasPlaceholder } from "../model/placeholders";
import { hostsOf } from "../model/question";
import { widgetQuestions } from "../model/symbols";
import { addQuestions } from "../notations/code/sections";
import { contentWords, isRewritable, leadInWords, rewrite } from "../notations/prose/edits/rewrite";
import type { ProseSet } from "../notations/prose/question";
import { stringLiteral } from "../syntax/quotes";
import type { Edit } from "../text/edit";
import { FreshNames } from "../text/names";
import { listed } from "../text/words";
import { fitTo } from "./fit";
import type { Losses } from "./losses";
import { type Portable, toPortable } from "./portable";
import { toPlainQuestions } from "./to-widget";
import { writeCalls } from "./writers";

/**
 * Turns prose into the exact call of a tool that it names, or into questions of the skill's widget block. Undefined
 * where that would lose a word of the author's: the result is then only shown.
 */
export function proseInPlace(document: Document, set: ProseSet, host: Host, losses: Losses): Edit[] | undefined {
  if (!isRewritable(document, set) || (host !== WIDGET && !hostsOf(set).includes(host))) return undefined;
  const holdsDescriptions = specOf(host.optionFields, "description") !== undefined;
  const portable = toPortable(document, set, losses).map((question) =>
    holdsDescriptions
      ? question
      : { ...question, options: question.options.map(({ label }) => ({ label, description: "" })) },
  );
  const questions = fitTo(host, portable, losses);
  if (questions.length < set.questions.length || losses.options.length > 0) return undefined;
  const edits =
    host === WIDGET
      ? asWidgetQuestions(document, set, questions, losses)
      : [
          rewrite(document, set, {
            text: writeCalls(host, questions, losses),
            pointer: "see the call below",
            holdsDescriptions,
            dropsTool: false,
          }),
        ];
  return edits && keepsEveryWord(document, set, edits) ? edits : undefined;
}

function asWidgetQuestions(
  document: Document,
  set: ProseSet,
  questions: readonly Portable[],
  losses: Losses,
): Edit[] | undefined {
  // The widget asks before any step has run, so nothing can be filled in or left out.
  const isFixed = set.questions.every(({ options }) => options && !options.isOpenEnded);
  if (!isFixed || document.role !== "skill") return undefined;
  const keys = new FreshNames(widgetQuestions(document).map(({ key }) => key?.value ?? ""));
  const plain = toPlainQuestions(questions, losses).map((question) => ({ ...question, key: keys.take(question.key) }));
  const intake = addQuestions(document, plain);
  if (intake.length === 0) return undefined;
  if (plain.some(({ question, options }) => [question, ...options].some(hasPlaceholder)))
    losses.add("The widget asks at Step 0 and shows its text as written, so replace the placeholders");

  const answers = listed(
    plain.map(({ key }) => `\`answers[${stringLiteral(key)}]\``),
    "and",
  );
  const text = `The user has answered this at Step 0: use ${answers}.`;
  const edit = rewrite(document, set, { text, pointer: "see QUESTIONS", holdsDescriptions: false, dropsTool: true });
  if (set.name.start < edit.start || edit.text.includes(set.host.tool))
    losses.add(`The step still names ${set.host.tool}: reword it, or the user is asked twice`);
  return intake.some(({ start }) => edit.start < start && start < edit.end) ? undefined : [...intake, edit];
}

function keepsEveryWord({ source }: Document, set: ProseSet, edits: readonly Edit[]): boolean {
  const written = new Set(edits.flatMap(({ text }) => contentWords(text)));
  return edits.every((edit) => contentWords(source.slice(edit), leadInWords(set)).every((word) => written.has(word)));
}
