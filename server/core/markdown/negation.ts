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

const BANNED = "banned|forbidden|prohibited|disallowed|denied|blocked|disabled|off[- ]limits|not (?:allowed|permitted)";
const CANNOT = String.raw`(?:\b(?:not|never|cannot|no|avoid|refrain from|(?:under no circumstances?|at no (?:point|time))(?: (?:should|may|must) you)?)|n['’]t)[*_]{0,3}`;
const MAKING_USE =
  "(?: (?:ever|attempt|try|allowed|permitted|be|able|to|have|make|any))* (?:us(?:e|ing)|call(?:s|ing)?|invok(?:e|ing)|access)";
const THESE_TOOLS =
  "(?: (?:to|of|any|the|these|those|following|interactive|blocking|question|tools?|such as|like|including))*";
/** "Never call tools such as", "Banned tools:", and the same in Chinese and Japanese. */
const BANS_NEXT = new RegExp(
  `(?:${CANNOT}${MAKING_USE}${THESE_TOOLS}|\\b(?:${BANNED})(?: (?:from|to) (?:us(?:e|ing)|call(?:ing)?)| tools?(?: are)?|(?=[*_]*:))${THESE_TOOLS}|(?:不要|不得|禁止|请勿|不能)(?:使用|调用)?)[^\\w.!?;,]*$`,
  "i",
);
const EXCEPTS_NEXT =
  /\b(?:any|all|every)\b[^.!?;]{0,30}\b(?:except|other than|apart from|but)(?: for)?(?: the| these)?[^\w.!?;,]*$/i;
const BANS_LAST = new RegExp(
  String.raw`^[\x60*_]*(?: tools?)?(?:[ :|(—–-]+(?:(?:is|are) )?(?:strictly )?[*_]*(?:(?:${BANNED})\b|❌)| (?:must|may|should|are|is) (?:not|never) (?:to )?(?:be )?(?:used|called)| ?[はを]?(?:使わない|使用しない|使用禁止))`,
  "i",
);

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

/** Whether a text ends by banning the tool that comes next. "Never use any tool except" asks for it. */
export function bansNext(before: string): boolean {
  const exception = EXCEPTS_NEXT.exec(before);
  if (exception) return !isNegated(before.slice(0, exception.index));
  // A "not" that ends the sentence or clause before is about something else: "If not, AskUserQuestion".
  return BANS_NEXT.test(before) || (refusesNext(before) && !/[.!?;,]\W*$/.test(before));
}

/** Whether a text starts by banning the tool that came last, as "is forbidden" does. */
export function bansLast(after: string): boolean {
  return BANS_LAST.test(after);
}

/** Whether a text ends by turning off a setting, which "without" and "disable" also do. */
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
