import type { Severity } from "../../protocol/form";
import { brokenOptionLimit, type Host, SEVERITY_OF, type Strength } from "../hosts/host";
import { WIDGET } from "../hosts/widget";
import type { Span, Text } from "../text/span";
import { describesText } from "./placeholders";
/** What an author wrote for one field, in any notation. */
export interface Value extends Text {
  /** `unquoted` is plain text where a string belongs. A `computed` value is known only at run time, if at all. */
  readonly form: "string" | "unquoted" | "computed";
}

export interface Option extends Span {
  /** Absent where it is computed, or could not be read. */
  readonly label: Value | undefined;
  /** The letter or number that it is listed under, without any brackets: the `B` of `B) Kale`. */
  readonly mark?: Text;
  readonly description?: Value;
  readonly preview?: Value;
  /** What it tells the model rather than the user: a condition, or what to do once it is picked. */
  readonly notes?: readonly Span[];
  /** It will be there at run time, so it counts towards a host's limit. */
  readonly isCertain: boolean;
}

export interface OptionList extends Span {
  /** What introduces the list. A finding about the whole list goes here. */
  readonly name: Span;
  readonly items: readonly Option[];
  /** It may stand for more options than it shows. */
  readonly isOpenEnded: boolean;
  readonly isDamaged: boolean;
}

/** One question, in whichever notation it was written. */
export interface Question extends Span {
  /** Each field that is written, by the host's name for it, so a misspelt field is still read. */
  readonly values: Readonly<Partial<Record<string, Value>>>;
  readonly key: Value | undefined;
  readonly text: Value | undefined;
  readonly options: OptionList | undefined;
  /** A line among the options that only says that the user may type an answer. */
  readonly typedAnswer?: Span;
  /** Those of the options that have one. */
  readonly labels: readonly Value[];
  /** It holds a syntax error with no certain repair, so what seems to be missing may only be unread. */
  readonly isDamaged: boolean;
}

/**
 * How closely what is asked will follow what is written.
 * - `exact`: to the letter, like a widget block.
 * - `sketch`: a call, whose placeholders and missing fields a model fills in.
 * - `loose`: a description of a call, which a model may adapt.
 */
export type Strictness = "exact" | "sketch" | "loose";

/**
 * How sure we are that something is a question at all.
 * - `declared`: a block, a call, or Markdown under the author's marker.
 * - `sure`: Markdown that several signs show to be one.
 * - `likely`: Markdown with fewer signs. It is shown as such, and gets infos at most.
 */
export type Confidence = "declared" | "sure" | "likely";

export type NotationId = "code" | "yaml" | "prose";

/** Questions that go out together: a widget block, or one call. */
export interface QuestionSet extends Span {
  readonly host: Host;
  /** The other tools that its passage names for the same questions. `host` is the strictest of them all. */
  readonly alternatives?: readonly Host[];
  /** The words that put it in one call with every other set that has these. */
  readonly sharedCall?: Span;
  readonly strictness: Strictness;
  readonly confidence: Confidence;
  readonly notation: NotationId;
  /** `QUESTIONS`, the tool's name, or the start of a call that only the prose names. */
  readonly name: Text;
  readonly questions: readonly Question[];
  readonly comments: readonly Span[];
  /** Some of its questions are computed at run time. */
  readonly isOpenEnded: boolean;
  readonly isDamaged: boolean;
  /** Its end is really there, so it has not run on into what follows. */
  readonly isClosed: boolean;
}

/** Whether a set is the widget's. That is a matter of its host, not of how it is written. */
export function isBlock({ host }: QuestionSet): boolean {
  return host === WIDGET;
}

/** How serious it is for this set to break a limit of this strength. */
export function severityIn({ strictness, confidence }: QuestionSet, strength: Strength): Severity {
  if (confidence === "likely") return "info";
  if (strictness === "loose") return strength === "hard" ? "warning" : "info";
  return SEVERITY_OF[strength];
}

const STRENGTHS: readonly Strength[] = ["hard", "declared", "advice"];

/** Sorts the hardest limit first. */
export function bySeverity(a: Strength, b: Strength): number {
  return STRENGTHS.indexOf(a) - STRENGTHS.indexOf(b);
}

export function hostsOf({ host, alternatives = [] }: QuestionSet): Host[] {
  return [host, ...alternatives];
}

/** Of the set's hosts, the one that minds a fault most. `broken` gives the strength of the limit that it breaks, if any. */
export function strictestHost(
  set: QuestionSet,
  broken: (host: Host) => Strength | false | undefined,
): { host: Host; strength: Strength } | undefined {
  let strictest: { host: Host; strength: Strength } | undefined;
  for (const host of hostsOf(set)) {
    const strength = broken(host);
    if (strength && (!strictest || bySeverity(strength, strictest.strength) < 0)) strictest = { host, strength };
  }
  return strictest;
}

/** Whether a text shows a model what to write, rather than being the text itself. */
export function isFilledIn({ strictness }: QuestionSet, { value }: Text): boolean {
  return strictness !== "exact" && describesText(value);
}

/** Nobody writes an option three times by mistake: such lines show a model the form of the options that it is to make. */
export function showsPattern({ strictness }: QuestionSet, { options }: Question): boolean {
  if (strictness !== "loose") return false;
  const written =
    options?.items.map(({ label, description }) => label && `${label.value}\n${description?.value}`) ?? [];
  return written.some((each, index) => each && each === written[index + 1] && each === written[index + 2]);
}

export function literalOf(value: Value | undefined): Value | undefined {
  return value?.form === "computed" ? undefined : value;
}

export function stringOf(value: Value | undefined): Value | undefined {
  return value?.form === "string" ? value : undefined;
}

/** In any notation's spelling. Undefined where it is computed. */
export function flagOf(flag: Text | undefined): boolean | undefined {
  const written = flag?.value || "false";
  return /^(?:true|yes|on)$/i.test(written) || (/^(?:false|no|off)$/i.test(written) ? false : undefined);
}

/** How a question is answered: by its `type` where the host has one, else by `multiSelect` and its options. */
export function controlOf(host: Host, { values, options }: Question): Host["types"][string] {
  const type = values.type?.value ?? "";
  const control = Object.hasOwn(host.types, type) ? host.types[type] : undefined;
  if (control && control !== "single") return control;
  const hasNone = !values.options || options?.items.length === 0;
  if (hasNone && host.options.none === "allowed") return "text";
  return flagOf(values.multiSelect) ? "multiple" : "single";
}

/** The strength of the limit that a question breaks by having this many options. A computed flag may well be on. */
export function brokenLimitOf(host: Host, question: Question, count: number): Strength | undefined {
  return brokenOptionLimit(host, count, controlOf(host, question), (name) => flagOf(question.values[name]) !== false);
}

/** The name an answer comes back under. A call may leave it for the model to fill in, so we make one up. */
export function answerKey(set: QuestionSet, { values, key }: Question, index: number): string {
  const { keyedBy } = set.host.reply;
  if (keyedBy === "key") return key?.value ?? "";
  if (keyedBy === "index") return String(index);
  const written = stringOf(values[keyedBy]);
  if (!written?.value) return `question_${index + 1}`;
  return index > 0 && isFilledIn(set, written) ? `${written.value} (${index + 1})` : written.value;
}
