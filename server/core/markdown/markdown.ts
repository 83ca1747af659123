// Works out a file's Markdown structure once, so that no reader has to find lists, fences or comments by pattern.

import type { Reuse } from "../text/reuse";
import { regularise, Source } from "../text/source";
import { indexAtOrBefore, type Span, spanAt } from "../text/span";
import { type Blocks, containersIn, type Fence, type Leaf, readBlocks } from "./blocks";
import { type FrontmatterBounds, findFrontmatter } from "./frontmatter";
import { type Inlines, readInlines } from "./inline";

/** A fence that opens with frontmatter of its own. */
const QUOTED_SKILL = /\s*---[ \t]*\r?\n(?:[^\n]*\n){0,30}?[ \t]*(?:name|description):/y;
/** A comment that opens its line or follows a statement, and is still open. */
const LINE_COMMENT = /(?:(?:^|\n)[ \t]*(?:\/\/|--|#|\/\*(?![^\n]*\*\/))|[;)}][ \t]+(?:\/\/|#) )[^\n]*$/;
const LONGEST_LEAD = 200;

/** The Markdown structure of a file: as much as it takes to tell where its questions can be. */
export class Markdown {
  readonly source: Source;
  readonly frontmatter: FrontmatterBounds;
  readonly leaves: readonly Leaf[];
  readonly lists: readonly Span[];
  readonly fences: readonly Fence[];
  readonly inlines: Inlines;
  /** For any reader that need not read again what an edit has left alone. */
  readonly reuse: Reuse;
  private readonly blocks: Blocks;
  private readonly quotedSkills: Fence[];
  private readonly results = new Map<unknown, unknown>();
  private codeComments: Span[] | undefined;

  /** An earlier version of the file, as `previous`, saves time and changes nothing else. */
  constructor(original: string, frontmatter?: FrontmatterBounds, previous?: Markdown) {
    const text = regularise(original);
    this.frontmatter = frontmatter ?? findFrontmatter(text);
    this.blocks = readBlocks(text, this.frontmatter.bodyStart, previous?.blocks);
    const { leaves, lists, unquoted, parse, reuse } = this.blocks;
    this.reuse = reuse;
    this.source = new Source(original, unquoted);
    this.leaves = leaves;
    this.lists = lists;
    this.fences = leaves.filter((leaf) => leaf.kind === "fence");
    this.inlines = readInlines(this.source, leaves, reuse, parse);
    this.quotedSkills = this.fences.filter(({ content }) => {
      QUOTED_SKILL.lastIndex = content.start;
      return QUOTED_SKILL.test(unquoted.slice(0, content.end));
    });
  }

  /**
   * Matches of a global pattern in this skill's own words: not in frontmatter, a comment or a quoted skill.
   * The `skipped` spans, which are sorted, are not even scanned. Nor is anything outside `part`.
   */
  *matches(pattern: RegExp, skipped: readonly Span[] = [], part?: Span): Generator<RegExpExecArray> {
    const { start, end } = part ?? { start: this.frontmatter.bodyStart, end: this.source.text.length };
    for (let gap = 0; gap <= skipped.length; gap++) {
      const text = this.source.text.slice(0, Math.min(end, skipped[gap]?.start ?? end));
      pattern.lastIndex = Math.max(start, skipped[gap - 1]?.end ?? start);
      for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
        if (this.isOwn(match.index)) yield match;
      }
    }
  }

  /**
   * What `read` makes of those matches. Only the sections that changed are scanned again, so neither the pattern nor
   * `read` may look past a heading, and a pattern must always come with the same `read`.
   */
  scan<T extends Span>(
    pattern: RegExp,
    skipped: readonly Span[],
    read: (match: RegExpExecArray) => T | undefined,
  ): readonly T[] {
    const inPart = (part: Span): T[] => {
      const items: T[] = [];
      for (const match of this.matches(pattern, skipped, part)) {
        const item = read(match);
        if (item) items.push(item);
      }
      return items;
    };
    return this.reuse.list(pattern, inPart, { skipped });
  }

  /** What `read` gives for this version, worked out once. In a WeakMap, it would outlive the version and slow typing. */
  once<T>(job: unknown, read: () => T): T {
    if (!this.results.has(job)) this.results.set(job, read());
    return this.results.get(job) as T;
  }

  containersIn(section: Span): ReturnType<typeof containersIn> {
    return containersIn(this.blocks, section);
  }

  /** How far a `scan` may look from `offset`: to the next heading. */
  sectionEndAfter(offset: number): number {
    const { headings } = this.blocks;
    return headings[indexAtOrBefore(headings, offset) + 1]?.start ?? this.source.text.length;
  }

  isOwn(offset: number): boolean {
    return !spanAt(this.inlines.comments, offset) && !spanAt(this.quotedSkills, offset);
  }

  /** Whether code is retired behind a block comment that opens a line. */
  isCommentedOut(offset: number): boolean {
    this.codeComments ??= this.findCodeComments();
    return spanAt(this.codeComments, offset) !== undefined;
  }

  isInLineComment(offset: number): boolean {
    return LINE_COMMENT.test(this.source.text.slice(Math.max(0, offset - LONGEST_LEAD), offset));
  }

  isInlineCode(offset: number): boolean {
    return spanAt(this.inlines.codeSpans, offset) !== undefined;
  }

  fenceAt(offset: number): Fence | undefined {
    return spanAt(this.fences, offset);
  }

  /** How far code that starts at `start` can reach: to the end of its fence or code span, or else to the next fence. */
  reachFrom(start: number): Span {
    const index = indexAtOrBefore(this.fences, start);
    const fence = this.fences[index];
    if (fence && start < fence.end) return { start, end: Math.max(start, fence.content.end) };
    const end = spanAt(this.inlines.codeSpans, start)?.end ?? this.fences[index + 1]?.start ?? this.source.text.length;
    return { start, end };
  }

  private findCodeComments(): Span[] {
    const { source } = this;
    const comments: Span[] = [];
    for (let start = source.text.indexOf("/*"); start >= 0; start = source.text.indexOf("/*", start + 2)) {
      const end = source.find("*/", start + 2) + 2;
      // Globs such as `/*.md` and `src/*/` have these marks too.
      const isGlob = /[./]/.test(source.text.charAt(start + 2)) || /\/\*?$/.test(source.text.slice(end - 4, end - 2));
      const isComment = !isGlob && source.startsLine(start) && end <= this.reachFrom(start).end;
      if (isComment && start >= (comments.at(-1)?.end ?? 0)) comments.push({ start, end });
    }
    return comments;
  }
}
