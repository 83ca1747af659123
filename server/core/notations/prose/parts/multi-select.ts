import { turnsOffNext } from "../../../markdown/negation";
import type { Text } from "../../../text/span";
import { anyOf, ENDS_IN_COLON, ignoringCase, TOOL } from "../grammar";
import { cut } from "../text";
import { words } from "../vocabulary";

// How prose says that a question takes several answers.

const { raw } = String;
const GAP = '[\\s*`"]{0,4}';
const OFF = anyOf("false", "no", "off", "disabled");
const NAME = words("multiSelect");
/** With its value, as in `multiSelect: true` or "multi-select is turned off". */
const SETTING = ignoringCase(
  NAME,
  anyOf(raw`${GAP}[:：=]${GAP}\w+`, raw`${GAP}(?:(?:is|must|should|be|set|to|turned)\b${GAP}){0,5}${OFF}\b`, ""),
);
const IN_WORDS = ignoringCase(words("severalAnswers"), "(?! (?:is|are) not)");
const IS_OFF = ignoringCase(raw`\b${OFF}$`);
const SETS_IT = ignoringCase(raw`^(?:set|use|enable|allow)\W{1,4}${anyOf(NAME, IN_WORDS.source)}`);
const LOOKS_AHEAD = ignoringCase(anyOf(raw`\b(?:next|following|below|questions?)\b`, TOOL));

const ORDINALS = ["first", "second", "third", "fourth"];
const ORDINAL = anyOf(...ORDINALS, "last");
const PLACES = ignoringCase(
  anyOf(
    raw`\bthe ${ORDINAL}(?:(?:,| and|, and) (?:the )?${ORDINAL})*(?= (?:questions?|one|only|is|are)\b|\W*$)`,
    raw`\b(?:questions? |Q)\d(?:(?:,| and|, and) Q?\d)*\b`,
  ),
);
const PLACE = new RegExp(raw`${ORDINAL}|\d`, "g");
const CLAUSE_BREAK = /[.;]\s|,\s(?!(?:and )?(?:the |Q?\d))/g;

/** `"true"` or `"false"`, at the words that say so. The setting counts for more than a hint to the user. */
export function multiSelectIn(text: Text): Text | undefined {
  const setting = SETTING.exec(text.value);
  const match = setting ?? IN_WORDS.exec(text.value);
  if (!match) return undefined;
  const isOff = IS_OFF.test(match[0]) || turnsOffNext(text.value.slice(0, match.index));
  // Plain words are the author's own, so a rewrite must not take them for a field and remove them.
  const end = match.index + (setting ? match[0].length : 0);
  return { ...cut(text, match.index, end), value: String(!isOff) };
}

/** Whether a sentence after some options sets multi-select for them, and not for a question to come. */
export function setsMultiSelectAbove(sentence: string): boolean {
  return SETS_IT.test(sentence) && !LOOKS_AHEAD.test(sentence) && !ENDS_IN_COLON.test(sentence);
}

/** Which of a call's questions a setting in its lead-in is for, counted from 0: those that its clause names, or else all. */
export function placesOf(setting: Text, leadIn: Text, count: number): number[] {
  const at = setting.start - leadIn.start;
  const breaks = [...leadIn.value.matchAll(CLAUSE_BREAK)].map(({ index }) => index);
  const clause = leadIn.value.slice(
    breaks.findLast((index) => index < at),
    breaks.find((index) => index > at),
  );
  const named = PLACES.exec(clause)?.[0].toLowerCase().match(PLACE);
  if (!named) return Array.from({ length: count }, (_, place) => place);
  return named.map((word) =>
    word === "last" ? count - 1 : /\d/.test(word) ? Number(word) - 1 : ORDINALS.indexOf(word),
  );
}
