/** Sentence marks of any script (with Greek's question mark), then any closing quotes, brackets, aside or emoji. */
const ENDING =
  /[\p{Sentence_Terminal}…:：;\u037E།។](?:[\s"'*_\p{Pe}\p{Pf}\p{Pi}\p{So}\p{Sk}\p{Cf}\p{Mn}]|[(（][^()（）]*[)）])*$/u;
/** These scripts end a sentence with a space, or with a mark inside the last word. */
const UNPUNCTUATED = /[\p{Script=Thai}\p{Script=Lao}՞]/u;
const TAIL = 120;

export function hasClosingPunctuation(text: string): boolean {
  return text.endsWith("?") || ENDING.test(text.slice(-TAIL)) || UNPUNCTUATED.test(text);
}

export function questionMarkFor(text: string): string {
  if (/[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]/u.test(text)) return "？";
  return /\p{Script=Arabic}/u.test(text) ? "؟" : "?";
}
