import type { Markdown } from "../markdown/markdown";
import { COMMENT_CLOSER, closerPlace, IGNORE_NEXT } from "../syntax/html-comment";
import { byStart, indexAtOrBefore, type Span, spanAt, spanOfMatch, type Text } from "../text/span";
import type { QuestionSet } from "./question";

export interface Suppression extends Span {
  /** Empty if it names none, and so covers every rule. */
  readonly rules: readonly Text[];
  readonly covers: Span;
  /** One that is not closed still does what was meant, and has a finding of its own. */
  readonly isClosed: boolean;
}

export const IGNORE_FILE = `${IGNORE_NEXT}-file`;

const DIRECTIVE = new RegExp(String.raw`^<!--\s*(${IGNORE_FILE}|${IGNORE_NEXT})(?=\s|-->|$)`);
/** Room for every rule id twice over. */
const LONGEST_DIRECTIVE = 1500;
const NEXT_TEXT = /\S/g;

export function readSuppressions(markdown: Markdown, sets: readonly QuestionSet[]): Suppression[] {
  const { text } = markdown.source;
  const suppressions: Suppression[] = [];
  let next = 0;
  // In a fence, only a comment among the questions is one: anywhere else it is an example.
  const fenced = sets.flatMap(({ start, comments }) => (markdown.fenceAt(start) ? comments : []));
  for (const { start, end } of [...markdown.inlines.comments, ...fenced].sort(byStart)) {
    const isClosed = text.endsWith(COMMENT_CLOSER, end);
    const comment = text.slice(start, isClosed ? end : closerPlace(text, { start, end }).start);
    const [directive, kind] = DIRECTIVE.exec(comment) ?? [];
    if (!directive) continue;
    // Anything after ` -- ` is the author's reason.
    const [names = ""] = comment.slice(directive.length, LONGEST_DIRECTIVE).split(/-->|\s--\s/, 1);
    const rules = [...names.matchAll(/[^\s,]+/g)].map((name) => ({
      ...spanOfMatch(name, start + directive.length),
      value: name[0],
    }));
    if (next < end) next = textAfter(markdown, end);
    const covers =
      kind === IGNORE_FILE ? { start: 0, end: text.length } : { start: end, end: endOfBlock(markdown, sets, next) };
    suppressions.push({ start, end, rules, covers, isClosed });
  }
  return suppressions;
}

function textAfter(markdown: Markdown, offset: number): number {
  const { text } = markdown.source;
  for (NEXT_TEXT.lastIndex = offset; NEXT_TEXT.test(text); ) {
    const comment = spanAt(markdown.inlines.comments, NEXT_TEXT.lastIndex - 1);
    if (!comment) return NEXT_TEXT.lastIndex - 1;
    NEXT_TEXT.lastIndex = comment.end;
  }
  return text.length;
}

/** A bare block with blank lines in it runs over several paragraphs. */
function endOfBlock({ leaves, lists }: Markdown, sets: readonly Span[], offset: number): number {
  const list = spanAt(lists, offset);
  if (list?.start === offset) return list.end;
  const end = (spanAt(leaves, offset) ?? leaves[indexAtOrBefore(leaves, offset) + 1])?.end ?? offset;
  return Math.max(end, sets[indexAtOrBefore(sets, end - 1)]?.end ?? 0);
}
