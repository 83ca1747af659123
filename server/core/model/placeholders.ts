import { hasWord } from "../text/words";

const PLACEHOLDER = /\$?\{[^{}]*\}|<[^<>]*>|\[[^[\]]*\]|\$[A-Za-z_]\w*|\.\.\.|…/g;

/** A label that tells the model what to put there: `(from step 2)`, `FILE_LIST`, `string`, `one per framework`. */
const DESCRIBES_OPTIONS =
  /^\(.*\)$|^[A-Z]+_[A-Z\d_]+$|^str(?:ing)?$|\b(?:[Oo]ne (?:\w+ )?per|[Ff]or each|[Gg]enerated from|[Dd]ynamically|[Pp]opulated)\b/;

/** `Short label (max 12 chars)`: a text that says how to write the text. */
const STATES_LENGTH = /\d\s*(?:chars?|characters)\b/i;

export function describesText(text: string): boolean {
  return hasPlaceholder(text) || STATES_LENGTH.test(text);
}

export function hasPlaceholder(text: string): boolean {
  return text.search(PLACEHOLDER) >= 0;
}

/** What stands before, between and after the placeholders. */
export function literalPartsOf(text: string): string[] {
  return text.split(PLACEHOLDER);
}

/** `{answer}`, `<top five>` or `...`, with no words of its own around it. */
export function isPlaceholder(text: string): boolean {
  return /^(?:\.\.\.|…|etc\b)/.test(text) || (hasPlaceholder(text) && !hasWord(text.replace(PLACEHOLDER, "")));
}

export function describesOptions(label: string): boolean {
  return hasPlaceholder(label) || DESCRIBES_OPTIONS.test(label);
}
