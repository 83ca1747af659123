import type { Markdown } from "../markdown/markdown";
import type { Section } from "../markdown/sections";
import type { Menu } from "../model/document";
import type { QuestionSet } from "../model/question";
import { byStart, indexAtOrBefore, type Span } from "../text/span";
import { type Judged, judgeSection } from "./prose/read";
import type { Naming, Scope } from "./prose/scope";
import { menuOf, setsOf } from "./prose/sets";
import { readCalls } from "./tree/calls";
import type { TreeSet } from "./tree/question";

/** What is asked in one section. It depends on the section's text and its scope, and on nothing else. */
export interface SectionReading {
  /** In order. A question in prose is a set by itself here, even if it shares a call. */
  sets: QuestionSet[];
  menus: Menu[];
  /** Where the author has marked a list as no question. */
  dismissed: Span[];
}

/** `blocks` are the widget blocks in the section, in which nothing else is read. */
export function readSection(
  markdown: Markdown,
  section: Section,
  naming: Naming,
  scope: Scope | undefined,
  blocks: readonly QuestionSet[],
  isThorough = false,
): SectionReading & { judged: Judged[] } {
  const calls = readCalls(markdown, section, naming, scope, blocks);
  const certain = calls.filter((call) => !mayBeProse(call));
  const { judged, lines } = judgeSection(
    markdown,
    section,
    naming,
    scope,
    [...blocks, ...certain].sort(byStart),
    isThorough,
  );
  const prose = setsOf(judged, lines, naming, scope);
  const isUnread = ({ start, end }: TreeSet): boolean => (prose[indexAtOrBefore(prose, end)]?.end ?? 0) <= start;
  const spanOf = ({ evidence: { first } }: Judged): Span => ({ start: first.start, end: first.end });
  return {
    sets: [...certain, ...prose, ...calls.filter((call) => mayBeProse(call) && isUnread(call))].sort(byStart),
    menus: judged.flatMap((each) => menuOf(each) ?? []),
    dismissed: judged.filter(({ marker }) => marker && !marker.isQuestion).map(spanOf),
    judged,
  };
}

/** Markdown in a fence can pass for YAML, but then its options make no list, or each field seems to be a question. */
function mayBeProse({ notation, list, questions }: TreeSet): boolean {
  if (notation !== "yaml") return false;
  if (list) return questions.some(({ fields }) => fields.options && !fields.question);
  return questions.some(({ fields, options }) => fields.options && (!options || options.isDamaged));
}
