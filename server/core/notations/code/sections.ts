import { PAYLOAD_MARKER, SINGLE_SELECT, WIDGET_SKILL } from "../../hosts/widget";
import { type Document, headingsOf, stepZeroHeadings } from "../../model/document";
import { nameAsYaml, toValidName } from "../../model/name";
import { isBlock } from "../../model/question";
import { stringLiteral } from "../../syntax/quotes";
import type { Node } from "../../syntax/tree";
import { type Edit, insert, replace } from "../../text/edit";
import { type Span, spanAt, type Text } from "../../text/span";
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

export function fenced(code: string, language = ""): string {
  return `\`\`\`${language}\n${code}\n\`\`\``;
}

/** Inserts Markdown at the start of a line or at the end of the file, with a blank line on each side. */
export function insertSection({ source }: Document, offset: number, section: string): Edit {
  const before = source.text.slice(Math.max(0, offset - 4), offset).replaceAll("\r", "");
  const lead = before === "" || before.endsWith("\n\n") ? "" : before.endsWith("\n") ? "\n" : "\n\n";
  const isBlankAfter = offset === source.text.length || source.lineEnd(offset) === offset;
  return insert(offset, `${lead}${section}\n${isBlankAfter ? "" : "\n"}`.replaceAll("\n", source.eolAt(offset)));
}

/** The start of the first section after `offset`, which is where an intake's own sections go. */
function nextSection(document: Document, offset: number): number {
  const { source, markdown } = document;
  const heading = headingsOf(document).find(
    ({ start, value }) => start >= offset && (offset > 0 || !/^#\s/.test(value)),
  );
  if (heading) return source.lineStart(heading.start);
  const openFence = spanAt(markdown.fences, source.text.trimEnd().length - 1);
  const isUnclosed = openFence && openFence.content.end === openFence.end && openFence.start >= offset;
  return isUnclosed ? source.lineStart(openFence.start) : source.text.length;
}

/** Adds a paragraph at the end of the section that holds `offset`, above any rule that closes it. */
export function appendToSection(document: Document, offset: number, paragraph: string): Edit {
  const end = nextSection(document, offset);
  const rule = /(?<=\n[ \t\r]*\n)(?:-{3,}|\*{3,})\s*$/.exec(document.source.text.slice(offset, end));
  return insertSection(document, rule ? offset + rule.index : end, paragraph);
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

function nameFor({ file }: Document): string {
  return toValidName(file.folder?.name ?? "") || "my-skill";
}

function frontmatterFor(name: string): string {
  return `---\nname: ${nameAsYaml(name)}\ndescription: Say what this skill does and when an agent should use it.\n---`;
}

export function addFrontmatter(document: Document): Edit {
  const { start } = document.markdown.frontmatter.opening;
  return insert(start, `${frontmatterFor(nameFor(document))}\n\n`.replaceAll("\n", document.source.eolAt(start)));
}

/** Makes a whole skill of a blank file, named for its folder. */
export function fillBlank(document: Document, skillNamed: (name: string) => string): Edit {
  const { source } = document;
  const text = skillNamed(nameFor(document)).replaceAll("\n", source.eolAt(0));
  return replace({ start: 0, end: source.text.length }, text);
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
  if (stepZero && (document.loadsWidget || isForIntake(document, stepZero))) {
    const above = block.map((section) => insertSection(document, source.lineStart(stepZero.start), section));
    return document.loadsWidget
      ? above
      : [...above, insertSection(document, source.nextLineStart(stepZero.end), HAND_OFF)];
  }
  const heading = stepZero ? "## Intake Form" : STEP_ZERO_HEADING;
  const sections = document.loadsWidget ? block : [...block, `${heading}\n\n${HAND_OFF}`];
  return sections.length > 0 ? [insertBeforeSteps(document, sections.join("\n\n"), after)] : [];
}

/** A Step 0 with another subject, such as "Check the weather", keeps to it. */
function isForIntake({ sections }: Document, heading: Text): boolean {
  const subject = heading.value.replace(/^.*?0\W*/, "");
  return (
    !subject ||
    spanAt(sections, heading.start)?.leaves.length === 1 ||
    /intake|question|elicit|\b(?:form|ask)\b/i.test(subject)
  );
}

/** Puts sections where a skill asks: above its first numbered step, or else above the first section past `after`. */
export function insertBeforeSteps(document: Document, sections: string, after = 0): Edit {
  const firstStep = headingsOf(document).find(({ value }) => /^[#\s*_]*step\s+\d/i.test(value));
  // Numbered steps may start only far down, after a question that is to move into the block.
  const isTooLate = document.sets.some((set) => !isBlock(set) && set.start < (firstStep?.start ?? 0));
  const offset = firstStep && !isTooLate ? document.source.lineStart(firstStep.start) : nextSection(document, after);
  return insertSection(document, offset, sections);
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

/** The frontmatter and title of a new skill. */
export function skillOpening(name: string): string {
  return `${frontmatterFor(name)}\n\n# ${name.charAt(0).toUpperCase()}${name.slice(1).replaceAll("-", " ")}`;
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
