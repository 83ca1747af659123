import { TOOL_NAMES } from "../hosts/tools";
import { WIDGET_SKILL } from "../hosts/widget";
import { boundsIfUnclosed, type Frontmatter, frontmatterField, readFrontmatter } from "../markdown/frontmatter";
import { Markdown } from "../markdown/markdown";
import { refusesNext } from "../markdown/negation";
import type { Document } from "../model/document";
import { roleOf, type SourceFile, whyUnreadable } from "../model/file";
import { readSuppressions } from "../model/suppressions";
import { asString } from "../syntax/tree";
import { checkSize, TooLarge } from "../text/limits";
import { Source } from "../text/source";
import type { Span } from "../text/span";
import { type Block, readDeclarations, SELF_TEST_NAME, widgetBlocks } from "./code/blocks";
import { readQuestions } from "./read-questions";
import { readBranches } from "./references/branches";
import { readReferences } from "./references/read";

const WIDGET_NAME = /elicitation(?:-|\s+)widget/gi;
const LONGEST_REFUSAL = 40;
/** Every call, question in prose, reference and comment has one of these. */
const CUE = new RegExp(
  [...TOOL_NAMES, "answers", "elicitation", '(?:if|when) [^\\n"]{1,40} (?:is|==?) ["“]', "<!--"].join("|"),
  "i",
);

/**
 * Reads one version of one file. It never fails: a file past a limit reads as empty, and says so.
 * The `previous` version only saves time.
 */
export function readDocument(file: SourceFile, previous?: Document): Document {
  try {
    checkSize(file.text, file.bytes);
    return read(file, whyUnreadable(file) ? undefined : file.text, previous);
  } catch (error) {
    if (!(error instanceof TooLarge)) throw error;
    return { ...read(file, undefined), source: new Source(file.text), tooLarge: error };
  }
}

/** For a file that is only checked. Most side files show at a glance that they hold nothing of ours, and are not parsed. */
export function skimDocument(file: SourceFile): Document {
  const isBlank = roleOf(file) === "side" && file.text !== "" && !file.skillTools?.length && !CUE.test(file.text);
  return isBlank ? { ...read(file, undefined), source: new Source(file.text) } : readDocument(file);
}

function read(file: SourceFile, text: string | undefined, previous?: Document): Document {
  const role = roleOf(file);
  const { markdown, frontmatter } = readOutline(text ?? "", role === "skill" && text !== undefined, previous);
  const { source } = markdown;
  const name = frontmatter && asString(frontmatterField(frontmatter, "name")?.value)?.value;
  const isWidget = name === WIDGET_SKILL;

  const blocks: Block[] = [];
  const lookAlikes: Block[] = [];
  const declarations = role === "side" ? [] : readDeclarations(markdown);
  const loadsWidget = role !== "side" && namesWidget(markdown, declarations);
  const meant = widgetBlocks(markdown, declarations, loadsWidget);
  for (const block of declarations) (meant.has(block) ? blocks : lookAlikes).push(block);
  const questions = readQuestions(markdown, blocks, file.skillTools ?? [], previous?.markdown);
  const { sets } = questions;
  const asked = isWidget ? blocks.filter((block) => block.name.value === SELF_TEST_NAME) : sets;
  const hasFlow = role === "skill" && !isWidget && (blocks.length > 0 || loadsWidget);
  const references = role === "side" || (!isWidget && blocks.length > 0) ? readReferences(markdown, blocks) : [];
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
    ...questions,
    menus: role === "side" ? [] : questions.menus,
    asked,
    loadsWidget,
    hasFlow,
    references,
    branches: readBranches(markdown, questions.sections, asked, questions.mentions),
    suppressions,
  };
}

function readOutline(
  text: string,
  hasFrontmatter: boolean,
  previous?: Document,
): Pick<Document, "markdown" | "frontmatter"> {
  const markdown = new Markdown(text, undefined, previous?.markdown);
  const frontmatter = hasFrontmatter
    ? (keptFrontmatter(markdown, previous) ?? readFrontmatter(markdown.source, markdown.frontmatter))
    : undefined;
  const bounds = frontmatter && boundsIfUnclosed(markdown.source, frontmatter);
  if (!bounds) return { markdown, frontmatter };
  return { markdown: new Markdown(text, bounds), frontmatter: readFrontmatter(markdown.source, bounds) };
}

/** An edit in the body leaves sound frontmatter as it was, offsets and all. */
function keptFrontmatter({ source, frontmatter }: Markdown, previous: Document | undefined): Frontmatter | undefined {
  const head = { start: 0, end: frontmatter.bodyStart };
  const known = previous?.frontmatter;
  const isSame = known?.isSound && known.bodyStart === head.end && previous?.source.slice(head) === source.slice(head);
  if (!isSame) return undefined;
  source.budget.spend("characters of YAML", known.yaml.start, known.yaml.end - known.yaml.start);
  return known;
}

/** "Do not load the widget" hands nothing to it. */
function namesWidget(markdown: Markdown, skipped: readonly Span[]): boolean {
  const { source } = markdown;
  for (const { index } of markdown.matches(WIDGET_NAME, skipped)) {
    const before = source.text.slice(Math.max(0, index - LONGEST_REFUSAL), index);
    if (!refusesNext(before.slice(before.search(/[^.!?\n]*$/)))) return true;
  }
  return false;
}
