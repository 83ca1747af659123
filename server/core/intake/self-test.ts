import type { Form, Observation, Report } from "../../protocol/form";
import { SKILL_FILE, type TestFailure, type TestPlan } from "../../protocol/requests";
import { plural } from "../../protocol/wording";
import type { Surroundings } from "../lint/rule";
import type { Document } from "../model/document";
import { describeUnread } from "../notations/coverage";
import { readDocument } from "../notations/read-document";
import { blockText, type PlainQuestion } from "../notations/widget/intake";
import { touches } from "../text/span";
import { quoted } from "../text/words";
import { judge } from "./engine";
import { faultsBeforeAsking, ignoredFaults } from "./faults";
import { formsOf } from "./form";

const INSTRUCTIONS =
  "Answer them any way you like, then submit once. This tests the questions in the editor, not in a live Claude chat.";

const BUILT_IN: PlainQuestion[] = [
  {
    key: "Project type",
    question: "What are you making?",
    options: ["Website", "Phone app", "Command-line tool", "Library"],
  },
  {
    key: "Build stage",
    question: "How far along is the work?",
    options: ["Only an idea", "Sketched out", "Being built", "Almost shipped"],
  },
  {
    key: "Stack preference",
    question: "Which language would you rather build it in?",
    options: ["TypeScript", "Python", "Rust", "Undecided"],
  },
  {
    key: "PRD depth",
    question: "How thorough should the requirements document be?",
    options: ["One page", "The essentials", "Every section"],
  },
  {
    key: "Ownership",
    question: "Whose project is it?",
    options: ["Mine", "My employer's", "A client's", "A community's"],
  },
];

/** The built-in questions go through the same parser and model as an author's. */
export function planSelfTest(): TestPlan {
  const [form] = formsOf(readDocument({ uri: "untitled:self-test", name: SKILL_FILE, text: blockText(BUILT_IN) }));
  if (!form) return { report: failed("Self-test", ["The built-in questions could not be read."]) };
  return {
    form,
    announcement: `Running the self-test with ${plural(BUILT_IN.length, "built-in question")}. ${INSTRUCTIONS}`,
  };
}

/** The same flow on a skill's own questions: the set at `offset`, or else the first. */
export function planSkillTest(document: Document, offset: number, surroundings: Surroundings = {}): TestPlan {
  const faults = faultsBeforeAsking(document, surroundings);
  if (faults.length > 0)
    return { report: { ...failed("Skill test", faults.map(withPlace)), faults: faults.map(faultOf) } };
  const forms = formsOf(document);
  const form = forms[document.asked.findIndex((set) => touches(set, offset))] ?? forms[0];
  if (!form?.cards.length) {
    const reason = `This file ${describeUnread(document) ?? "has no questions to ask"}.`;
    return { report: { outcome: "skipped", headline: "Skill test skipped.", lines: [reason] } };
  }
  const which = forms.length > 1 ? ` at line ${form.range.start.line + 1}` : "";
  const ignored = ignoredFaults(document, surroundings);
  const caveat = ignored ? ` It can pass ${ignored}.` : "";
  return {
    form,
    announcement: `Testing the ${plural(form.cards.length, "question")}${which}. ${INSTRUCTIONS}${caveat}`,
  };
}

function faultOf({ question, message, range }: TestFailure): NonNullable<Report["faults"]>[number] {
  return { question, text: message, range };
}

function withPlace({ question, message, range }: TestFailure): string {
  return `Line ${range.start.line + 1}${question ? `, ${quoted(question)}` : ""}: ${message}`;
}

function failed(title: string, lines: string[]): Report {
  return { outcome: "failed", headline: `${title} FAILED.`, lines };
}

/** Every figure in the report is one that was observed. */
export function reportOn(form: Form, observation: Observation, isSelfTest: boolean): Report {
  const title = isSelfTest ? "Self-test" : "Skill test";
  const { answered, payload, failures } = judge(form, observation);
  const { presentations, selections } = observation;
  const figures = [
    `Questions presented: ${presentations[0]?.length ?? 0}`,
    `Questions answered: ${answered.length}`,
    `Delivery method: ${presentations.length === 1 ? "Single batched presentation" : plural(presentations.length, "presentation")}`,
  ];
  const received = selections ? { payload } : {};
  if (failures.length === 0) return { outcome: "passed", headline: `${title} PASSED.`, lines: figures, ...received };
  const faults = failures.map((failure) => ({ text: describeFailure(failure), range: failure.range }));
  const report = { ...failed(title, [...faults.map(({ text }) => text), ...figures]), ...received };
  // The built-in questions have no file to link to.
  return isSelfTest ? report : { ...report, faults };
}

function describeFailure({ message, expected, actual }: TestFailure): string {
  return expected === undefined ? message : `${message} Expected ${expected}, got ${actual}.`;
}
