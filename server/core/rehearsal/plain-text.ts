import type { Candidate } from "./pairing";
import { isQuestion } from "./wording";

/** A bullet, a number or a letter, perhaps in bold. */
const LIST_MARKER = /^[\s>]*(?:[-*+•]\s+|\**\(?(?:\d{1,2}|[A-Za-z])[.)]\**\s+)+/;
const LEAD_IN = /[:：][\s*_]*$/;
const SENTENCE_END = /(?<=[.!?؟][*_"”]{0,3})\s+|(?<=[。！？])/;
const FENCE = /^\s*(?:```|~~~)/;
/** A message is searched this far, since each question in it is held against each that is written. */
const MOST_QUESTIONS = 100;

/** The questions in a message, and the sentences that lead into a list, each with the list under it as its options. */
export function questionsInText(message: string): Candidate[] {
  const found: Candidate[] = [];
  let isInFence = false;
  let open: Candidate | undefined;
  for (const line of message.split("\n")) {
    if (FENCE.test(line)) isInFence = !isInFence;
    if (isInFence || !line.trim()) continue;
    const content = line.replace(LIST_MARKER, "").replaceAll("**", "").trim();
    const sentences = content.split(SENTENCE_END);
    const asking = sentences.filter(isQuestion);
    const isItem = LIST_MARKER.test(line);
    if (asking.length === 0 && open && (isItem || open.options.length === 0)) {
      open.passage += `\n${content}`;
      if (isItem) open.options.push({ label: content, description: "" });
      continue;
    }
    if (asking.length === 0 && LEAD_IN.test(content)) asking.push(sentences.at(-1) ?? content);
    const questions = asking.slice(0, MOST_QUESTIONS - found.length).map((each) => plainQuestion(each, content));
    found.push(...questions);
    open = questions.at(-1);
  }
  return found;
}

function plainQuestion(question: string, line: string): Candidate {
  const passage = line.slice(line.indexOf(question));
  return { key: "", header: "", question, control: "text", options: [], hasOther: false, isOpenEnded: false, passage };
}
