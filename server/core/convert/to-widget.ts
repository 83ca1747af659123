import { withoutSeparators } from "../hosts/payload";
import { TOO_MANY_WORDS } from "../hosts/widget";
import { fenced } from "../notations/fence";
import { blockText, type PlainQuestion } from "../notations/widget/intake";
import { FreshNames } from "../text/names";
import { hasClosingPunctuation, questionMarkFor } from "../text/punctuation";
import { hasAtLeastWords, onOneLine } from "../text/words";
import type { Losses } from "./losses";
import type { Portable } from "./portable";

export function toPlainQuestions(questions: readonly Portable[], losses: Losses): PlainQuestion[] {
  const keys = new FreshNames();
  return questions.map((portable) => {
    const { name, question, options } = portable;
    const plain = withoutSeparators("key", name).replace(/(?<![?？؟])[?？؟]+$/, "");
    const key = keys.take(plain || "Answer");
    if (hasAtLeastWords(key, TOO_MANY_WORDS))
      losses.add("Keys of five words or more are kept, and need shortening", portable);
    const fresh = new FreshNames();
    const labels = options.map(({ label }) => fresh.take(withoutSeparators("label", label)));
    if (labels.some((label, index) => label !== options[index]?.label))
      losses.add("Labels that would split the payload are rewritten", portable);
    if (labels.some((label) => hasAtLeastWords(label, TOO_MANY_WORDS)))
      losses.add("Labels of five words or more are kept, and need shortening", portable);
    return {
      key,
      question: hasClosingPunctuation(question) ? question : question + questionMarkFor(question),
      options: labels,
    };
  });
}

/** The block in its fence, and under it the descriptions that the widget has no place for. */
export function writeBlock(questions: readonly Portable[], plain: readonly PlainQuestion[]): string {
  const meanings = plain.flatMap(({ key, options: labels }, index) =>
    (questions[index]?.options ?? []).flatMap(({ description }, option) =>
      description.trim() ? onOneLine(`- ${key}, ${labels[option]}: ${description}`) : [],
    ),
  );
  const notes = meanings.length > 0 ? `\n\nWhat the options mean:\n\n${meanings.join("\n")}` : "";
  return fenced(blockText(plain)) + notes;
}
