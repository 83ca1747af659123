import type { Text } from "../text/span";
import { fold } from "../text/words";
import type { Option } from "./question";

// What the text after a question calls its options.

/** A call has no list marks, so its labels may hold them: `A) Peas`, `[B] Kale`. */
const MARK_IN_LABEL = /^[[(]?([A-Za-z]|\d{1,2})(?:[\])]|[.:](?= )) */;
/** `(Recommended)` and the like. */
const REMARK = / *[(（][^()（）]{0,80}[)）]$/;

/** The letter or number that an option is listed under. Its span is the label's if the label holds it. */
export function markOf({ mark, label }: Option): Text | undefined {
  const value = mark || !label ? undefined : MARK_IN_LABEL.exec(label.value)?.[1];
  return label && value ? { start: label.start, end: label.end, value } : mark;
}

/** A label without its mark and its remark. */
export function bareLabel(label: string): string {
  return label.replace(MARK_IN_LABEL, "").replace(REMARK, "") || label;
}

/** The form in which a branch and a label are compared. */
export function comparable(label: string): string {
  return fold(bareLabel(label.trim()))
    .replace(/[^\p{L}\p{N}+#]+/gu, " ")
    .trim();
}

/** A label or a quoted text in the two forms that are compared. */
export interface Spelling {
  folded: string;
  name: string;
}

export function spellingOf(text: string): Spelling {
  return { folded: fold(text), name: comparable(text) };
}

/** The labels that a quoted text may stand for: the one that it spells, or else those that start with it. */
export function labelsCalled<T extends Spelling>(labels: readonly T[], { folded, name }: Spelling): T[] {
  const searches = [
    (label: T): boolean => label.folded === folded,
    (label: T): boolean => label.name === name,
    (label: T): boolean => label.name[name.length] === " " && label.name.startsWith(name),
  ];
  const search = name && searches.find((matches) => labels.some(matches));
  return search ? labels.filter(search) : [];
}
