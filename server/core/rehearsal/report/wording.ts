import { literalPartsOf } from "../../model/placeholders";
import { fold, hasWord } from "../../text/words";
import { holdsInOrder } from "../actions";

/** Marks that a model adds or drops freely: emphasis, code and quotes. */
const DECORATION = /[*_`"'“”‘’]/g;
/** The look-behind keeps it linear in a long run of dots. */
const CLOSING = /(?<![ .:?!。؟])[ .:?!。؟]+$/;
const LETTER = /^\(?[a-z]\) /;
const RECOMMENDED = / ?\(recommended\)$/;
/** The start of a text is enough to recognise it. */
const COMPARED_LENGTH = 2000;
/** Enough of a word to see "format" in "formatted". */
const STEM_LENGTH = 5;
/** Words that most questions have, and that tell none from another. */
const COMMON_WORDS = new Set(
  `a an and are be best can could do does for have how i in is it like me my need of on or please prefer shall should
  that the there this to use want we what when where which who will with would you your`.split(/\s+/),
);

/** Made at its first use: it loads tables that start-up should not wait for. */
let words: Intl.Segmenter | undefined;

/** The form in which two texts count as the same wording. */
export function plainly(text: string): string {
  return fold(text).replace(DECORATION, "").replace(/\s+/g, " ").replace(CLOSING, "");
}

/** Hosts tell a model to mark its recommendation, and a letter only numbers an option. */
export function plainLabel(label: string): string {
  return plainly(label).replace(LETTER, "").replace(RECOMMENDED, "") || label;
}

/** Whether `text` is `template` with anything in the place of each placeholder. Both are in plain form. */
export function fills(template: string, text: string): boolean {
  return holdsInOrder(literalPartsOf(template), text);
}

function wordsIn(text: string): string[] {
  words ??= new Intl.Segmenter(undefined, { granularity: "word" });
  return Array.from(words.segment(plainly(text.slice(0, COMPARED_LENGTH))), ({ segment }) => segment).filter(hasWord);
}

/** What a text is about. */
export function stemsOf(text: string): Set<string> {
  const telling = wordsIn(text).filter((word) => !COMMON_WORDS.has(word));
  return new Set(telling.map((word) => word.replace(/s$/, "").slice(0, STEM_LENGTH)));
}

/** From 0, for nothing in common, to 1. */
export function overlapOf(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  const shared = [...a].filter((item) => b.has(item)).length;
  return shared && (2 * shared) / (a.size + b.size);
}

/** A text's words between spaces. One such is in another only as whole words, so "No" is not found in "Notes". */
export function asPhrase(text: string): string {
  return ` ${wordsIn(text).join(" ")} `;
}

export function isQuestion(text: string): boolean {
  return /[?？؟][\s*_`"'”’)]*$/.test(text);
}

/** Whether a template has words besides its placeholders and a closing "(Recommended)". */
export function hasOwnWords(template: string): boolean {
  return literalPartsOf(plainLabel(template)).some(hasWord);
}
