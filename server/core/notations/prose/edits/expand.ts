import type { Document } from "../../../model/document";
import type { QuestionSet, Value } from "../../../model/question";
import { suggestKey } from "../../../text/names";
import { spanAt } from "../../../text/span";
import { characterCount } from "../../../text/words";
import type { ProseSet } from "../question";
import { isMarkUsed } from "./marks";

/** Prose may leave the question's text to the model, but a call needs one. */
const STAND_IN_TEXT = "Which do you choose?";

/** The set as a call has to spell it out. A label keeps its letter where a branch goes by that. */
export function expand(document: Document, set: ProseSet): QuestionSet {
  const questions = set.questions.map((question) => {
    const { options, values } = question;
    const keepsMarks = options?.items.some((option) => isMarkUsed({ document, set, question }, option));
    const items = (options?.items ?? []).map((option) => {
      const [label, mark] = [option.label, keepsMarks && option.mark];
      return label && mark ? { ...option, label: { ...label, value: `${mark.value}) ${label.value}` } } : option;
    });
    const made = (value: string): Value => ({ ...(options?.name ?? set.name), value, form: "string" });
    const text = question.text ?? made(STAND_IN_TEXT);
    const header = values.header ?? made(headerFrom(question.text?.value ?? titleAbove(document, set), set));
    return {
      ...question,
      text,
      values: { ...values, question: text, header },
      options: options && { ...options, items },
    };
  });
  return { ...set, questions };
}

const STEP_NUMBER = /^[#\s*]*(?:(?:step|phase)\s+)?(?:\d[\w.]*)?[\s:.—–-]*/i;

function titleAbove(document: Document, set: ProseSet): string {
  const line = spanAt(document.sections, set.start)?.title?.value ?? "";
  return line.replace(STEP_NUMBER, "");
}

/** A header that the author did not write should not be too long for the host. */
function headerFrom(text: string, { host }: ProseSet): string {
  const fits = (words: string[]): boolean => characterCount(words.join(" ")) <= (host.header?.max ?? Infinity);
  const words = suggestKey(text)?.split(" ") ?? [];
  while (words.length > 0 && !fits(words)) words.pop();
  return words.join(" ") || "Choice";
}
