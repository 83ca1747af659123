import type { Text } from "../../text/span";
import { ignoringCase, NO_ABBREVIATION, TOOL } from "./grammar";
import { cut, masked } from "./text";

const EARLIER_SENTENCES = new RegExp(String.raw`^.*(?:${NO_ABBREVIATION}\.|!)[*_]{0,2}\s+(?=\S)`, "s");
const CLAUSE_BREAK = /(?::|\s[—–→])[*_]{0,2}\s+(?=\S)/g;
/** A clause that speaks to the model. */
const LEADS_IN = ignoringCase(String.raw`${TOOL}|\b(?:ask|confirm|prompt|question)\b`);
const OPENS_QUESTION = /^[*_"“]*(?:which|what|who|where|why|how(?! to)|is|are|do(?! not)|does|should|would|can)\s/i;
const GOES_ON = /^\p{Ll}/u;

/** The last sentence, without a label or lead-in. In "Which is better: peas or kale?" the colon ends neither. */
export function closingSentence(text: Text): Text {
  const mask = masked(text);
  const sentence = EARLIER_SENTENCES.exec(mask)?.[0].length ?? 0;
  let start = sentence;
  for (const { index, 0: mark } of mask.slice(sentence).matchAll(CLAUSE_BREAK)) {
    const clause = text.value.slice(start, sentence + index);
    const next = sentence + index + mark.length;
    if (OPENS_QUESTION.test(clause)) break;
    if (LEADS_IN.test(clause) || !GOES_ON.test(text.value.slice(next))) start = next;
  }
  return cut(text, start);
}
