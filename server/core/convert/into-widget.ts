// Moves questions into the widget's block. The widget asks once, before any step, and shows its text as written, so most
// questions in the middle of a skill cannot go there.

import { WIDGET } from "../hosts/widget";
import type { Surroundings } from "../lint/rule";
import { targetsOf } from "../lint/targets";
import { trailOf } from "../markdown/sections";
import type { Document } from "../model/document";
import { hasPlaceholder } from "../model/placeholders";
import { controlOf, type QuestionSet } from "../model/question";
import { widgetQuestions } from "../model/symbols";
import { notationOf } from "../notations";
import { leadInOf, toolNamesFor } from "../notations/lead-in";
import { onlyNamesTool } from "../notations/prose/edits/wording";
import { readEdited } from "../notations/reread";
import { addQuestions } from "../notations/widget/intake";
import { stringLiteral } from "../syntax/quotes";
import { type Attempt, editBetween, isRefusal, type Refusal } from "../text/edit";
import { FreshNames } from "../text/names";
import { type Span, spanAt, within } from "../text/span";
import { listed } from "../text/words";
import { fitted, type Job, referenceEdits } from "./into-calls";
import type { Losses } from "./losses";
import type { TabStops } from "./stand-ins";
import { toPlainQuestions } from "./to-widget";

const WAITS_FOR_SOMETHING = /\b(?:if|when|unless|otherwise|after|once|for each|present|show|display)\b|如果|場合/i;
const ASKS_FOR_CONSENT =
  /\b(?:proceed|continue|approve|confirm|ready|correct|retry|overwrite|looks? (?:good|right)|next|these|above)\b/i;
const LATER_STEP = /^\W*(?:(?:step|phase)\s+)?(?:[2-9]|\d\d)/i;
/** In a later step, these words point at something that the skill has made or found by then. */
const POINTS_BACK =
  /\b(?:this|that|those|it|them|now|else|more|again|based on|found|detected|results?|findings|draft|changes|recommended)\b/i;

/** What is only likely to be a question stays where it is. */
function callsToMove({ calls }: Document): QuestionSet[] {
  return calls.filter(({ confidence }) => confidence !== "likely");
}

/** Why a set cannot be asked before the skill has done anything. */
function whyNotUpFront(document: Document, set: QuestionSet): string | undefined {
  const { source, sections } = document;
  const texts = set.questions.flatMap(({ text, labels }) => [text, ...labels]).map((each) => each?.value ?? "");
  if (set.questions.some((question) => controlOf(set.host, question) !== "single")) return "is not a single choice";
  if (texts.some(hasPlaceholder)) return "has a placeholder, which nothing would fill in";
  const [first] = set.questions;
  const titles = trailOf(spanAt(sections, set.start)).map(({ title }) => title?.value ?? "");
  const leadIn = { ...leadInOf(document, set), end: (first?.text ?? first?.options ?? set).start };
  const words = source.slice(leadIn);
  // A later step that opens with a question, which stands by itself, could as well have come first.
  const standsAlone =
    first?.text &&
    within(document.markdown.leaves, leadIn).every(
      (leaf) => leaf.kind === "heading" || leaf.end > set.start || onlyNamesTool(source.slice(leaf)),
    ) &&
    !titles.some((title) => WAITS_FOR_SOMETHING.test(title)) &&
    ![words, ...texts].some((text) => POINTS_BACK.test(text));
  const isLater = (titles.some((title) => LATER_STEP.test(title)) && !standsAlone) || WAITS_FOR_SOMETHING.test(words);
  return isLater || texts.some((text) => ASKS_FOR_CONSENT.test(text)) ? "depends on what comes before it" : undefined;
}

/** A skill that asked both with the widget and with another host's tool would work on neither host. */
function whyNotWidgetSkill(document: Document, set: QuestionSet, surroundings: Surroundings): Refusal | undefined {
  const { source, role, unread } = document;
  if (role !== "skill") return { refusal: "Only a SKILL.md can hold the widget's block." };
  const { hosts } = targetsOf(document, surroundings);
  if (hosts.length > 0 && !hosts.some(({ tools }) => tools.includes(WIDGET.id)))
    return {
      refusal: `The widget cannot ask in ${listed(
        hosts.map(({ name }) => name),
        "or",
      )}, which this skill is for.`,
    };
  for (const each of [set, ...callsToMove(document)]) {
    const reason = whyNotUpFront(document, each);
    const which = each === set ? "this one" : `the one on line ${source.lineNumberAt(each.start)}`;
    if (reason) return { refusal: `The widget asks all of a skill's questions at its start, and ${which} ${reason}.` };
  }
  const [other] = unread;
  return (
    other && {
      refusal: `Line ${source.lineNumberAt(other.start)} also asks with ${other.value}, which is not available where the widget runs.`,
    }
  );
}

export function asWidgetQuestions(job: Job, surroundings: Surroundings): Attempt {
  const { document, set, losses, stops } = job;
  const { source } = document;
  const result = whyNotWidgetSkill(document, set, surroundings) ?? fitted(job, WIDGET);
  if (isRefusal(result)) return result;
  const { questions, notes } = result;
  const keys = new FreshNames(widgetQuestions(document).map(({ key }) => key?.value ?? ""));
  const plain = toPlainQuestions(questions, losses).map((question, index) => {
    const key = keys.take(question.key);
    return { ...question, key: questions[index]?.header ? stops.next(key) : key };
  });
  const [intake, ...rest] = addQuestions(document, plain);
  if (!intake) return { refusal: "The skill has another list named QUESTIONS, or its block has an error." };

  const answers = listed(
    plain.map(({ key }) => `\`answers[${stringLiteral(key)}]\``),
    "and",
  );
  // With no heading above the question, the intake takes its place.
  const isHere = document.blocks.length === 0 && intake.start > set.start && rest.length === 0;
  const markdown = [
    ...(isHere ? [intake.text.replace(/\r\n?/g, "\n").trim()] : []),
    `The user has answered this in the intake form: use ${answers}.`,
    ...notes,
  ].join("\n\n");
  const carriedElsewhere = [
    intake.text,
    ...rest.map(({ text }) => text),
    ...questions.flatMap(({ options }) => options.map(({ label }) => label)),
  ].join(" ");
  const replaced = notationOf(set).replaceSet(document, set, { markdown, carriedElsewhere, dropsTool: true });
  if (isRefusal(replaced)) return replaced;
  const edits = [...(isHere ? [] : [intake, ...rest]), ...replaced, ...referenceEdits(document, questions, plain)];
  const isKept = (name: Span): boolean => {
    const line = source.slice({ start: source.lineStart(name.start), end: name.end });
    const edit = spanAt(replaced, name.start);
    // A lead-in that has moved below the replacement is the next question's.
    return !edit || edit.text.slice(0, edit.text.indexOf(answers)).includes(line);
  };
  const name = toolNamesFor(document, set).find(isKept);
  return name
    ? { refusal: `Line ${source.lineNumberAt(name.start)} would still say to ask with ${name.value}. Reword it first.` }
    : edits;
}

/** One set after another, since each adds to the block that the last one left. */
export function allAsWidgetQuestions(
  original: Document,
  losses: Losses,
  stops: TabStops,
  surroundings: Surroundings,
): Attempt {
  let document = original;
  for (let count = callsToMove(original).length; count > 0; count--) {
    const [set] = callsToMove(document);
    const edits = set ? asWidgetQuestions({ document, set, losses, stops }, surroundings) : [];
    if (isRefusal(edits)) return edits;
    document = readEdited(document, edits);
  }
  return document === original ? [] : [editBetween(original.file.text, document.file.text)];
}
