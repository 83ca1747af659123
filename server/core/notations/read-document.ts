import { TOOL_NAMES } from "../hosts/tools";
import { boundsIfUnclosed, type Frontmatter, frontmatterField, readFrontmatter } from "../markdown/frontmatter";
import { Markdown } from "../markdown/markdown";
import type { Document } from "../model/document";
import { roleOf, type SourceFile, whyUnreadable } from "../model/file";
import { isBlock } from "../model/question";
import type { Branch } from "../model/reference";
import { readSuppressions } from "../model/suppressions";
import { asString } from "../syntax/tree";
import { checkSize, TooLarge } from "../text/limits";
import { Source } from "../text/source";
import { readQuestions } from "./read-questions";
import { readBranches } from "./references/branches";
import { readWidget } from "./widget";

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
  const { selfTest, ...widget } = readWidget(markdown, role, name);
  const questions = readQuestions(markdown, widget.blocks, file.skillTools ?? []);
  const { sets } = questions;
  const asked = selfTest ?? sets;
  const calls = asked.filter((set) => !isBlock(set));
  const suppressions = readSuppressions(markdown, sets);
  let branches: Branch[] | undefined;
  return {
    file,
    role,
    source,
    markdown,
    frontmatter,
    name,
    ...widget,
    ...questions,
    menus: role === "side" ? [] : questions.menus,
    asked,
    calls,
    branches(): Branch[] {
      branches ??= readBranches(markdown, questions.sections, calls, questions.mentions);
      return branches;
    },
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
