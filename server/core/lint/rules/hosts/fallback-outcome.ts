import { isNegated } from "../../../markdown/negation";

/**
 * What a skill says to do without its question tool.
 * - `asks`: put the questions to the user in another way.
 * - `hands-back`: return them to the agent that started it.
 * - `goes-without`: decide alone, or stop.
 * - `unsaid`: it only allows for the tool's absence, as "if available" does.
 */
export type Outcome = "asks" | "hands-back" | "goes-without" | "unsaid";

const QUESTIONS = String.raw`(?:questions?|options|choices|menu|them)\b`;
/** Nobody is asked by "write the question to questions.md". */
const TO_A_FILE = String.raw`\.\w| (?:in)?to (?:an? |the )?(?:log\b|file\b|\S{1,80}\.\w)`;
const CALLER = String.raw`(?:caller|parent|orchestrator|coordinator|(?:team )?lead|(?:calling|main|invoking) \w+|agent that)\b`;

export const HANDS_BACK = new RegExp(
  [
    String.raw`\b(?:return|hand|pass|send|report|relay)\b[^.;]{0,50}\b${QUESTIONS}[^.;]{0,60}\b(?:back\b|${CALLER})`,
    String.raw`\b(?:return|hand back|report back)(?: with)?(?: (?:the|your|any|all|open|clarifying|those|these))* questions?\b`,
  ].join("|"),
  "gi",
);
const ASKS = new RegExp(
  [
    String.raw`\bask(?:ing|ed|s)?\b|\b(?:prompt|confirm with|check with) the user|\bwait for\b`,
    String.raw`\b(?:list|present|print|write|show|offer|render|pose|put|output|display|type)\b[^.;,]{0,30}\b${QUESTIONS}(?!${TO_A_FILE})`,
    "提问|询问|質問|尋ね|聞い|질문|물어|\\bfrag|\\bdemand|\\bpose[zr]|\\bpregunt|\\bpergunt|спрос|вопрос",
  ].join("|"),
  "gi",
);
/** These name a way to ask, unless something else is said in that way: "pick one, and say so in the chat". */
const IN_WORDS =
  /plain[- ](?:text|prose|chat|message)|numbered|\b(?:chat|prose|conversation\w*|message|text)\b|文本|编号|テキスト|텍스트/gi;
const DECIDES =
  /\b(?:pick|choose|select|assume|guess|infer|decide|defaults?|skip|abort|exit|(?:an|the) error)\b|默认|デフォルト/gi;
const CLAUSE_START = /[,;:.(—–→，。、]|\b(?:but|then|instead(?! of))\b/i;
const NEGATED_IN_OTHER_LANGUAGES = /(?:不要|不再|无需|不|ohne|sans|sin|sem) ?$/i;
const NEGATED_AFTER = /^(?:せず|しない|하지)/;

/** `text` is what the skill says, without the words that state the tool's absence. */
export function outcomeOf(text: string): Outcome {
  if (says(text, HANDS_BACK)) return "hands-back";
  return says(text, ASKS) || (says(text, IN_WORDS) && !says(text, DECIDES)) ? "asks" : "goes-without";
}

/** Whether a pattern is found in a clause that does not negate it. */
export function says(text: string, pattern: RegExp): boolean {
  return [...text.matchAll(pattern)].some(({ index, 0: words }) => {
    const clause = text.slice(0, index).split(CLAUSE_START).at(-1) ?? "";
    const isRefused = isNegated(clause) || /\b(?:cannot|skip)\b/i.test(clause);
    return (
      !isRefused && !NEGATED_IN_OTHER_LANGUAGES.test(clause) && !NEGATED_AFTER.test(text.slice(index + words.length))
    );
  });
}
