import { WIDGET_SKILL } from "../hosts/widget";
import { Markdown } from "../markdown/document";
import { boundsIfUnclosed, type Frontmatter, frontmatterField, readFrontmatter } from "../markdown/frontmatter";
import { asString, type Text } from "../syntax/tree";
import { checkSize, TooLarge } from "../text/limits";
import { Source } from "../text/source";
import { byStart, indexAtOrBefore, type Span, spanAt, touches } from "../text/span";
import { type Block, looksLikeBlock, readDeclarations, SELF_TEST_NAME } from "./blocks";
import { readCalls } from "./calls";
import { type Role, roleOf, type SkillFile } from "./file";
import type { Question, QuestionSet } from "./question";
import { type Reference, readReferences } from "./references";
import { Reuse } from "./reuse";
import { readSuppressions, type Suppression } from "./suppressions";

/** All that rules and features know about one version of one file. They never change it. */
export interface Skill {
  file: SkillFile;
  role: Role;
  source: Source;
  markdown: Markdown;
  /** Set if a limit was met. The skill is then empty. */
  tooLarge?: TooLarge;
  /** Only a SKILL.md has it read. */
  frontmatter: Frontmatter | undefined;
  name: string | undefined;
  blocks: Block[];
  /** Lists named `QUESTIONS` that do not show, or not yet, that they are for the widget. */
  lookAlikes: Block[];
  /** Blocks and calls, in order. */
  sets: QuestionSet[];
  /** The sets that a user is asked. */
  asked: QuestionSet[];
  loadsWidget: boolean;
  /** Whether the flow rules apply. */
  hasFlow: boolean;
  references: Reference[];
  suppressions: Suppression[];
}

const WIDGET_NAME = /elicitation(?:-|\s+)widget/gi;
const STEP_ZERO = /^[#\s*_`]*step\s+0(?![\p{L}\p{N}]|\.\d)/iu;

/** Pass the `previous` version of an edited file to save work. It is taken apart, and must not be used again. */
export function readSkill(file: SkillFile, previous?: Skill): Skill {
  try {
    checkSize(file.text, file.bytes);
    return read(file, file.encoding === "unknown" ? undefined : file.text, previous);
  } catch (error) {
    if (!(error instanceof TooLarge)) throw error;
    return { ...read(file, undefined), source: new Source(file.text), tooLarge: error };
  }
}

function read(file: SkillFile, text: string | undefined, previous?: Skill): Skill {
  const role = roleOf(file);
  const { markdown, frontmatter } = readOutline(text ?? "", role === "skill" && text !== undefined, previous?.markdown);
  const { source } = markdown;
  const name = frontmatter && asString(frontmatterField(frontmatter, "name")?.value)?.value;
  const isWidget = name === WIDGET_SKILL;

  const blocks: Block[] = [];
  const lookAlikes: Block[] = [];
  const reuse = previous && new Reuse(previous.blocks, previous.source.text, source.text);
  const declarations = role === "side" ? [] : readDeclarations(markdown, reuse);
  const loadsWidget = role !== "side" && !markdown.matches(WIDGET_NAME, declarations).next().done;
  for (const block of declarations) {
    (loadsWidget || looksLikeBlock(markdown, block) ? blocks : lookAlikes).push(block);
  }
  const sets = [...blocks, ...readCalls(markdown, blocks)].sort(byStart);
  const asked = isWidget ? blocks.filter((block) => block.name.value === SELF_TEST_NAME) : sets;
  const hasFlow = role === "skill" && !isWidget && (blocks.length > 0 || loadsWidget);
  const references = !isWidget && blocks.length > 0 ? readReferences(markdown, blocks) : [];
  const suppressions = readSuppressions(markdown, sets);
  return {
    file,
    role,
    source,
    markdown,
    frontmatter,
    name,
    blocks,
    lookAlikes,
    sets,
    asked,
    loadsWidget,
    hasFlow,
    references,
    suppressions,
  };
}

function readOutline(
  text: string,
  hasFrontmatter: boolean,
  previous: Markdown | undefined,
): Pick<Skill, "markdown" | "frontmatter"> {
  const markdown = new Markdown(text, previous);
  const frontmatter = hasFrontmatter ? readFrontmatter(markdown.source, markdown.frontmatter) : undefined;
  const bounds = frontmatter && boundsIfUnclosed(markdown.source, frontmatter);
  if (!bounds) return { markdown, frontmatter };
  return { markdown: new Markdown(text, undefined, bounds), frontmatter: readFrontmatter(markdown.source, bounds) };
}

export function countQuestions(sets: readonly QuestionSet[]): number {
  return sets.reduce((count, set) => count + set.questions.length, 0);
}

export function setAt(skill: Skill, offset: number): QuestionSet | undefined {
  return touching(skill.sets, offset);
}

export function questionAt(set: QuestionSet, offset: number): Question | undefined {
  return set.questions.find(({ node }) => touches(node, offset));
}

function touching<T extends Span>(sorted: readonly T[], offset: number): T | undefined {
  const span = sorted[indexAtOrBefore(sorted, offset)];
  return span && touches(span, offset) ? span : undefined;
}

/** A `#` comment inside a bare block is a heading to Markdown, but not to us. */
export function headingsOf({ markdown, source, sets }: Skill): Text[] {
  return markdown.leaves
    .filter((leaf) => leaf.kind === "heading" && !spanAt(sets, leaf.start))
    .map(({ start, end }) => ({ start, end, value: source.text.slice(start, end) }));
}

export function stepZeroHeadings(skill: Skill): Text[] {
  return headingsOf(skill).filter((heading) => STEP_ZERO.test(heading.value));
}
