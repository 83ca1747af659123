import { fenceOf } from "../../../markdown/lines";
import type { Document } from "../../../model/document";
import type { Option, Question, QuestionSet, Value } from "../../../model/question";
import { wordsIn } from "../../../text/lost-words";
import type { Source } from "../../../text/source";
import { sharesText } from "../../../text/span";
import { hasAtLeastWords } from "../../../text/words";
import { usesMarks } from "../../references/carry";
import { FIELD, QUESTION_MARK, RECOMMENDED, SERIES_LABEL } from "../grammar";
import { isItem, type Line } from "../lines";
import type { ProseQuestion, ProseSet } from "../question";
import { after, asValue, unwrapped } from "../text";
import { saying } from "../vocabulary";
import { linesAround } from "./layout";
import { describesWhatToDo } from "./wording";

/** A name of this many words is a sentence. */
const SENTENCE = 5;
const ENDS_RECOMMENDED = new RegExp(String.raw`\s(${RECOMMENDED.source})$`, "i");
const RECOMMENDS = saying("recommended");

/** The set as a call has to spell it out, in the author's words alone. */
export function expand(document: Document, set: ProseSet): QuestionSet {
  const keepsMarks = set.questions.some((question) => usesMarks({ document, set, question }));
  const questions = set.questions.map((question): Question => {
    const { options, values } = question;
    const lines = linesAround(document, options ?? question).filter((line) => sharesText(line, question));
    const parted =
      options?.items.map((option) => withRecommendedLabel(withAsideAsDescription(document.source, option))) ?? [];
    // The brackets may be all that tells two options apart.
    const areDistinct = new Set(parted.map(({ label }) => label?.value)).size === parted.length;
    const items = options?.items.map((written, index) => {
      const option = (areDistinct && parted[index]) || written;
      const marked =
        keepsMarks && (option.mark || options.items.length > set.host.options.max)
          ? withMark(document.source, option, index)
          : option;
      const { description, notes = [] } = option;
      const isOrder = description && describesWhatToDo(description.value);
      if (!isOrder) return marked;
      const orders = orderInBranch(document, written) ? notes : [description, ...notes];
      return { ...marked, description: undefined, notes: orders };
    });
    const title = titleOf(question, lines);
    const text =
      question.text && title?.start !== question.text.start
        ? withLineBreaks(document.source, question.text, lines)
        : undefined;
    const header = values.header ?? title;
    return {
      ...question,
      text,
      values: { ...values, question: text, header },
      options: options && items && { ...options, items },
    };
  });
  return { ...set, questions };
}

/** An option's order to the model, if the option's own branch gives it too, so that it needs no second one. */
export function orderInBranch(document: Document, option: Option): string | undefined {
  const { source } = document;
  const order = option.description?.value;
  if (!order || !describesWhatToDo(order)) return undefined;
  const isRepeated = document.branches().some(({ option: named, phrase }) => {
    const said = named === option ? wordsIn(source.text.slice(phrase.end, source.lineEnd(phrase.end))) : [];
    return said.length > 0 && wordsIn(order).every((word) => said.includes(word));
  });
  return isRepeated ? order : undefined;
}

/** "Density" in `Q2: Density` names a question, and does not ask it. */
export function titleOf({ text }: ProseQuestion, lines: readonly Line[]): Value | undefined {
  const isName = ({ value }: Value): boolean =>
    value !== "" && !hasAtLeastWords(value, SENTENCE) && !QUESTION_MARK.test(value) && !/[.:：。(（]/.test(value);
  const series = lines
    .flatMap(({ body }) => after(unwrapped(body), SERIES_LABEL) ?? [])
    .map((rest) => asValue(unwrapped(rest)));
  return [...(text ? [text] : []), ...series].find(isName);
}

/** In "Stash (restored once the run ends)", the brackets describe the option. A label that the text repeats stays whole. */
function withAsideAsDescription({ text }: Source, option: Option): Option {
  const { label, description } = option;
  const [, name, aside] = (!description && label && /^([^()]+) \(([^()]+)\)$/.exec(label.value)) || [];
  if (!label || !name || !aside || !hasAtLeastWords(aside, SENTENCE) || RECOMMENDS.test(aside)) return option;
  if (text.includes(`"${label.value}"`, label.end)) return option;
  return { ...option, label: { ...label, value: name }, description: { ...label, value: aside } };
}

/** A "(Recommended)" at the end of the line is about the whole option, and hosts want it on the label. */
function withRecommendedLabel(option: Option): Option {
  const { label, description } = option;
  const found = description && ENDS_RECOMMENDED.exec(description.value);
  if (!label || !description || !found?.[1] || RECOMMENDS.test(label.value)) return option;
  return {
    ...option,
    label: { ...label, value: `${label.value} ${found[1].replace(/[*_]/g, "")}` },
    description: { ...description, value: description.value.slice(0, found.index) },
  };
}

/** A label keeps its letter, as the author wrote it, where the text goes by that. */
function withMark({ text }: Source, option: Option, index: number): Option {
  const { label, mark } = option;
  const brackets =
    mark && /[[(]/.test(text.charAt(mark.start - 1)) ? text.slice(mark.start - 1, mark.end + 1) : undefined;
  const lead = brackets ?? `${mark && !/^\d/.test(mark.value) ? mark.value : index + 1})`;
  return { ...option, label: label && { ...label, value: `${lead} ${label.value}` } };
}

/** Reading puts a text on one line. Its paragraphs, items and labelled lines were broken on purpose. */
function withLineBreaks(source: Source, text: Value, lines: readonly Line[]): Value {
  const own = lines.filter((line) => sharesText(line, text));
  if (own.length < 2 && !source.slice(text).includes("\\n")) return text;
  const parts = own.map((line, index) => {
    const written = source.text.slice(Math.max(line.start, text.start), Math.min(line.end, text.end));
    const isOwnLine = (fenceOf(line) && !/^\p{Ll}/u.test(written)) || isItem(line) || FIELD.test(line.body.value);
    const lineBreak = line.followsBlank ? "\n\n" : isOwnLine ? "\n" : " ";
    return (
      (index > 0 ? lineBreak : "") +
      written
        .replace(/\s+/g, " ")
        .replace(/\*\*([^*]+)\*\*/g, "$1")
        .replaceAll("\\n", "\n")
        .replaceAll('\\"', '"')
    );
  });
  return { ...text, value: parts.join("").replace(/^["“]([^"“”]*)["”](?=\n\n)/, "$1") };
}
