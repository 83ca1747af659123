import type { Edit, Refusal } from "./edit";
import type { Span } from "./span";
import { quoted } from "./words";

/** The letter of an escape, as in `\n`, is no part of the word after it. */
const WORD = /\\[nrt]|[\p{L}\p{M}\p{N}]+/gu;
const WORD_CHARACTER = /[\p{L}\p{M}\p{N}]/u;
/** How far a word that an edit cuts into is followed. */
const LONGEST_WORD = 60;

export function wordsIn(text: string): string[] {
  return (text.normalize().match(WORD) ?? []).filter((word) => !word.startsWith("\\"));
}

export function wouldLose(words: readonly string[]): Refusal {
  return { refusal: `The result has no place for the words ${quoted([...new Set(words)].slice(0, 6).join(" "))}.` };
}

function withWholeWords(text: string, span: Span): Span {
  let { start, end } = span;
  while (span.start - start < LONGEST_WORD && WORD_CHARACTER.test(text.charAt(start - 1))) start--;
  while (end - span.end < LONGEST_WORD && WORD_CHARACTER.test(text.charAt(end))) end++;
  return { start, end };
}

/**
 * The words that edits take out of a text and put back nowhere, apart from those in the range that they are `about`.
 * Such a word may go elsewhere too: a rename takes the old name out of every reference.
 */
export function lostWords(text: string, edits: readonly Edit[], about?: Span): string[] {
  const wordsAt = ({ start, end }: Span): string[] => wordsIn(text.slice(start, end));
  const expendable = new Set(about && wordsAt(withWholeWords(text, about)));
  const removals = edits.filter((edit) => edit.end > edit.start && !edit.isRecount);
  const taken = removals.flatMap(wordsAt).filter((word) => !expendable.has(word));
  if (taken.length === 0) return [];
  const given = new Map<string, number>();
  for (const word of edits.flatMap((edit) => wordsIn(edit.text))) given.set(word, (given.get(word) ?? 0) + 1);
  return taken.filter((word) => {
    const left = given.get(word) ?? 0;
    given.set(word, left - 1);
    return left <= 0;
  });
}
