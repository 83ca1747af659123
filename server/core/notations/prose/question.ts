import { hasPlaceholder } from "../../model/placeholders";
import type { OptionList, Question, QuestionSet } from "../../model/question";
import type { Source } from "../../text/source";
import type { Span } from "../../text/span";
import { hasWord } from "../../text/words";
import { isGenerated, opensCount } from "./counts";
import type { Evidence } from "./evidence";
import { ENDS_IN_COLON, OPTIONS_LABEL, OPTIONS_WORD, REMARK, SERIES_LABEL, TAB_LABEL } from "./grammar";
import { withDistinctLabels } from "./labels";
import type { Line } from "./lines";
import type { ProseOption } from "./option";
import type { Parts } from "./parts";
import { cut, masked } from "./text";

/** A question that was read from Markdown. Only its notation sees the lines. */
export interface ProseQuestion extends Question {
  options: Omit<OptionList, "items"> & { items: ProseOption[] };
  parts: Parts;
  /** From the first that gives a part of it to the last. */
  lines: Line[];
  /** The line that holds its options, or the one right above them. */
  lead: Line | undefined;
}

export interface ProseSet extends QuestionSet {
  questions: ProseQuestion[];
}

/** How a lone item shows that it holds several. */
const HOLDS_SEVERAL = /\s[/|]\s|["”`],?\s+(?:or\s+)?["“`]|\s\(?B\)/;
/** A rule for too many options stands this close after them. */
const RULE_REACH = 2;

export function isProseSet(set: QuestionSet): set is ProseSet {
  return set.notation === "prose";
}

/** Whether only spaces and separators stand between the options, so that they can be moved one by one. */
export function hasPlainGaps({ text }: Source, { options: { items } }: ProseQuestion): boolean {
  return items
    .slice(1)
    .every(({ start }, index) => !hasWord(text.slice(items[index]?.end, start).replace(/\b(?:or|and)\b/, "")));
}

/** `end` is the question's last line: that of its options, or of a field after them. */
export function questionOf(evidence: Evidence, passage: readonly Line[], end: Line): ProseQuestion {
  const { sign, lead, leads, parts, options } = evidence;
  const [first = end, last = end] = [options[0], options.at(-1)];
  // A line that ends in a colon is about what follows it.
  const afterwords = passage
    .slice(end.index + 1, end.index + 1 + RULE_REACH)
    .filter(({ body }) => !ENDS_IN_COLON.test(body.value));
  const around = [...leads.map(({ line }) => line), ...afterwords];
  const isOpen = around.some((line) => line !== parts.question?.line && opensCount(wordsOutside(line, first)));
  const items = withDistinctLabels(options).map((option) =>
    isOpen || isRemark(option, options) ? { ...option, isCertain: false } : option,
  );

  const label = leads.find((each) => SERIES_LABEL.test(each.text.value) || TAB_LABEL.test(each.text.value));
  const flag = parts.multiSelect?.value.start === parts.multiSelect?.line.body.start ? parts.multiSelect : undefined;
  const text = parts.question?.value;
  const top = text && leads.find(({ line }) => line.start <= text.start);
  const own = [top, parts.header, flag, label, options[0]].map((part) => part?.line);
  const start = Math.min(...[...own, sign === "label" ? lead : undefined].map((line) => (line ?? evidence.last).index));
  const lines = passage.slice(start, end.index + 1);
  const list = { start: first.start, end: last.end };
  return {
    start: lines[0]?.start ?? list.start,
    end: Math.max(end.end, list.end),
    values: {
      question: text,
      header: parts.header?.value,
      multiSelect: parts.multiSelect?.value,
      options: { ...list, value: "", form: "computed" },
    },
    key: undefined,
    text,
    options: {
      ...list,
      name: (sign === "label" && lead && optionsWordIn(lead)) || (options[0]?.whole ?? list),
      items,
      isOpenEnded: items.some(({ isCertain }) => !isCertain) || mayBeCutShort(evidence, passage),
      isDamaged: false,
    },
    labels: items.flatMap((item) => item.label ?? []),
    isDamaged: false,
    parts,
    lines,
    lead,
  };
}

/** A last item that may speak to the model: "Default: Peas", or a plain sentence after labels in marks. */
function isRemark(option: ProseOption, options: readonly ProseOption[]): boolean {
  if (option !== options.at(-1) || !option.line) return false;
  const { value } = option.line.body;
  const isOddOneOut = options.every((other) => !other.wrap === (other === option));
  return REMARK.test(value) || (isOddOneOut && !option.letter && value.endsWith("."));
}

/** A line's words, up to any options that it holds. */
function wordsOutside({ body, end }: Line, options: Span): string {
  return body.start < options.start && options.start < end
    ? cut(body, 0, options.start - body.start).value
    : body.value;
}

function optionsWordIn({ body }: Line): Span | undefined {
  const match = OPTIONS_LABEL.exec(body.value) ?? OPTIONS_WORD.exec(masked(body));
  const name = match?.groups?.name ?? "";
  const start = body.value.indexOf(name, match?.index);
  return name ? cut(body, start, start + name.length) : undefined;
}

/** Whether one item may be less than the whole list, as where more follow a line that is no item. */
function mayBeCutShort({ options: [only, second], last }: Evidence, passage: readonly Line[]): boolean {
  if (!only?.line || second) return false;
  const next = passage[last.index + 1];
  const isUnread = next?.kind === "opaque" && next.leaf.kind !== "fence";
  const runsOn = isUnread || next?.leaf === last.leaf || (!!next?.marker && next.parent === only.line.parent);
  // With nothing to mark it as a label, it may describe the options.
  const isPlain = !only.wrap && !only.letter;
  const written = only.letter ? only.whole.value : only.line.body.value;
  return runsOn || isPlain || hasPlaceholder(only.whole.value) || isGenerated(written) || HOLDS_SEVERAL.test(written);
}
