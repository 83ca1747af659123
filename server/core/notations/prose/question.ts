import { hasPlaceholder } from "../../model/placeholders";
import type { OptionList, Question, QuestionSet } from "../../model/question";
import type { Span, Text } from "../../text/span";
import { isOtherLabel } from "../other-label";
import type { Candidate } from "./candidates/candidate";
import type { Evidence } from "./evidence";
import {
  ENDS_IN_COLON,
  HEADER_LABEL,
  LATE_FIELD,
  OPTIONS_LABEL,
  REMARK,
  SERIES_LABEL,
  TAB_LABEL,
  TEXT_LABEL,
} from "./grammar";
import type { Line } from "./lines";
import { isGenerated, opensCount } from "./parts/counts";
import { multiSelectIn, setsMultiSelectAbove } from "./parts/multi-select";
import { type ProseOption, withDistinctLabels } from "./parts/option";
import { findHeader, type Lead } from "./parts/question-text";
import { asValue, cut } from "./text";
import { opening, saying } from "./vocabulary";

/** A question that was read from Markdown. It is plain data, so that a later version of the file can take it over. */
export interface ProseQuestion extends Question {
  shape: Candidate["shape"];
  options: (Omit<OptionList, "items"> & { items: ProseOption[] }) | undefined;
  /** The line above the question that says something on multi-select. It may be for any question of the call. */
  leadIn: Text | undefined;
}

export interface ProseSet extends QuestionSet {
  questions: ProseQuestion[];
}

