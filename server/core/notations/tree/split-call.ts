import type { Document } from "../../model/document";
import type { QuestionSet } from "../../model/question";
import { type Attempt, insert, remove, replace, together } from "../../text/edit";
import { recountCalls } from "../lead-in";
import { followAnswers, STARTS_STATEMENT } from "./follow-answers";
import { afterComma } from "./members";
import type { TreeSet } from "./question";

/** What stands before a call on its line and must stand before each part: an assignment, `await`, or a YAML key. */
const LEAD = /(?:(?<declared>(?:(?:const|let|var) +)?\w+)(?<equals> *= *))?(?<rest>await +|(?:- +)?(?:\w+: +)?)$/;

/** After a call: a bracket, an operator, an arrow to a variable, a cast, or a member. */
const GOES_ON = /^[ \t]*(?:[,)[?|&+→]|[-=]>|(?:as|satisfies)\b)|^\s*\.\w/;

function textBefore({ source }: Document, call: QuestionSet): string {
  return source.text.slice(Math.max(source.lineStart(call.start), call.start - 200), call.start);
}

/** JSON or YAML that nothing can follow in its fence, unlike a statement or an item of a list. */
function isDocument(document: Document, call: QuestionSet): boolean {
  if (call.notation === "code") return document.source.slice(call.name) !== call.name.value;
  return !LEAD.exec(textBefore(document, call))?.groups?.rest?.startsWith("-");
}

/** Whether a call is a part of something larger in its fence, which a second fence would cut in two. */
function isNested({ source, markdown }: Document, call: QuestionSet): boolean {
  const from = markdown.fenceAt(call.start)?.content.start ?? source.lineStart(call.start);
  const first = from + source.text.slice(from).search(/\S/);
  return first < call.start && source.indentAt(call.start).length > first - source.lineStart(first);
}

/** Whether a second call can simply follow this one. As an operand or under a bare `if`, it would change the code. */
function standsAlone(document: Document, call: QuestionSet): boolean {
  const { source } = document;
  // YAML has no closer to repeat, so the first part would lose its parenthesis.
  if (call.notation === "yaml" && source.text[call.name.end] === "(") return false;
  if (isDocument(document, call)) return !isNested(document, call);
  if (call.notation === "yaml") return true;
  const written = source.text.slice(Math.max(0, call.start - 200), call.start);
  const before = written.replace(LEAD, "").replace(/\/\/.*(?=\r?\n)/g, "");
  const line = before.slice(before.lastIndexOf("\n") + 1);
  // In `this.reply =` or `reply: Reply =`, the last word is not the variable.
  if (LEAD.exec(written)?.groups?.declared && !STARTS_STATEMENT.test(line)) return false;
  const isGoverned = /[=([{?&|<]|\b(?:return|if|else|yield)\b/i.test(line);
  const continuesLine =
    /(?:[=([?&|]|=>|\b(?:else|await|return)|\b(?:if|for|while) ?\(.*\))\s*$/.test(before) && !line.trim();
  return !isGoverned && !continuesLine && !GOES_ON.test(source.text.slice(call.end, call.end + 80));
}

/** Ends the call and starts it again after every `size` questions. The questions themselves are not touched. */
export function splitCall(document: Document, call: TreeSet, size: number): Attempt {
  const { list } = call;
  if (!list || !standsAlone(document, call))
    return { refusal: "The call is a part of other code, which a second call would change." };
  const { source } = document;
  const { text } = source;
  const isBlockYaml = text[list.start] === "-";
  const before = textBefore(document, call);
  const { declared, equals, rest = "" } = LEAD.exec(before)?.groups ?? {};
  const head = source.slice({ start: call.start, end: isBlockYaml ? list.start : list.start + 1 });
  const opening = isBlockYaml ? head.replace(/(?<![ \t])(?:[ \t]+(?:#.*)?)?(?:\r?\n[ \t>]*(?:#.*)?)*$/, "") : head;
  const padding = source.startsLine(list.end - 1) ? source.breakAt(list.end - 1) : "";
  const closing = isBlockYaml
    ? ""
    : padding + source.slice({ start: list.end - 1, end: call.end + Number(text[call.end] === ";") });
  const lineBreak =
    source.eolAt(call.start) +
    source.indentAt(call.start).slice(0, rest.startsWith("-") ? before.length - rest.length : undefined);
  const between = (isDocument(document, call) ? nextFence(document, call) : "") + lineBreak;

  const variable = declared?.replace(/^.* /, "");
  const suffixFor = (index: number): string => (index < size ? "" : String(Math.floor(index / size) + 1));
  const followers = followAnswers(document, call, variable, suffixFor);
  if (!followers) return { refusal: "A use of the call's result cannot be traced to its question." };

  const restarts = call.questions.flatMap(({ node }, index) => {
    const previous = call.questions[index - 1]?.node;
    if (!previous || index % size !== 0) return [];
    const restart = `${closing}${between}${declared ? `${declared}${suffixFor(index)}${equals}` : ""}${rest}${opening}`;
    const comma = { start: previous.end, end: afterComma(source, previous.end) ?? previous.end };
    const lineEnd = source.lineEnd(previous.end);
    // A bare YAML list has no opening to repeat: its next line already starts the new part.
    if (node.start > lineEnd)
      return [remove(comma), insert(lineEnd, opening ? restart : restart.replace(/[\s>]+$/, ""))];
    return [replace(text.slice(comma.end, node.start).trim() ? comma : { ...comma, end: node.start }, restart)];
  });
  return together(restarts, followers, recountCalls(document, call, Math.ceil(call.questions.length / size)));
}

/** Two JSON or YAML documents cannot share a fence, so each part of such a call gets its own. */
function nextFence({ source, markdown }: Document, call: QuestionSet): string {
  const fence = markdown.fenceAt(call.start);
  if (!fence) return "";
  const lineBreak = source.breakAt(fence.start);
  const opener = source.slice({ start: fence.start, end: source.lineEnd(fence.start) });
  return lineBreak + (/^(?:`+|~+)/.exec(opener)?.[0] ?? "") + lineBreak.replace(/[ \t]+$/, "") + lineBreak + opener;
}
