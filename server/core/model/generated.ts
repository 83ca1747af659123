import type { Span } from "../text/span";
import { quoted } from "../text/words";
import type { Document } from "./document";

/** Text that a program writes, so that an edit to it would be lost. */
export interface Generated extends Span {
  /** The file to edit instead, if the mark names one. */
  origin: string | undefined;
}

const IS_GENERATED = /@generated\b|\bauto(?:matically)?[- ]?(?:generated|maintained)\b|\bgenerated (?:file|from|by)\b/i;
/** "Do not edit by hand" is a mark. "Do not edit the user's files" is an order to the model. */
const KEEP_OUT =
  /\b(?:do not|don['’]t|never) (?:hand[- ]|manually )?(?:edit|modify|change)(?: ?[^\w\s]|\s*$| (?:this|it|directly|manually|by hand|below)\b)|\bedit [^\n]{1,120} instead\b|\b(?:be|are|is) overwritten\b/im;
/** In a comment, these need no "do not edit" beside them. */
const SPEAKS_FOR_ITSELF = /@generated\b|\bauto(?:matically)?[- ]?generated\b|\bgenerated (?:file\b|from \S+\.\w)/i;
/** A label such as "Note:" may come first. "Add `<!-- Auto-generated -->`" is about another file. */
const ABOUT_ITSELF =
  /^[\W_]*(?:(?:note|notice|warning|caution|important|attention|[a-z]+(?=[*_]*:))[\W_]+)?(?:this (?:file|skill|document|page)\b|auto|generated|do not edit)/i;
const ORIGIN = /\b(?:from|edit|source(?: of truth)?:?)\s[`"']?([\w./-]{1,200}\.[a-z]\w*)/i;
const OPENS_REGION = /^\W*(?:begin|start)\b|[\w)][:_ -](?:begin|start)\b/i;
const CLOSES_REGION = /^<!--\s*\/|(?:\b|_)end\b/i;
const OF_A_PART = /\b(?:below|above|section|table|list|here)\b/i;
/** A mark for the whole file stands in the frontmatter, at the very end, or among the first blocks: after a title, say. */
const TOP_BLOCKS = 3;
const LONGEST_MARK = 600;

/** The whole file if its top or last line says "do not edit", or else each stretch between such a comment and its "end". */
export function generatedParts({ file, markdown, source }: Document): Generated[] {
  const textOf = ({ start, end }: Span): string => source.text.slice(start, Math.min(end, start + LONGEST_MARK));
  const comments = markdown.inlines.comments.map((span) => ({ ...span, text: textOf(span) }));
  const isMark = (text: string): boolean => KEEP_OUT.test(text) || SPEAKS_FOR_ITSELF.test(text);
  const regions = comments.flatMap(({ start, text }, index) => {
    const next = comments[index + 1];
    const isRegion = next && CLOSES_REGION.test(next.text) && (isMark(text) || /generated/i.test(text));
    return isRegion && OPENS_REGION.test(text) ? { start, end: next.end, origin: originIn(text) } : [];
  });
  const top = markdown.leaves.slice(0, TOP_BLOCKS).filter(({ kind }) => kind !== "fence");
  const isAtTop = ({ start }: Span): boolean =>
    start < (top.at(-1)?.end ?? 0) && !regions.some((region) => region.start <= start && start < region.end);
  const isFooter = ({ end, text }: Span & { text: string }): boolean =>
    end >= source.text.trimEnd().length &&
    IS_GENERATED.test(text) &&
    !CLOSES_REGION.test(text) &&
    !OF_A_PART.test(text);
  const marks = [
    ...(textOf(markdown.frontmatter.yaml).match(/^#.*/gm) ?? []).filter(isMark),
    ...comments
      .filter((comment) => (isAtTop(comment) || isFooter(comment)) && isMark(comment.text))
      .map(({ text }) => text),
    ...top.filter((leaf) => isAtTop(leaf) && isNotice(textOf(leaf))).map(textOf),
  ];
  const origin = marks.map(originIn).find(Boolean);
  // A template holds the mark that its output will have.
  const isTemplate = origin !== undefined && origin === file.name;
  return marks.length > 0 && !isTemplate ? [{ start: 0, end: source.text.length, origin }] : regions;
}

/** Visible text must say both, and of itself: "> This file is generated from a template. Do not edit it." */
function isNotice(text: string): boolean {
  return ABOUT_ITSELF.test(text) && (IS_GENERATED.test(text) || /\bis generated\b/i.test(text)) && KEEP_OUT.test(text);
}

function originIn(mark: string): string | undefined {
  return ORIGIN.exec(mark)?.[1];
}

export function describeGenerated({ origin }: Generated): string {
  return origin
    ? `This text is generated from ${quoted(origin)}, so make the change there.`
    : "This text is marked as generated, so make the change in its source.";
}
