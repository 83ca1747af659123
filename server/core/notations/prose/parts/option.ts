import type { Option } from "../../../model/question";
import type { Span, Text } from "../../../text/span";
import { hasWord } from "../../../text/words";
import { ARROW, BRANCH, DESCRIPTION_FIELD, FIELD, ITEM_MARK, LABEL_FIELD, RECOMMENDED } from "../grammar";
import { endOf, isItem, type Line, letterOf } from "../lines";
import { after, asValue, cut, enclosed, splitAt, unwrapped, type Wrap } from "../text";
import { hasCondition, isGenerated } from "./counts";

export interface ProseOption extends Option {
  /** The label, with any description that only a dash or a colon parts from it. */
  whole: Text;
  /** The outermost marks around its label. */
  wrap: Wrap | undefined;
  notes: Span[];
  /** Its label and description as one phrase, where they run on: "**Yes**, and push". */
  phrase: string | undefined;
  /** How it reads if its arrow is a part of its label, and leads to no note. */
  withArrow: ProseOption | undefined;
}

interface Context {
  /** Absent where it shares a line with the others. */
  line?: Line;
  /** A letter or number that it starts with is its mark, and no part of its label. */
  hasLetters?: boolean;
  keepsArrow?: boolean;
}

const MARK = new RegExp(
  String.raw`^(?:\*\*${ITEM_MARK}(?:\*\*)?(?![^*]*\*\*(?!\S*\*\*))|\*\*${ITEM_MARK}\*\*|${ITEM_MARK})`,
  "u",
);
const IN_BRACES = /^\{\s*label:.*\},?$/s;
const CHECKBOX = /^\[[ xX]\]\s/;
const LINK = /^\[([^[\]]+)\]\([^()\s]+\)/;
/** The one in "1 - 10" or "$5k – $20k" makes a range. */
const DASH = /(?!(?<=\d\S{0,2})\s\S+\s\p{Sc}?\d)\s(?:–|--?)\s|—+/u;
/** "Step 2: Build" is a name, not a name and its description. Nor does a name have a full stop. */
const END_OF_NAME =
  /[:：.](?<=^[^:：.]{2,40}.)(?:(?<=\D:)\s|(?<=：)|(?<=\p{L}{2}\.)\s(?=\p{Lu}))|\.\s(?=\p{Lu}\p{L}{2,20}:\s)/u;
