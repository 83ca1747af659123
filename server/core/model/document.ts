// Questions are written in several notations. All are read into this one model, so that a rule or a feature is written
// once.

import type { Host } from "../hosts/host";
import type { Frontmatter } from "../markdown/frontmatter";
import type { Markdown } from "../markdown/markdown";
import type { Section } from "../markdown/sections";
import type { TooLarge } from "../text/limits";
import type { Source } from "../text/source";
import { indexAtOrBefore, type Span, spanAt, type Text, touches } from "../text/span";
import type { Role, SourceFile } from "./file";
import type { ToolMention } from "./mention";
import type { Question, QuestionSet } from "./question";
import type { Branch, KeyedReference } from "./reference";
import type { Suppression } from "./suppressions";

/** What only a skill for the Elicitation Widget has. */
export interface WidgetParts {
  readonly blocks: readonly QuestionSet[];
  /** Lists named `QUESTIONS` that do not show, or not yet, that they are for the widget. */
  readonly lookAlikes: readonly QuestionSet[];
  readonly loadsWidget: boolean;
  /** It loads the widget, or has a block for it. */
  readonly isForWidget: boolean;
  /** Whether the flow rules apply. */
  readonly hasFlow: boolean;
  readonly references: readonly KeyedReference[];
}

/** All that rules and features know about one version of one file. */
export interface Document extends WidgetParts {
  readonly file: SourceFile;
  readonly role: Role;
  readonly source: Source;
  readonly markdown: Markdown;
  readonly sections: readonly Section[];
  /** Set if a limit was met. The skill is then empty. */
  readonly tooLarge?: TooLarge;
  /** Only a SKILL.md has it read. */
  readonly frontmatter: Frontmatter | undefined;
  readonly name: string | undefined;
  /** Blocks, calls and questions in prose, in order. */
  readonly sets: readonly QuestionSet[];
  /** The sets that a user is asked. */
  readonly asked: readonly QuestionSet[];
  /** Those of them that go to a tool, and not to the widget. */
  readonly calls: readonly QuestionSet[];
  /** Where the body names a question tool, other than to rule it out. */
  readonly mentions: readonly ToolMention[];
  /** The mentions that tell the model to ask, where no question was read. */
  readonly unread: readonly ToolMention[];
  /** In a main file that has no tool to ask them. */
  readonly menus: readonly Menu[];
  /** The tools that it names for all of itself, and so for the files that it loads. */
  readonly tools: readonly Host[];
  /** Read when first asked for. A getter would make every keystroke slower, as V8 keeps each one's closure for long. */
  branches(): readonly Branch[];
  readonly suppressions: readonly Suppression[];
}

/** The first option of a list that is clearly for the user to pick from. */
export interface Menu extends Span {
  /** From where a sentence about it could stand: before its question, or the fence or quote around that. */
  readonly question: Span;
  /** The question is a list item, so such a sentence must share its line. */
  readonly isItem: boolean;
}

const STEP_ZERO = /^[#\s*_`]*step\s+0(?![\p{L}\p{N}]|\.\d)/iu;

export function countQuestions(sets: readonly QuestionSet[]): number {
  return sets.reduce((count, set) => count + set.questions.length, 0);
}

export function setAt(document: Document, offset: number): QuestionSet | undefined {
  return touching(document.sets, offset);
}

export function questionAt(set: QuestionSet, offset: number): Question | undefined {
  return set.questions.find((question) => touches(question, offset));
}

function touching<T extends Span>(sorted: readonly T[], offset: number): T | undefined {
  const span = sorted[indexAtOrBefore(sorted, offset)];
  return span && touches(span, offset) ? span : undefined;
}

/** A `#` comment inside a bare block is a heading to Markdown, but not to us. */
export function headingsOf({ markdown, source, sets }: Document): Text[] {
  return markdown.leaves
    .filter((leaf) => leaf.kind === "heading" && !spanAt(sets, leaf.start))
    .map(({ start, end }) => ({ start, end, value: source.text.slice(start, end) }));
}

export function stepZeroHeadings(document: Document): Text[] {
  return headingsOf(document).filter((heading) => STEP_ZERO.test(heading.value));
}
