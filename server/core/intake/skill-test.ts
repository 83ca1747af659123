import type { Card, Form, Selections } from "../../protocol/form";
import type { TestFailure, TestResult } from "../../protocol/requests";
import { plural } from "../../protocol/wording";
import type { Surroundings } from "../lint/rule";
import { countQuestions, type Document } from "../model/document";
import { describeUnread } from "../notations/coverage";
import { judgeAnswers } from "./engine";
import { faultsBeforeAsking, ignoredFaults, warningsInProse } from "./faults";
import { formsOf } from "./form";

/** Up to this many submissions answer every question. Later ones answer only those with options still to try. */
const WHOLE_SUBMISSIONS = 8;

/** Fills in every form of a skill, with no clicks. The project's rule levels cannot make a broken intake pass. */
export function testSkill(document: Document, surroundings: Surroundings = {}): TestResult {
  const questions = countQuestions(document.asked);
  const faults = faultsBeforeAsking(document, surroundings);
  if (faults.length > 0) return { status: "failed", questions, submissions: 0, failures: faults };
  if (questions === 0) {
    const reason =
      ignoredFaults(document, surroundings) ??
      (document.asked.length > 0
        ? "its list of questions is empty"
        : `it ${describeUnread(document) ?? "has no questions"}`);
    return { status: "skipped", reason, questions, submissions: 0, failures: [] };
  }
  const forms = formsOf(document);
  const { submissions, failures } = submitAll(forms);
  const openEnded = forms.flatMap(({ cards }) => cards).filter((card) => card.isOpenEnded).length;
  const overLimit = warningsInProse(document, surroundings);
  const unread = document.asked.filter(({ isDamaged }) => isDamaged).length;
  const caveats = [
    unread > 0 && `${plural(unread, "call")} that could be read only in part`,
    openEnded > 0 && `${plural(openEnded, "question")} with options that are known only at run time`,
    overLimit > 0 &&
      `${plural(overLimit, "limit")} of a host broken in Markdown, where the model has to adapt the questions`,
    failures.length === 0 && ignoredFaults(document, surroundings),
  ];
  const reason = caveats.filter(Boolean).join("; ") || undefined;
  return { status: failures.length > 0 ? "failed" : "passed", reason, questions, submissions, failures };
}

function submitAll(forms: readonly Form[]): Pick<TestResult, "submissions" | "failures"> {
  let submissions = 0;
  const distinct = new Map<string, TestFailure>();
  for (const { form, selections } of forms.flatMap(coveringSubmissions)) {
    submissions++;
    for (const failure of judgeAnswers(form, selections).failures) {
      const identity = `${failure.range.start.line}:${failure.range.start.character} ${failure.message}`;
      if (!distinct.has(identity)) distinct.set(identity, failure);
    }
  }
  return { submissions, failures: [...distinct.values()] };
}

/** Submission N picks the Nth option everywhere, so the longest list decides how many it takes to choose them all. */
export function coveringSubmissions(form: Form): { form: Form; selections: Selections }[] {
  const submissions = [];
  for (let round = 0, { cards } = form; ; round++) {
    const untried = cards.filter((card) => round < roundsFor(card));
    if (untried.length === 0) return submissions;
    if (round >= WHOLE_SUBMISSIONS) cards = untried;
    submissions.push({ form: { ...form, cards }, selections: cards.map((card) => selectionFor(card, round)) });
  }
}

/** A ranking takes all of its options each time. */
function roundsFor({ control, options }: Card): number {
  return Math.max(1, control === "ranking" ? Math.min(options.length, WHOLE_SUBMISSIONS) : options.length);
}

function selectionFor({ control, options }: Card, round: number): string[] {
  if (control === "text") return ["A typed answer"];
  const first = round % options.length;
  const order =
    control === "ranking" ? [...options.slice(first), ...options.slice(0, first)] : options.slice(first, first + 1);
  return order.map(({ label }) => label);
}