/** The one in "Upgrade v1 → v2" is between two numbers. */
const TO_NOTE = new RegExp(String.raw`(?!(?<=\d)\s\S+\sv?\d[\w.]*(?:$|\s[—–(-]|:))(?:^|\s)${ARROW}\s`);
const CLOSING_ASIDE = /\s?(?=[*_]?[(（][^()（）]*[)）][*_]?\.?$)/;
const RUNS_ON = /^[,(\p{L}]/u;
const JOINER = /^[\s,:：.—–-]+/;
const STARTS_RECOMMENDED = new RegExp(`^${RECOMMENDED.source}`, "i");
const RECOMMENDED_MARK = new RegExp(`^${RECOMMENDED.source}(?=[:：]\\s)`, "i");
/** A line under an option that is about whether to offer it. */
const ON_OFFERING =
  /^\W{0,3}(?:condition|(?:only|show|include|offer|omit|hide).{0,200}\b(?:if|when|unless|condition))/is;
const TO_THE_MODEL = [ON_OFFERING, BRANCH, FIELD, new RegExp(`^${ARROW}`)];

/** Reads `[letter] label [— description] [(condition)] [→ note]`, in which marks may enclose the label or all of it. */
export function readOption(text: Text, context: Context = {}): ProseOption {
  const { line, hasLetters = false, keepsArrow } = context;
  const { letter, head, tail, wrap, recommended: early } = takeApart(text, hasLetters);
  const [following, ...asides] = tail.filter(({ value }) => hasWord(value));
  const [recommended = ""] = STARTS_RECOMMENDED.exec(following?.value ?? "") ?? [];
  const [outside, ...results] = following ? splitAt(cut(following, recommended.length), TO_NOTE) : [];
  const [written = head, ...plainResults] = wrap || keepsArrow ? [head] : splitAt(head, TO_NOTE);
  const [whole = written, ownCondition] = wrap ? [] : withoutCondition(written);

  const { given, condition } = readRemark(outside);
  // Quotes say exactly where a label ends, and so does a description outside its marks.
  const [named = whole, inside] = wrap === "quote" || given ? [] : labelAndDescription(whole, wrap);
  const [label = named, labelCondition] = wrap ? [] : withoutCondition(named);
  const children = line?.children ?? [];
  const { description, used } = descriptionOf(given ?? inside, children);
  const under = children.filter((child) => !used.includes(child));

  const isUncertain =
    hasCondition(text.value) ||
    isGenerated(label.value) ||
    (!!outside?.value.startsWith("(") && isGenerated(outside.value)) ||
    under.some(({ body }) => ON_OFFERING.test(body.value));
  const name = asValue(withoutFullStop(label));
  const suffix = recommended || early;
  return {
    start: line?.start ?? text.start,
    end: line ? endOf(line) : text.end,
    label: suffix ? { ...name, value: `${name.value} ${suffix.replace(/[*_]/g, "")}` } : name,
    mark: letter?.value === "_" ? undefined : (letter ?? numberOf(line)),
    description: description && asValue(unwrapped(after(description, DESCRIPTION_FIELD) ?? description)),
    isCertain: !isUncertain,
    whole,
    wrap,
    phrase: given && wrap !== "quote" ? phraseOf(name, outside) : undefined,
    withArrow: plainResults.length > 0 ? readOption(text, { ...context, keepsArrow: true }) : undefined,
    notes: [
      ...[labelCondition, ownCondition, condition].filter((each) => each !== undefined),
      ...plainResults,
      ...results,
      ...asides,
      ...under.map(({ body, last }) => ({ start: body.start, end: last.end })),
    ],
  };
}

function withoutFullStop(label: Text): Text {
  return /[^.]\.$/.test(label.value) && !/\b(?:etc|\w\.\w)\.$/.test(label.value)
    ? cut(label, 0, label.value.length - 1)
    : label;
}

function numberOf(line: Line | undefined): Text | undefined {
  const digits = line?.marker && /^\d+/.exec(line.marker.value)?.[0];
  return digits ? { start: line.start, end: line.start + digits.length, value: digits } : undefined;
}

/** `Kale (only if it is cold)` */
function withoutCondition(text: Text): [label: Text, condition?: Text] {
  const at = text.value.endsWith(")") || /[）*_.]$/.test(text.value) ? text.value.search(CLOSING_ASIDE) : -1;
  return at > 0 && hasCondition(text.value.slice(at)) ? [cut(text, 0, at), cut(text, at)] : [text];
}

/** What follows a label's marks: a description, a condition, or a description with its condition in brackets. */
function readRemark(outside: Text | undefined): { given?: Text; condition?: Text } {
  if (!outside) return {};
  const remark = after(outside, JOINER) ?? outside;
  if (!hasCondition(outside.value)) return remark.value ? { given: remark } : {};
  const [given, aside] = withoutCondition(remark);
  return aside && !hasCondition(`— ${given.value}`) ? { given, condition: aside } : { condition: remark };
}

/** A `Description:` bullet, or else what the label's line says and the plain lines right under it go on with. */
function descriptionOf(own: Text | undefined, children: readonly Line[]): { description?: Text; used: Line[] } {
  const field = own ? undefined : children.find(({ body }) => DESCRIPTION_FIELD.test(body.value));
  if (field) return { description: field.body, used: [field] };
  const isPlain = (line: Line): boolean =>
    line.kind === "text" &&
    !isItem(line) &&
    line.leaf === line.parent?.leaf &&
    !TO_THE_MODEL.some((pattern) => pattern.test(line.body.value));
  const end = children.findIndex((line) => !isPlain(line));
  const used = children.slice(0, end < 0 ? undefined : end);
  const parts = [...(own?.value ? [own] : []), ...used.map(({ body }) => body)];
  const [first, last] = [parts[0], parts.at(-1)];
  const value = parts.map((part) => part.value).join(" ");
  return { description: first && last && { start: first.start, end: last.end, value }, used };
}

function phraseOf(label: Text, rest: Text | undefined): string | undefined {
  if (!rest || !RUNS_ON.test(rest.value)) return undefined;
  return label.value + (rest.value.startsWith(",") ? "" : " ") + asValue(rest).value;
}

interface Pieces {
  head: Text;
  /** What follows each pair of marks that encloses the head, innermost first. */
  tail: Text[];
  letter?: Text;
  /** As in "Option 1 (Recommended): Peas", where it stands before the label. */
  recommended?: string;
  wrap?: Wrap;
}

function takeApart(whole: Text, hasLetter: boolean): Pieces {
  const written = after(whole, CHECKBOX) ?? whole;
  const fields = IN_BRACES.test(written.value) ? cut(written, 1, written.value.lastIndexOf("}")) : written;
  const text = after(fields, LABEL_FIELD) ?? fields;
  const [mark] = (hasLetter && MARK.exec(text.value)) || [];
  if (mark) {
    const rest = cut(text, mark.length);
    const [recommended] = RECOMMENDED_MARK.exec(rest.value) ?? [];
    const label = cut(rest, recommended?.length ?? 0);
    return { ...takeApart(after(label, /^[:：—–-]\s/) ?? label, false), letter: letterOf(text), recommended };
  }
  const [link, name = ""] = LINK.exec(text.value) ?? [];
  if (link) return { head: cut(text, 1, name.length + 1), tail: [cut(text, link.length)], wrap: "bold" };
  const outer = enclosed(text);
  // `label: "Peas"  description: "Early"`, on one line.
  const described = outer && after(after(outer.rest, /^[/,;|]/) ?? outer.rest, DESCRIPTION_FIELD);
  if (outer && described) return { head: outer.inside, tail: [described], wrap: outer.wrap };
  const endsInColon = !!outer && /[:：]$/.test(outer.inside.value);
  // In "`npm` or `yarn`" the marks are a part of the label.
  const isPart =
    !endsInColon && !outer?.inside.value.endsWith(".") && /^[\p{L}\p{N}+&/]/u.test(outer?.rest.value ?? "");
  if (!outer?.inside.value || (isPart && !(outer.wrap !== "bold" && hasCondition(`(${outer.rest.value}`))))
    return { head: text, tail: [] };
  const inner = takeApart(cut(outer.inside, 0, outer.inside.value.length - Number(endsInColon)), hasLetter);
  return { ...inner, tail: [...inner.tail, outer.rest], wrap: outer.wrap };
}

function labelAndDescription(text: Text, wrap: Wrap | undefined): Text[] {
  const parts = splitAt(text, DASH);
  const named = wrap ? parts : splitAt(parts[0] ?? text, END_OF_NAME);
  const isSentence = named.length > 1 && text.value[(named[0]?.end ?? 0) - text.start] === ".";
  const [label, next] = parts.length > 1 && !isSentence ? parts : named;
  return label?.value && next?.value ? [label, cut(text, next.start - text.start)] : [text];
}

/** The options with the labels that only the whole list shows: what tells two of them apart is a part of each. */
export function withDistinctLabels(written: readonly ProseOption[]): ProseOption[] {
  const options = areArrowsInLabels(written) ? written.map((option) => option.withArrow ?? option) : written;
  const counts = new Map<string | undefined, number>();
  for (const { label } of options) counts.set(label?.value, (counts.get(label?.value) ?? 0) + 1);
  // In "No — skip it" and "No — ask later" the dash is a part of each label, and so is the rest of a phrase.
  return options.map((option) => {
    const { label, whole, phrase } = option;
    if (!label || counts.get(label.value) === 1) return option;
    if (phrase) return { ...option, label: { ...label, value: phrase }, description: undefined };
    return option.description && option.description.start < whole.end
      ? { ...option, label: asValue(whole), description: undefined }
      : option;
  });
}

/** An arrow leads to a note, unless two start from one word, or one leads to where another starts, as in "Local → Remote". */
function areArrowsInLabels(options: readonly ProseOption[]): boolean {
  const starts = options.flatMap(({ whole, withArrow }) => (withArrow ? whole.value : []));
  const ends = options.flatMap(({ withArrow }) => withArrow?.label?.value.split(/[→>] /)[1] ?? []);
  const distinct = new Set(starts);
  return distinct.size < starts.length || ends.some((end) => distinct.has(end));
}
