// What a conversion writes where the author wrote nothing. It never makes up words for the skill's user.

import type { Document } from "../model/document";
import type { QuestionSet } from "../model/question";
import { applyEdits, type Edit } from "../text/edit";
import { suggestKey } from "../text/names";
import { spanAt, type Text } from "../text/span";
import { quoted } from "../text/words";
import type { Losses } from "./losses";

export interface StandIns {
  /** For a key or an id, from the question's text if it has one. */
  name(text: string): string;
  header(name: string): string;
  text(header: string): string;
}

export interface TabStop extends Text {
  /** Stops with one number are one text. */
  number: number;
}

const STEP_NUMBER = /^[\s*]*(?:(?:step|phase|question)\s+)?(?:[A-Z]?\d[\w.]*)?[\s:.)—–-]*/i;
/** Only such a question names its subject at its start. */
const ASKS_FOR_SOMETHING = /^(?:which|what|how)\b(?!\W+(?:would|should|do|can|next)\b)/i;
/** Unicode keeps these characters out of all texts, so they can mark a tab stop until the edits are whole. */
const TAB_STOP = /\uFDD0(\d+):([^\uFDD1]*)\uFDD1/g;

function headingOf({ sections }: Document, set: QuestionSet): string {
  return (spanAt(sections, set.start)?.title?.value ?? "")
    .replace(STEP_NUMBER, "")
    .replace(/[*`]|\s*[(（].*$|[\s#:]+$/g, "");
}

function nameFrom(text: string, heading: string): string {
  return (ASKS_FOR_SOMETHING.test(text) ? suggestKey(text) : undefined) ?? (heading || "Answer");
}

/** For a call that has to be whole. Each stand-in is named among the losses. */
export function fromHeading(document: Document, set: QuestionSet, losses: Losses): StandIns {
  const heading = headingOf(document, set);
  return {
    name: (text) => nameFrom(text, heading),
    header: (name) => heading || name,
    text(header): string {
      const text = header || heading || "<question>";
      losses.add(
        `Line ${document.source.lineNumberAt(set.start)} gives no question, so ${quoted(text)} is a stand-in for it`,
      );
      return text;
    },
  };
}

/** For an edit in the author's file. Left unfilled, a stop such as `<header>` is a placeholder that a model fills in. */
export class TabStops {
  private count = 0;

  next(text: string): string {
    return `\uFDD0${++this.count}:${text}\uFDD1`;
  }

  standInsFor(document: Document, set: QuestionSet): StandIns {
    const heading = headingOf(document, set);
    return {
      name: (text) => nameFrom(text, heading),
      header: () => this.next("<header>"),
      text: () => this.next("<question>"),
    };
  }
}

export function isTabStop(text: string): boolean {
  return text.search(TAB_STOP) === 0;
}

/** The edits as they are to be made, and where their tab stops are afterwards. */
export function settle(text: string, marked: readonly Edit[]): { edits: Edit[]; tabStops: TabStop[] } {
  let marks = 0;
  const numbers = new Map<string | undefined, number>();
  const tabStops = [...applyEdits(text, marked).matchAll(TAB_STOP)].map(
    ({ index, 0: whole, 1: number, 2: value = "" }) => {
      const start = index - marks;
      marks += whole.length - value.length;
      numbers.set(number, numbers.get(number) ?? numbers.size + 1);
      return { start, end: start + value.length, value, number: numbers.get(number) ?? 0 };
    },
  );
  return { edits: marked.map((edit) => ({ ...edit, text: edit.text.replace(TAB_STOP, "$2") })), tabStops };
}
