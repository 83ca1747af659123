import type { Option } from "../../model/question";
import type { Span, Text } from "../../text/span";
import { BRANCH, CONDITION, DESCRIPTION_FIELD, GENERATED, LABEL_FIELD, LETTER } from "./grammar";
import type { Line } from "./lines";
import { after, asValue, cut, type Enclosed, enclosed, masked, unwrapped } from "./text";

export interface ProseOption extends Option {
  /** The letter alone, without its brackets. */
  letter: Text | undefined;
  /** The label with the description that only a dash parts from it. */
  whole: Text;
  /** The outermost mark around its label. */
  mark: Enclosed["mark"] | undefined;
  /** What it tells the model rather than the user: a condition, or what to do once it is picked. */
  notes: Span[];
  isGenerated: boolean;
  /** Absent where it shares a line with the others. */
  line: Line | undefined;
}

const LETTER_FIRST = new RegExp(String.raw`^(?:\*\*${LETTER}\*\*|${LETTER}|\[_\])`);
const DASH = /\s(?:[—–]|--?)\s|—/;
const ARROW = /(?:^|\s)(?:→|->|=>)\s/;
const LINK = /^\[([^[\]]+)\]\([^()\s]+\)/;
const RECOMMENDED = /^[*_]{0,2}\((?:recommended|default)\)[*_]{0,2}/i;
const JOINER = /^[\s,:.—–-]+/;

/** Reads `[letter] label [— description] [→ note]`, in which marks may enclose the label or all of it. */
export function readOption(text: Text, line?: Line): ProseOption {
  const { letter, head, tail, mark } = takeApart(after(text, LABEL_FIELD) ?? text);
  const [remark, ...asides] = tail.filter(({ value }) => /[\p{L}\p{N}]/u.test(value));
  const recommended = remark && RECOMMENDED.exec(remark.value)?.[0];
  const [outside, ...notes] = remark ? splitAt(cut(remark, recommended?.length ?? 0), ARROW) : [];
  const described = outside && (after(outside, JOINER) ?? outside);
  const isConditional = CONDITION.test(text.value) || (BRANCH.test(text.value) && /[:,]/.test(masked(text)));
  const isNote = !!outside && CONDITION.test(outside.value);

  const [whole = head, ...results] = mark ? [head] : splitAt(head, ARROW);
  // Quotes say exactly where a label ends.
  const isWhole = mark === "quote" || (!!described?.value && !isNote);
  const [label = whole, inside] = isWhole ? [] : splitAt(whole, DASH);
  const children = line ? childrenOf(line) : [];
  const field = children.find(({ body }) => DESCRIPTION_FIELD.test(body.value));
  const written = (isNote || !described?.value ? inside : described) ?? field?.body;
  const description = written?.value ? unwrapped(after(written, DESCRIPTION_FIELD) ?? written) : undefined;

  const isGenerated = GENERATED.test(label.value) || (!!outside && /^\(one\s/.test(outside.value));
  const value = asValue(label);
  return {
    start: line?.start ?? text.start,
    end: line?.last.end ?? text.end,
    label: recommended ? { ...value, value: `${value.value} ${recommended.replace(/[*_]/g, "")}` } : value,
    description: description && asValue(description),
    isCertain:
      !isConditional &&
      !isGenerated &&
      !children.some(({ body }) => /^\W*only\b.*\b(?:show|includ|offer)/is.test(body.value)),
    letter,
    whole,
    mark,
    notes: [
      ...(isNote ? [outside] : []),
      ...results,
      ...notes,
      ...asides,
      ...children
        .filter(({ body }) => body !== written)
        .map(({ body, last }) => ({ start: body.start, end: last.end })),
    ],
    isGenerated,
    line,
  };
}

interface Pieces {
  letter: Text | undefined;
  head: Text;
  /** What follows each mark that encloses the head, innermost first. */
  tail: Text[];
  mark: Enclosed["mark"] | undefined;
}

function takeApart(text: Text): Pieces {
  const [lettered] = LETTER_FIRST.exec(text.value) ?? [];
  if (lettered) {
    const at = lettered.search(/[A-Za-z](?![a-z])\W*$/);
    return { ...takeApart(cut(text, lettered.length)), letter: at < 0 ? undefined : cut(text, at, at + 1) };
  }
  const [link, name = ""] = LINK.exec(text.value) ?? [];
  if (link)
    return { letter: undefined, head: cut(text, 1, name.length + 1), tail: [cut(text, link.length)], mark: "bold" };
  const outer = enclosed(text);
  // In "`npm` or `yarn`" the mark is a part of the label.
  if (!outer?.inside.value || (/^[\p{L}\p{N}+&/]/u.test(outer.rest.value) && !/:$/.test(outer.inside.value)))
    return { letter: undefined, head: text, tail: [], mark: undefined };
  const inner = takeApart(
    outer.inside.value.endsWith(":") ? cut(outer.inside, 0, outer.inside.value.length - 1) : outer.inside,
  );
  return { ...inner, tail: [...inner.tail, outer.rest], mark: outer.mark };
}

/** The parts before and after the first `separator` outside quotes and brackets. */
function splitAt(text: Text, separator: RegExp): Text[] {
  const match = separator.exec(masked(text));
  return match ? [cut(text, 0, match.index), cut(text, match.index + match[0].length)] : [text];
}

function childrenOf(line: Line): Line[] {
  const children: Line[] = [];
  for (let child = line.firstChild; child; child = child.next) children.push(child);
  return children;
}

/** In "No — skip it" and "No — ask later" the dash is a part of each label. */
export function withDistinctLabels(options: readonly ProseOption[]): ProseOption[] {
  const counts = new Map<string | undefined, number>();
  for (const { label } of options) counts.set(label?.value, (counts.get(label?.value) ?? 0) + 1);
  return options.map((option) => {
    const { label, whole, description } = option;
    if (counts.get(label?.value) === 1 || label?.end === whole.end) return option;
    return { ...option, label: asValue(whole), description: description?.end === whole.end ? undefined : description };
  });
}

/** Whether the letters run on without a gap. */
export function areInOrder(options: readonly ProseOption[]): boolean {
  const first = options[0]?.letter?.value.charCodeAt(0) ?? 0;
  return options.every(({ letter }, index) => letter?.value.charCodeAt(0) === first + index);
}
