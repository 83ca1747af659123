import type { Pairable } from "./pairing";
import { isQuestion } from "./wording";

/** A bullet, a number or a letter, perhaps in bold. */
const LIST_MARKER = /^[\s>]*(?:[-*+•]\s+|\**\(?(?:\d{1,2}|[A-Za-z])[.)]\**\s+)+/;
const LEAD_IN = /[:：][\s*_]*$/;
const SENTENCE_END = /(?<=[.!?؟][*_"”]{0,3})\s+|(?<=[。！？])/;
const FENCE = /^\s*(?:```|~~~)/;
/** `## What's next?`, or the same in bold. */
const TITLE = /^\s*(?:#{1,6} |\*\*[^*]*\*\*\s*$)/;
/** It asks without a question mark. */
const REQUEST =
  /\b(?:let me know|tell me|please (?:choose|pick|select|confirm)|(?:reply|respond|answer) with)\b|^(?:choose|pick|select)\b/i;
/** After a question, it says how to answer: "Give me a path." or "(yes/no)". */
const HOW_TO_ANSWER = /^(?:\(.*\)\.?$|(?:give me|send me|paste|type|say|reply|enter)\b)/i;
/** Nobody asks this as a figure of speech. */
const FOR_THE_USER = /^(?:ok(?:ay)? (?:to|if)|(?:shall|should|may) I|do you want|would you like|want me to)\b/i;
/** A message is searched this far, since each question in it is held against each that is written. */
const MOST_QUESTIONS = 100;

export interface PlainQuestion extends Pairable {
  /** Nothing follows but its options and other questions, so the message waits for an answer to it. */
  isLeftOpen: boolean;
  /** It is meant for the user, whatever follows it. */
  isDirect: boolean;
}

/** The questions in a message, and the sentences that lead into a list, each with the list under it as its options. */
export function questionsInText(message: string): PlainQuestion[] {
  const found: PlainQuestion[] = [];
  let isInFence = false;
  let open: PlainQuestion | undefined;
  for (const line of message.split("\n")) {
    if (FENCE.test(line)) isInFence = !isInFence;
    if (FENCE.test(line) || !line.trim()) continue;
    const content = line
      .replace(LIST_MARKER, "")
      .replace(/^[\s>#]+|\*\*/g, "")
      .trim();
    const sentences = content.split(SENTENCE_END);
    const last = sentences.at(-1) ?? content;
    const isItem = LIST_MARKER.test(line);
    const asking = sentences.filter(isQuestion);
    if (!isItem && !isAsking(last)) for (const earlier of found) earlier.isLeftOpen = false;
    if (asking.length === 0 && open && (isItem || (open.options.length === 0 && !LEAD_IN.test(last)))) {
      open.passage += `\n${content}`;
      if (isItem) open.options.push({ label: content, description: "" });
      continue;
    }
    if (asking.length === 0 && (LEAD_IN.test(last) || REQUEST.test(last))) asking.push(last);
    const mayWait = isAsking(last) && !isInFence && !TITLE.test(line);
    const questions = asking.slice(0, MOST_QUESTIONS - found.length).map(
      (question): PlainQuestion => ({
        ...{ key: "", header: "", question, control: "text", options: [], hasOther: false, isOpenEnded: false },
        passage: content.slice(content.indexOf(question)),
        needsOptions: !isQuestion(question) || line.trimStart().startsWith("#"),
        isDirect: !isInFence && isQuestion(question) && FOR_THE_USER.test(question),
        isLeftOpen: mayWait && isQuestion(question),
      }),
    );
    found.push(...questions);
    open = questions.at(-1);
  }
  return found;
}

function isAsking(sentence: string): boolean {
  return isQuestion(sentence) || REQUEST.test(sentence) || HOW_TO_ANSWER.test(sentence);
}
