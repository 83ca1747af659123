import type { Option } from "../../model/question";
import { stringLiteral } from "../../syntax/quotes";
import { type Field, fieldNamed, type Node } from "../../syntax/tree";
import { type Attempt, type Edit, insert, remove, replace, sliceWith, together } from "../../text/edit";
import type { Source } from "../../text/source";
import type { Span } from "../../text/span";
import { describeRest, followUpSentence, moreOptionsFor, NOT_FIXED, pagesOf } from "../follow-up";
import type { QuestionPlace } from "../notation";
import { carryBranches } from "../references/carry";
import { quoteIn } from "./members";
import { isPlainPair } from "./options";
import { optionListOf, type TreeSet } from "./question";

/**
 * The follow-up is a copy of the call with this question alone. It goes after the fence, under a sentence that says
 * when to ask it, so that no code around the call changes its meaning.
 */
export function splitQuestion(place: QuestionPlace<TreeSet>, size: number): Attempt {
  const { document, set, question } = place;
  const { source, markdown } = document;
  const items = question.options?.items ?? [];
  const nodes = optionListOf(question)?.items ?? [];
  const [first, second, last] = [items[0], items[1], items.at(-1)];
  if (!first || !second || !last || set.isDamaged) return { refusal: "The call has a syntax error." };
  if (items.some(({ isCertain }) => !isCertain)) return NOT_FIXED;
  if (set.comments.some(({ start }) => first.start < start && start < source.lineEnd(last.end)))
    return { refusal: "A comment would be separated from its option." };

  const separator = source.slice({ start: first.end, end: second.start });
  const quote = set.notation === "code" ? quoteIn(source, question.node) : '"';
  const pages = pagesOf(items, size);
  const optionsOn = (page: number): Edit => {
    const [own = [], ...rest] = pages.slice(page);
    const more =
      rest.length > 0 ? separator + moreOption(source, nodes[0] as Node, quote, moreOptionsFor(question), rest) : "";
    return replace(
      { start: first.start, end: last.end },
      source.slice({ start: own[0]?.start ?? 0, end: own.at(-1)?.end ?? 0 }) + more,
    );
  };

  const lastOfCall =
    document.sets.findLast(({ sharedCall }) => sharedCall && sharedCall.start === set.sharedCall?.start) ?? set;
  const fence = markdown.fenceAt(lastOfCall.start);
  if (fence && fence.content.end === fence.end) return { refusal: "The call's fence is not closed." };
  const lineBreak = source.breakAt((fence ?? set).start);
  const gap = lineBreak.replace(/(?<![ \t])[ \t]+$/, "") + lineBreak;
  const ownFence = markdown.fenceAt(set.start);
  const opener = ownFence ? source.slice({ start: ownFence.start, end: source.lineEnd(ownFence.start) }) : "```";
  const followUps = pages.slice(1).map((_, index) => {
    const lines = [opener, ...copyOfCall(place, optionsOn(index + 1)), /^(?:`+|~+)/.exec(opener)?.[0]];
    return `${gap}${followUpSentence(set, question, index + 1)}:${gap}${lines.join(lineBreak)}`;
  });
  const end = source.lineEnd((fence ?? set).end);
  const after = source.hasTextAt(source.nextLineStart(end)) ? gap.slice(0, -lineBreak.length) : "";
  // A label takes its letter along, so only a branch that counts the options has to change.
  return together([optionsOn(0), insert(end, followUps.join("") + after)], carryBranches(place, new Map(), "split"));
}

/** The lines of the call with only this question, and with its options replaced. */
function copyOfCall({ document: { source }, set, question }: QuestionPlace<TreeSet>, options: Edit): string[] {
  const indent = /^[\s>]*/.exec(source.slice({ start: source.lineStart(set.start), end: set.start }))?.[0] ?? "";
  const start = set.notation === "yaml" ? source.lineStart(set.start) + indent.length : set.start;
  const others: Span[] = [
    { start: set.questions[0]?.start ?? question.start, end: question.start },
    { start: question.end, end: set.questions.at(-1)?.end ?? question.end },
  ];
  const text = sliceWith(source, { start, end: set.end }, [...others.map(remove), options]);
  return text
    .split(/\r\n?|\n/)
    .map((line, index) =>
      index > 0 && line.startsWith(indent) ? line.slice(indent.length) : line.replace(/^[\s>]+$/, ""),
    );
}

/** "More options" in the shape of another option: a plain string, or its label and description. */
function moreOption(source: Source, model: Node, quote: string, more: string, rest: readonly Option[][]): string {
  const label = stringLiteral(more, quote);
  if (model.kind !== "object" || isPlainPair(model)) return label;
  const [first, second] = model.fields;
  const written = (field: Field | undefined, value: string): string[] =>
    field?.value ? [source.slice({ start: field.start, end: field.value.start }) + value] : [];
  const fields = [
    ...written(fieldNamed(model, "label"), label),
    ...written(fieldNamed(model, "description"), stringLiteral(describeRest(rest.flat()), quote)),
  ];
  const opening = source.slice({ start: model.start, end: first?.start ?? model.start });
  const between = first && second ? source.slice({ start: first.end, end: second.start }) : "";
  return (
    opening + fields.join(between) + source.slice({ start: model.fields.at(-1)?.end ?? model.end, end: model.end })
  );
}
