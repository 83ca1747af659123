import type { Option } from "../../model/question";
import type { Span, Text } from "../../text/span";
import { hasWord } from "../../text/words";
import { hasCondition, isGenerated } from "./counts";
import { BRANCH, DESCRIPTION_FIELD, FIELD, LABEL_FIELD, LETTER, RECOMMENDED } from "./grammar";
import { childrenOf, endOf, isItem, type Line } from "./lines";
import { after, asValue, cut, type Enclosed, enclosed, masked, unwrapped } from "./text";

export interface ProseOption extends Option {
  /** The letter alone, without its brackets. */
  letter: Text | undefined;
  /** The label, with any description that only a dash or a colon parts from it. */
  whole: Text;
  /** The outermost mark around its label. */
  wrap: Enclosed["mark"] | undefined;
  notes: Span[];
  /** Its label and description as one phrase, where they run on: "**Yes**, and push". */
  phrase: string | undefined;
  /** How it reads if its arrow is a part of its label, and leads to no note. */
  withArrow: ProseOption | undefined;
  /** Absent where it shares a line with the others. */
  line: Line | undefined;
}

/** `[_]` is a letter that the model fills in. */
const LETTER_FIRST = new RegExp(String.raw`^(?:\*\*${LETTER}\*\*|${LETTER}|\[_\])`);
const IN_BRACES = /^\{\s*label:.*\},?$/s;
const LINK = /^\[([^[\]]+)\]\([^()\s]+\)/;
/** The one in "1 - 10" or "$5k – $20k" makes a range. */
const DASH = /(?!(?<=\d\S{0,2})\s\S+\s\p{Sc}?\d)\s(?:–|--?)\s|—/u;
/** "Step 2: Build" is a name, not a name and its description. */
const COLON_AFTER_NAME = /(?<=^[^:]{2,40})(?<!\d):\s/;
/** The one in "Upgrade v1 → v2" is between two numbers. */
const ARROW = /(?!(?<=\d)\s\S+\sv?\d[\w.]*(?:$|\s[—–(-]|:))(?:^|\s)(?:→|->|=>)\s/;
const CLOSING_ASIDE = /\s(?=\(x+\)\.?$)/;
const RUNS_ON = /^[,(\p{L}]/u;
const JOINER = /^[\s,:.—–-]+/;
const STARTS_RECOMMENDED = new RegExp(`^${RECOMMENDED.source}`, "i");
/** A line under an option that is about whether to offer it. */
const ON_OFFERING = /^\W{0,3}(?:condition|(?:only|show|include|offer|omit|hide).*\b(?:if|when|unless|condition))/is;
const TO_THE_MODEL = [ON_OFFERING, BRANCH, FIELD, /^(?:→|->|=>)/];

/** Reads `[letter] label [— description] [→ note]`, in which marks may enclose the label or all of it. */
export function readOption(text: Text, line?: Line, keepsArrow = false): ProseOption {
  const { letter, head, tail, mark } = takeApart(text);
  const [following, ...asides] = tail.filter(({ value }) => hasWord(value));
  const [recommended = ""] = STARTS_RECOMMENDED.exec(following?.value ?? "") ?? [];
  const [outside, ...results] = following ? splitAt(cut(following, recommended.length), ARROW) : [];
  const [whole = head, ...plainResults] = mark || keepsArrow ? [head] : splitAt(head, ARROW);

  const { given, condition } = readRemark(outside);
  // Quotes say exactly where a label ends, and so does a description outside its marks.
  const [label = whole, inside] = mark === "quote" || given ? [] : labelAndDescription(whole, mark);
  const children = line ? childrenOf(line) : [];
  const written = given ?? inside ?? descriptionAmong(children);
  const under = children.filter(({ body }) => body !== written);

  const isUncertain =
    hasCondition(text.value) ||
    isGenerated(label.value) ||
    (!!outside?.value.startsWith("(") && isGenerated(outside.value)) ||
    under.some(({ body }) => ON_OFFERING.test(body.value));
  const name = asValue(label);
  return {
    start: line?.start ?? text.start,
    end: line ? endOf(line) : text.end,
    label: recommended ? { ...name, value: `${name.value} ${recommended.replace(/[*_]/g, "")}` } : name,
    description: written?.value ? asValue(unwrapped(after(written, DESCRIPTION_FIELD) ?? written)) : undefined,
    isCertain: !isUncertain,
    letter,
    whole,
    phrase: given && mark !== "quote" ? phraseOf(name, outside) : undefined,
    withArrow: plainResults.length > 0 ? readOption(text, line, true) : undefined,
    wrap: mark,
    mark: letter ?? numberOf(line),
    notes: [
      ...(condition ? [condition] : []),
      ...plainResults,
      ...results,
      ...asides,
      ...under.map(({ body, last }) => ({ start: body.start, end: last.end })),
    ],
    line,
  };
}

/** What follows a label's marks: a description, a condition, or a description with its condition in brackets. */
function readRemark(outside: Text | undefined): { given?: Text; condition?: Text } {
  if (!outside) return {};
  const remark = after(outside, JOINER) ?? outside;
  if (!hasCondition(outside.value)) return remark.value ? { given: remark } : {};
  const [given = remark, aside] = splitAt(remark, CLOSING_ASIDE);
  const isOnlyInAside = aside && hasCondition(aside.value) && !hasCondition(`— ${given.value}`);
  return isOnlyInAside ? { given, condition: aside } : { condition: remark };
}

/** A `Description:` bullet, or one plain line right under the label. */
function descriptionAmong(children: readonly Line[]): Text | undefined {
  const [only, second] = children;
  const isPlain =
    only?.kind === "text" &&
    !second &&
    !isItem(only) &&
    only.leaf === only.parent?.leaf &&
    !TO_THE_MODEL.some((pattern) => pattern.test(only.body.value));
  return isPlain ? only.body : children.find(({ body }) => DESCRIPTION_FIELD.test(body.value))?.body;
}

function phraseOf(label: Text, rest: Text | undefined): string | undefined {
  if (!rest || !RUNS_ON.test(rest.value)) return undefined;
  return label.value + (rest.value.startsWith(",") ? "" : " ") + asValue(rest).value;
}

interface Pieces {
  head: Text;
  /** What follows each mark that encloses the head, innermost first. */
  tail: Text[];
  letter?: Text;
  mark?: Enclosed["mark"];
}

function takeApart(written: Text, mayHaveLetter = true): Pieces {
  const fields = IN_BRACES.test(written.value) ? cut(written, 1, written.value.lastIndexOf("}")) : written;
  const text = after(fields, LABEL_FIELD) ?? fields;
  const [lettered] = (mayHaveLetter && LETTER_FIRST.exec(text.value)) || [];
  if (lettered) {
    const at = lettered.search(/[A-Za-z\d]\W*$/);
    return { ...takeApart(cut(text, lettered.length), false), letter: at < 0 ? undefined : cut(text, at, at + 1) };
  }
  const [link, name = ""] = LINK.exec(text.value) ?? [];
  if (link) return { head: cut(text, 1, name.length + 1), tail: [cut(text, link.length)], mark: "bold" };
  const outer = enclosed(text);
  const endsInColon = !!outer?.inside.value.endsWith(":");
  // In "`npm` or `yarn`" the marks are a part of the label.
  if (!outer?.inside.value || (!endsInColon && /^[\p{L}\p{N}+&/]/u.test(outer.rest.value)))
    return { head: text, tail: [] };
  const inner = takeApart(cut(outer.inside, 0, outer.inside.value.length - Number(endsInColon)), mayHaveLetter);
  return { ...inner, tail: [...inner.tail, outer.rest], mark: outer.mark };
}

function labelAndDescription(text: Text, mark: Pieces["mark"]): Text[] {
  const parts = splitAt(text, DASH);
  const [label, description] = parts.length > 1 || mark ? parts : splitAt(text, COLON_AFTER_NAME);
  return label?.value && description?.value ? [label, description] : [text];
}

/** The parts before and after the first `separator` outside quotes and brackets. */
function splitAt(text: Text, separator: RegExp): Text[] {
  const match = separator.exec(masked(text));
  return match ? [cut(text, 0, match.index), cut(text, match.index + match[0].length)] : [text];
}

/** Whether the letters run on without a gap. */
export function areInOrder(options: readonly ProseOption[]): boolean {
  const first = options[0]?.letter?.value.charCodeAt(0) ?? 0;
  return options.every(({ letter }, index) => letter?.value.charCodeAt(0) === first + index);
}

function numberOf(line: Line | undefined): Text | undefined {
  const digits = line?.marker && /\d+/.exec(line.marker.value);
  const start = (line?.start ?? 0) + (digits?.index ?? 0);
  return digits ? { start, end: start + digits[0].length, value: digits[0] } : undefined;
}