const OPTIONS_WORD = saying("options");
const TYPED_ANSWER = opening("typedAnswer");
/** How a lone item shows that it holds several. */
const HOLDS_SEVERAL = /\s[/|]\s|["”`],?\s+(?:or\s+)?["“`]|\s\(?B\)/;
/** A rule for too many options stands this close after them. */
const RULE_REACH = 2;

export function isProseSet(set: QuestionSet): set is ProseSet {
  return set.notation === "prose";
}

/** That of its options, or of a field after them. */
export function lastLineOf({ last }: Candidate, lines: readonly Line[]): Line {
  const isField = ({ marker, body: { value } }: Line): boolean =>
    LATE_FIELD.test(value) || setsMultiSelectAbove(value) || (!!marker && REMARK.test(value));
  const following = lines.slice(last.index + 1, last.index + 4);
  const count = Math.min(
    2,
    following.concat(last).findIndex((line, index) => index === following.length || !isField(line)),
  );
  // A header that a question follows is that question's.
  const header = following.slice(0, count).findIndex(({ body }) => HEADER_LABEL.test(body.value));
  const kept = header >= 0 && TEXT_LABEL.test(following[count]?.body.value ?? "") ? header : count;
  return following[kept - 1] ?? last;
}

export function questionOf(evidence: Evidence, lines: readonly Line[]): ProseQuestion {
  const { shape, leads, text, first, last } = evidence;
  const end = lastLineOf(evidence, lines);
  const around = [...leads, ...lines.slice(last.index + 1, end.index + 1).map((line) => ({ line, text: line.body }))];
  const rest = shape === "run" ? [{ line: last, text: cut(last.body, evidence.end - last.body.start) }] : [];
  const header = findPart([...around, ...rest], findHeader);
  const multiSelect = findPart([...around, ...rest], (lead) => multiSelectIn(lead.text));

  const label = leads.find((lead) => SERIES_LABEL.test(lead.text.value) || TAB_LABEL.test(lead.text.value));
  const own = [
    leads.find(({ line }) => text && line.start <= text.value.start),
    header,
    multiSelect?.value.start === multiSelect?.line.body.start ? multiSelect : undefined,
    label?.line.kind === "heading" ? undefined : label,
    OPTIONS_LABEL.test(leads[0]?.text.value ?? "") ? leads[0] : undefined,
  ];
  const start = Math.min(first.start, ...own.map((part) => part?.line.start ?? first.start));
  const { options, typedAnswer } =
    shape === "none" ? { options: undefined, typedAnswer: undefined } : optionsOf(evidence, lines, end);
  return {
    start,
    end: Math.max(end.end, evidence.end),
    shape,
    values: {
      question: text?.value,
      header: header?.value,
      multiSelect: multiSelect?.value,
      options: options && { start: options.start, end: options.end, value: "", form: "computed" },
    },
    key: undefined,
    text: text?.value,
    options,
    typedAnswer,
    labels: options?.items.flatMap((item) => item.label ?? []) ?? [],
    isDamaged: false,
    leadIn: multiSelect && multiSelect.line.start < start ? multiSelect.line.body : undefined,
  };
}

function findPart(
  leads: readonly Lead[],
  read: (lead: Lead) => Text | undefined,
): { value: ReturnType<typeof asValue>; line: Line } | undefined {
  for (const lead of leads) {
    const text = read(lead);
    if (text?.value) return { value: asValue(text), line: lead.line };
  }
  return undefined;
}

function optionsOf(
  evidence: Evidence,
  lines: readonly Line[],
  end: Line,
): Pick<ProseQuestion, "options" | "typedAnswer"> {
  const { leads, text, options: written, hosts } = evidence;
  // A line that ends in a colon is about what follows it.
  const afterwords = lines
    .slice(end.index + 1, end.index + 1 + RULE_REACH)
    .filter(({ body }) => !ENDS_IN_COLON.test(body.value));
  const said = [...leads.slice(0, 6).map((lead) => lead.text), ...afterwords.map(({ body }) => body)];
  const isOpen = said.some(
    ({ start, end, value }) =>
      !(text && start < text.value.end && text.value.start < end && text.by === "shown") &&
      opensCount(value.replace(text?.value.value ?? "", "")),
  );
  // "Freeform: allow a typed answer" is no label. "Other" is one, but the host shows its own in its place.
  const typedAnswer =
    written.length > 2 && TYPED_ANSWER.test(written.at(-1)?.label?.value ?? "") ? written.at(-1) : undefined;
  const options = withDistinctLabels(written.filter((option) => option !== typedAnswer));
  const isSpare = (option: ProseOption): boolean =>
    hosts.every(({ addsOther }) => addsOther) && isOtherLabel(option.label?.value ?? "");
  const isInDoubt = (option: ProseOption): boolean => !option.isCertain || isOpen || isRemark(option, evidence);
  const items = options.map((option) =>
    isInDoubt(option) || isSpare(option) ? { ...option, isCertain: false } : option,
  );
  // "Options: list the beds found above" describes them.
  if (items.length === 1 && items[0] && !items[0].wrap && /^\p{Ll}+\s/u.test(items[0].whole.value))
    items[0] = { ...items[0], label: undefined, isCertain: false };
  const list = { start: evidence.start, end: items.at(-1)?.end ?? evidence.end };
  return {
    typedAnswer,
    options: {
      ...list,
      name: optionsWordIn(leads[0]) ?? written[0]?.whole ?? list,
      items,
      isOpenEnded: options.some(isInDoubt) || mayBeCutShort(evidence),
      isDamaged: false,
    },
  };
}

/** A last item that may speak to the model: "Default: Peas", or a plain sentence after labels in marks. */
function isRemark(option: ProseOption, { options, shape }: Evidence): boolean {
  if (option.start !== options.at(-1)?.start || shape !== "list") return false;
  const isOddOneOut = options.every((other) => !other.wrap === (other.start === option.start));
  return (
    REMARK.test(option.whole.value) ||
    (isOddOneOut && !/[A-Z]/.test(option.mark?.value ?? "") && option.whole.value.endsWith("."))
  );
}

function optionsWordIn(lead: Lead | undefined): Span | undefined {
  const match = lead && OPTIONS_WORD.exec(lead.text.value);
  return match ? cut(lead.text, match.index, match.index + match[0].length) : undefined;
}

/** Whether one item may be less than the whole list, as where more follow a line that is no item. */
function mayBeCutShort({ options: [only, second], first, last, next }: Evidence): boolean {
  if (!only || second) return false;
  const runsOn =
    (next?.kind === "code" && next.leaf.kind !== "fence") ||
    next?.leaf === last.leaf ||
    (!!next?.marker && next.parent === first.parent);
  // With nothing to mark it as a label, it may describe the options.
  const isPlain = !only.wrap && !first.letter;
  const written = first.letter ? only.whole.value : first.body.value;
  return runsOn || isPlain || hasPlaceholder(only.whole.value) || isGenerated(written) || HOLDS_SEVERAL.test(written);
}
