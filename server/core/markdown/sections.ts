import { type Span, spanAt, type Text } from "../text/span";
import type { Heading, Leaf } from "./blocks";
import type { Markdown } from "./markdown";

/** The blocks from one heading to the next, whatever its level. */
export interface Section extends Span {
  /** The heading's words, without its marks. What comes before the first heading has none. */
  readonly title: Text | undefined;
  readonly level: number;
  /** The nearest section above it with a higher heading. */
  readonly parent: Section | undefined;
  /** Its heading first. */
  readonly leaves: readonly Leaf[];
}

/** A section whose end is not reached yet. */
type Growing = Section & { end: number; leaves: Leaf[] };

/** A `#` comment in bare code is a heading to Markdown, but not to us. `code` is sorted. */
export function readSections(markdown: Markdown, code: readonly Span[]): Section[] {
  const { source, frontmatter } = markdown;
  const end = source.text.length;
  let last: Growing = { start: frontmatter.bodyStart, end, title: undefined, level: 0, parent: undefined, leaves: [] };
  const sections = [last];
  for (const leaf of markdown.leaves) {
    if (leaf.kind === "heading" && !leaf.isNested && !spanAt(code, leaf.start) && !isIndentedComment(markdown, leaf)) {
      let parent: Section | undefined = last;
      while (parent && parent.level >= leaf.level) parent = parent.parent;
      last.end = leaf.start;
      last = { start: leaf.start, end, title: titleOf(markdown, leaf), level: leaf.level, parent, leaves: [] };
      sections.push(last);
    }
    last.leaves.push(leaf);
  }
  return sections;
}

/** An indented `#` right under a line of text, as inside a call that has no fence. */
function isIndentedComment({ source }: Markdown, { start }: Heading): boolean {
  return source.text[start - 1] === " " && source.hasTextAt(source.lineStart(start) - 1);
}

export function titleOf({ source }: Markdown, heading: Span): Text {
  const [line = ""] = source.text.slice(heading.start, heading.end).split("\n", 1);
  const marks = /^#{0,6}\s*/.exec(line)?.[0].length ?? 0;
  const value = line.slice(marks).trimEnd();
  return { start: heading.start + marks, end: heading.start + marks + value.length, value };
}

/** The section and those around it, the outermost first. */
export function trailOf(section: Section | undefined): Section[] {
  return section ? [...trailOf(section.parent), section] : [];
}
