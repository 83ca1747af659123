// Tells the words that are for the user from those that are for the model, and from those that only label a part.

import { anyOf, ignoringCase, TOOL } from "../grammar";
import { words } from "../vocabulary";

const LABELS = new RegExp(
  `${words("question", "header", "options", "option", "label", "description", "multiSelect", "or")}|\\b(?:tab|message|true|false|q?\\d+|[a-z_])\\b`,
  "gi",
);
const LEAD_IN = new RegExp(
  `${TOOL}|${words("handOver")}|\\b(?:use|using|call|then|the|via|these|following|user|to|\\d+)\\b|を使|を使用|使用`,
  "gi",
);
/** No text for the user speaks of "the user", or of the skill's own steps and tools. */
const ABOUT_THE_RUN = ignoringCase(
  [
    String.raw`\b(?:the|let|ask|tell|show|if|for|until) user\b(?![- ](?:stor|interf|exper|flow|journ|facing|level|skill|need))`,
    String.raw`\b(?:to|at|from|repeat|re-?run|skip) (?:step|phase) \d|\bSkill\(|\bsub-?agent_type\b`,
    TOOL,
  ].join("|"),
);

const ORDERS = [
  String.raw`(?:ask (?:which|what|for|how|whether|them)|warn|tell them|prompt for|loop back|route to|(?:mark|set) status)\b`,
  // A variable or a script is the model's to handle. A slash command may be the user's.
  String.raw`(?:set|store|record) \x60?[a-z]+_\w`,
  String.raw`(?:run|execute) \x60(?:[~$]|\.{1,2}/|(?:ba)?sh )`,
];
const ORDER = ignoringCase(String.raw`(?:^|[(;]|\s[—–-]\s)\s?`, anyOf(...ORDERS));

/** Whether a text has words other than those that label the parts of a question. */
export function saysSomething(text: string): boolean {
  return /\p{L}/u.test(text.replace(LABELS, ""));
}

/** Whether a line says no more than to use the tool. */
export function onlyNamesTool(text: string): boolean {
  return !saysSomething(text.replace(LEAD_IN, ""));
}

export function isForTheModel(text: string): boolean {
  return ABOUT_THE_RUN.test(text);
}

/** The same for a description, where "(ask which one)" is an order. In a label, "Ask more" is the user's own voice. */
export function describesWhatToDo(text: string): boolean {
  return isForTheModel(text) || ORDER.test(text);
}
