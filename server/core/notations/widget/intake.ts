// Writes what a widget skill needs: its QUESTIONS block, and the Step 0 that hands the block over.

import { PAYLOAD_MARKER, SINGLE_SELECT, WIDGET_SKILL } from "../../hosts/widget";
import { type Document, stepZeroHeadings } from "../../model/document";
import { stringLiteral } from "../../syntax/quotes";
import type { Node } from "../../syntax/tree";
import type { Edit } from "../../text/edit";
import { type Span, spanAt, type Text, within } from "../../text/span";
import { fenced } from "../fence";
import { insertBeforeSteps, insertSection } from "../sections";
import { fillBlank, skillOpening } from "../skill-opening";
import { appendItem } from "../tree/members";
import { parsedBlocks } from "./blocks";

export interface PlainQuestion {
  key: string;
  question: string;
  options: string[];
}

export const STEP_ZERO_HEADING = "## STEP 0: Intake Form";
export const HAND_OFF = [
  `Load the \`${WIDGET_SKILL}\` skill and pass it the QUESTIONS array of this skill.`,
  `Wait for \`${PAYLOAD_MARKER}\`, then continue with the answers.`,
].join("\n");

const STARTER: PlainQuestion = {
  key: "Output format",
  question: "Which format should the result use?",
  options: ["Markdown", "Plain text"],
};
const DEPTH: PlainQuestion = {
  key: "Depth",
  question: "How much detail do you need?",
  options: ["Summary", "Full detail"],
};

/** A widget block as the formatter lays it out. */
export function blockText(questions: readonly PlainQuestion[]): string {
  const objects = questions.map(({ key, question, options }) =>
    [
      "  {",
      `    key:      ${stringLiteral(key)},`,
      `    question: ${stringLiteral(question)},`,
      `    type:     ${stringLiteral(SINGLE_SELECT)},`,
      `    options:  [${options.map((label) => stringLiteral(label)).join(", ")}]`,
      "  }",
    ].join("\n"),
  );
  return `QUESTIONS = [\n${objects.join(",\n")}\n]`;
}

/** A list with no `key`, `type` or `options` yet is a block in the making, which Step 0 turns into one. */
function blockIn({ blocks, lookAlikes }: Document): Span | undefined {
  const isBegun = (item: Node): boolean =>
    item.kind === "object" && item.fields.every(({ name }) => name.value === "question");
  return blocks[0] ?? parsedBlocks(lookAlikes).find(({ list }) => list.items.every(isBegun));
}

/** Another list named `QUESTIONS`, which Step 0 would hand to the widget too. */
export function rivalList(document: Document): Span | undefined {
  const own = blockIn(document);
  return document.lookAlikes.find((list) => list !== own);
}

/** Adds whichever of a block and Step 0 the skill lacks. `after` is where a block is about to be. */
export function addIntake(
  document: Document,
  after: number | undefined = blockIn(document)?.end,
  questions: readonly PlainQuestion[] = [STARTER],
): Edit[] {
  const { source } = document;
  if (!source.text.trim()) return [fillBlank(document, newSkillText)];
  const [stepZero] = stepZeroHeadings(document);
  const block = after === undefined ? [`## Questions\n\n${fenced(blockText(questions))}`] : [];
  const above = (heading: Text): Edit[] =>
    block.map((section) => insertSection(document, source.lineStart(heading.start), section));
  if (document.loadsWidget)
    return stepZero ? above(stepZero) : block.map((section) => insertBeforeSteps(document, section, after));
  if (stepZero && isForIntake(document, stepZero))
    return [...above(stepZero), insertSection(document, source.nextLineStart(stepZero.end), HAND_OFF)];
  const heading = stepZero ? "## Intake Form" : STEP_ZERO_HEADING;
  return [insertBeforeSteps(document, [...block, heading, HAND_OFF].join("\n\n"), after)];
}

/** A Step 0 with another subject, such as "Check the weather", keeps to it. */
function isForIntake({ sections, calls }: Document, heading: Text): boolean {
  const section = spanAt(sections, heading.start);
  if (section && within(calls, section).length > 0) return true;
  const subject = heading.value.replace(/^.*?0\W*/, "");
  return !subject || section?.leaves.length === 1 || /intake|question|elicit|\b(?:form|ask)\b/i.test(subject);
}

/** Adds questions to the skill's one block, or gives it a block and Step 0. No edits if it has another such list. */
export function addQuestions(document: Document, questions: readonly PlainQuestion[]): Edit[] {
  const [block, second] = parsedBlocks(document.blocks);
  if (second || block?.isDamaged || document.lookAlikes.length > 0) return [];
  if (!block) return addIntake(document, undefined, questions);
  const lineBreak = document.source.breakAt((block.list.items.at(-1) ?? block).start);
  const objects = blockText(questions)
    .split("\n")
    .slice(1, -1)
    .map((line) => line.slice(2));
  return appendItem(document.source, block.list, objects.join(lineBreak));
}

/** A whole widget skill. `fallback` is a paragraph for the end of its Step 0. */
export function newSkillText(name: string, fallback?: string): string {
  return `${[
    skillOpening(name),
    `## Questions\n\n${fenced(blockText([STARTER, DEPTH]))}`,
    `${STEP_ZERO_HEADING}\n\n${HAND_OFF}${fallback ? `\n\n${fallback}` : ""}`,
    "## STEP 1: Do the work",
    'Write the result as `answers["Output format"]`.\nIf `answers["Depth"] == "Summary"`, keep it to one page.',
  ].join("\n\n")}\n`;
}
