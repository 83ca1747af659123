// Every reader that asks "does this say not to?" asks here.

const REFUSAL = String.raw`\b(?:not|never|no|avoid|instead of|rather than)\b|n['’]t\b`;
/** These forbid nothing by themselves: "never go on without calling it" asks for the call. */
const ALSO_NEGATIVE = String.raw`\b(?:nor|without|forbidden|prohibited)\b|❌`;
const NEGATION = new RegExp(`${REFUSAL}|${ALSO_NEGATIVE}`, "i");
const USING = String.raw`(?:\s+(?:use|using|call|calling|invoke|load|loading|via))?(?:\s+the)?`;
const REFUSES_NEXT = new RegExp(String.raw`(?:${REFUSAL})\**${USING}\W*$`, "i");
const SETTING = String.raw`(?:\s(?:use|using|set|setting|allow|allowing|enable|enabling|a|the))*`;
/** Only emphasis and quotes may stand between: after a comma or a bracket, the word belongs to another clause. */
const TURNS_OFF_NEXT = new RegExp(
  String.raw`(?:${REFUSAL}|\b(?:without|disable|off))\*{0,3}${SETTING}[\s*_\x60"'“‘]{1,6}$`,
  "i",
);
const REFUSES_LAST = /^\W*(?:\w+\s+){0,3}(?:not|never|forbidden)\b/i;

const WRONG = "wrong|bad|incorrect|(?:common )?mistakes?|anti-?patterns?|avoid|do not|don['’]t";
/** At the start of its line, or at the head of a table's column. */
const COUNTER_EXAMPLE = new RegExp(
  String.raw`(?:^|\|)[^\w|]*(?:${WRONG})(?: examples?| do this)?[*_ ]*(?:[:|]|$)`,
  "i",
);

export function isNegated(text: string): boolean {
  return NEGATION.test(text);
}

/** Whether a text ends by ruling out what comes next, as "do not use the" does. */
export function refusesNext(before: string): boolean {
  return REFUSES_NEXT.test(before);
}

/** The same for a setting, which "without" and "disable" also turn off. */
export function turnsOffNext(before: string): boolean {
  return TURNS_OFF_NEXT.test(before);
}

/** Whether a text starts by ruling out what came last, as "is never called" does. */
export function refusesLast(after: string): boolean {
  return REFUSES_LAST.test(after);
}

/** Whether a line has a label such as "Wrong:" or "Don't". */
export function labelsCounterExample(line: string): boolean {
  return COUNTER_EXAMPLE.test(line);
}
