import { anyOf, BRANCH, ENDS_IN_COLON, ignoringCase } from "../grammar";
import { saying, words } from "../vocabulary";

// The wording that leaves the number of options open.

const { raw } = String;

const CONDITION = ignoringCase(
  anyOf(
    words("condition"),
    raw`[([（][*_]{0,2}${words("conditionInBrackets")}`,
    raw`\(\S{1,40} only\)|場合[)）]|, if [^\]]{1,60}\]`,
  ),
);
/** After a dash, a capital "If" or "When" more often starts a description than a condition. */
const CONDITION_AFTER_DASH = /[—–#-]\s(?:if|when|unless)\b|#\s?If\b|`\s(?:\w+\s)?when\s`/;
const GENERATED = ignoringCase(
  anyOf(
    words("generated"),
    raw`\betc\.?$|^\W{0,3}(?:each\b|\.\.\.|…)|^\d\s?[-–]\s?\d\s.{0,200}\b(?:${words("options")}|alternatives|from|based on)\b`,
    // "[the top 3-4 branches]" stands for several, and "[Title 3]" for one of as many as there are.
    raw`^[[{<(](?:[^\]}>)]{0,200}\s)?(?:list|all|dynamic|generated?|\w{0,20}${words("options")}|\d\s?[-–]\s?\d|[3-9N](?=[\]}>]))\b`,
  ),
);
const OPEN_COUNT = saying("pool", "overflow");
const SPREAD = saying("spread");
const SPEAKS_OF_OPTIONS = saying("options", "option");

/** Whether an item says that it is there only sometimes: "…(only if it rains)", "If it rains: …". */
export function hasCondition(text: string): boolean {
  return CONDITION.test(text) || CONDITION_AFTER_DASH.test(text) || (BRANCH.test(text) && /[:,]/.test(text));
}

/** Whether a text stands for options that are made at run time: "one per file". */
export function isGenerated(text: string): boolean {
  return GENERATED.test(text);
}

/** Whether a sentence near the options lets the model pick among them, or says what to do with too many. */
export function opensCount(sentence: string): boolean {
  const own = sentence.replace(/(?<!\S)\S+ (?:\w+ ){0,3}questions\b/g, "");
  return (
    (OPEN_COUNT.test(own) || SPREAD.test(sentence)) &&
    (SPEAKS_OF_OPTIONS.test(own) || (ENDS_IN_COLON.test(own) && (own === sentence || SPREAD.test(sentence))))
  );
}
