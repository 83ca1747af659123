// Skills refer to options in plain words, such as `If B:`. Reading those as references lets rename and edits keep them
// true.

import type { Markdown } from "../../markdown/markdown";
import type { Section } from "../../markdown/sections";
import type { ToolMention } from "../../model/mention";
import { comparable, labelsCalled, markOf, type Spelling, spellingOf } from "../../model/option-names";
import { describesOptions } from "../../model/placeholders";
import type { Option, Question, QuestionSet } from "../../model/question";
import type { Branch } from "../../model/reference";
import { indexAtOrBefore, type Span, spanAt, type Text } from "../../text/span";
import { leadsOn } from "../follow-up";
import { alphabetOf, type Phrase, phrasesIn, stepsBetween } from "./phrases";

// Which option each phrase after a question names. A phrase that names none is a branch only right after its question.

/** A question with the text up to the next one. */
interface Turn {
  set: QuestionSet;
  question: Question;
  stretch: Span;
  /** Where the question, or the call around it, is over. */
  after: number;
}

/** A question whose answer the text may still speak of. */
interface Asked {
  set: QuestionSet;
  question: Question;
  /** Where the section that holds it ends. */
  sectionEnd: number;
  /** The options that already have a condition. */
  handled: Set<Option>;
  /** The question whose "More options" leads to this one. To a branch, the two are one question. */
  earlier: Asked | undefined;
  /** Spelt when a branch first quotes something. */
  labels?: (Spelling & { option: Option })[];
}

/** In characters: how far after its question a branch may stand, and how far "right after" reaches. */
export const REACH = 12_000;
const RIGHT_AFTER = 800;
const MOST_QUESTIONS_BACK = 6;
/** `If X:` after A, B and C is no stale letter. */
const MOST_MARKS_BEYOND = 4;
/** Another menu, which was not read as a question. The letters after it are its own. */
const OTHER_MENU = /(?:^|[\s*[(])A[\])][*: ][\s\S]{1,400}?[\s*[(]B[\])][*: ]/g;
const PROSE_FENCE = /^(?:|text|txt|md|markdown)$/i;
/** Every host that adds its own choice calls it one of these. */
export const OWN_WORDS = /^(?:other|something else|type something|none of)/i;

export function readBranches(
  markdown: Markdown,
  sections: readonly Section[],
  sets: readonly QuestionSet[],
  mentions: readonly ToolMention[],
): Branch[] {
  const { source } = markdown;
  const branches: Branch[] = [];
  let open: Asked[] = [];
  for (const { set, question, stretch, after } of turnsOf(markdown, sets)) {
    const earlier = leadsOn(open[0]?.question.options?.items) ? open[0] : undefined;
    const handled = earlier?.handled ?? new Set();
    const nearest: Asked = { set, question, sectionEnd: sectionEndAfter(sections, set), handled, earlier };
    open = [nearest, ...open.slice(0, MOST_QUESTIONS_BACK - 1)];
    const menu = otherMenuIn(source.text, { start: question.end, end: stretch.end }, question);
    let lastUse = after;
    let isUnbroken = true;
    for (const phrase of phrasesIn(source.text, stretch)) {
      const isRead = isOwnWords(markdown, phrase, nearest) && phrase.start >= (branches.at(-1)?.phrase.end ?? 0);
      if (!isRead || (phrase.kind === "mark" && phrase.start >= menu)) continue;
      const gap = { start: lastUse, end: phrase.lead.start };
      const isNear = gap.end - gap.start <= RIGHT_AFTER;
      // Far from its question, a word in bold or after "if" is only by chance that of a label.
      if (phrase.kind === "label" && !phrase.isCertain && !isNear) continue;
      const isRightAfter: boolean = isUnbroken && isNear && phrase.end < menu && followsOn(markdown, mentions, gap);
      const found = resolve(phrase, open, isRightAfter);
      if (found.length > 0 && phrase.isCondition && phrase.start >= question.end) {
        isUnbroken = isRightAfter;
        lastUse = phrase.end;
      }
      const clause = phrase.isCondition ? { start: phrase.lead.start, end: source.lineEnd(phrase.end) } : undefined;
      const previous: { end: number } | undefined = branches.at(-1)?.clause;
      if (found.length > 0 && clause && previous && previous.end > clause.start) previous.end = clause.start;
      branches.push(...found.map((branch) => ({ ...branch, clause })));
    }
    if (menu < stretch.end) open = [];
  }
  return branches;
}

/**
 * False if every branch has its option. It is far cheaper than reading them all, as a keystroke would otherwise have to:
 * it looks only right after each question, and knows of no earlier question that could excuse a phrase.
 */
export function mayHaveStaleBranch(markdown: Markdown, sets: readonly QuestionSet[]): boolean {
  return turnsOf(markdown, sets).some((turn) => {
    const { set, question, stretch, after } = turn;
    const given = `${set.host.id} ${question.end - stretch.start} ${after - stretch.start}`;
    return markdown.reuse.value(isDoubtful, stretch, given, () => isDoubtful(markdown, turn));
  });
}

function isDoubtful(markdown: Markdown, { set, question, stretch, after }: Turn): boolean {
  const { source } = markdown;
  const alone: Asked = { set, question, sectionEnd: stretch.end, handled: new Set(), earlier: undefined };
  let lastUse = after;
  for (let start = stretch.start; start < stretch.end; ) {
    // A branch may be the next heading, but what is under that no longer follows on.
    const reach = Math.min(lastUse + RIGHT_AFTER, markdown.sectionEndAfter(lastUse));
    const end = Math.min(stretch.end, source.nextLineStart(reach));
    if (end <= start) break;
    for (const phrase of phrasesIn(source.text, { start, end })) {
      const gap = { start: lastUse, end: phrase.lead.start };
      if (gap.end - gap.start > RIGHT_AFTER || (gap.end > gap.start && !followsOn(markdown, [], gap))) continue;
      if (phrase.isCertain && phrase.start >= question.end && isUnknown(phrase, alone, [alone])) return true;
      if (phrase.isCondition) lastUse = Math.max(lastUse, phrase.end);
    }
    start = end;
  }
  return false;
}

function turnsOf({ source }: Markdown, sets: readonly QuestionSet[]): Turn[] {
  const places = sets.flatMap((set) => set.questions.map((question) => ({ set, question })));
  return places.map(({ set, question }, index) => {
    const next = places[index + 1]?.question.start ?? source.text.length;
    const stretch = { start: question.start, end: Math.min(next, question.end + REACH) };
    return { set, question, stretch, after: Math.max(question.end, Math.min(set.end, next)) };
  });
}

function resolve(phrase: Phrase, open: readonly Asked[], isRightAfter: boolean): Branch[] {
  const inReach = open.filter(
    ({ question, sectionEnd }, back) =>
      phrase.start < question.end + REACH &&
      (phrase.start < sectionEnd || (phrase.isCondition && (phrase.isCertain || phrase.kind === "label"))) &&
      (back === 0 || phrase.start >= (open[0]?.question.end ?? 0)),
  );
  const named = (asked: Asked): (Option | undefined)[] => phrase.values.map((value) => optionFor(phrase, asked, value));
  const offering = inReach.filter((asked) => named(asked).every(Boolean));
  // After a question that was asked inside a branch, the same condition once more belongs to the outer question.
  const isWaiting = (asked: Asked): boolean => !named(asked).some((option) => option && asked.handled.has(option));
  const outer = offering.find((asked, back) => isWaiting(asked) && (back === 0 || asked.handled.size > 0));
  const [nearest] = open;
  const isStale = nearest && isRightAfter && phrase.isCertain && isUnknown(phrase, nearest, open);
  // An earlier question that has no branches yet, or has had this one, does not excuse a stale letter.
  const isExcused = offering.some((asked) => asked.handled.size > 0 && isWaiting(asked)) || phrase.kind === "label";
  const asked = isStale && !(isExcused && offering.length > 0) ? nearest : (phrase.isCondition && outer) || offering[0];
  if (!asked) return [];
  const span = { start: phrase.start, end: phrase.end };
  return phrase.values.map((value) => {
    const option = optionFor(phrase, asked, value);
    const { set, question } =
      pagesOf(asked).find((page) => page.question.options?.items.includes(option as Option)) ?? asked;
    if (option && phrase.isCondition) asked.handled.add(option);
    const form = phrase.kind === "mark" && !hasMarksLike(question, value) ? "position" : phrase.kind;
    return { form, value, phrase: span, set, question, option, isNegated: phrase.isNegated };
  });
}

function pagesOf(asked: Asked | undefined): Asked[] {
  const pages: Asked[] = [];
  for (let page = asked; page && pages.length < MOST_QUESTIONS_BACK; page = page.earlier) pages.push(page);
  return pages;
}

function optionFor(phrase: Phrase, asked: Asked, value: Text): Option | undefined {
  return pagesOf(asked)
    .map((page) => ownOptionFor(phrase, page, value))
    .find(Boolean);
}

function ownOptionFor(
  { spellings, values, saysOption, opensItem }: Phrase,
  asked: Asked,
  value: Text,
): Option | undefined {
  const { question } = asked;
  const items = question.options?.items ?? [];
  const spelling = spellings[values.indexOf(value)];
  if (spelling) {
    asked.labels ??= items.flatMap((option) =>
      option.label ? Object.assign(spellingOf(option.label.value), { option }) : [],
    );
    const [only, second] = labelsCalled(asked.labels, spelling);
    // "**Language**:" heads many a paragraph, so one word must be the whole label.
    const isChance = opensItem && !spelling.name.includes(" ") && only?.name !== spelling.name;
    return second || isChance ? undefined : only?.option;
  }
  if (hasMarksLike(question, value)) return items.find((option) => markOf(option)?.value === value.value);
  return saysOption && alphabetOf(value.value) === "1" ? items[Number(value.value) - 1] : undefined;
}

/** A list that repeats `1.` is numbered by position. */
function hasMarksLike({ options }: Question, { value }: Text): boolean {
  const [first, second] = (options?.items.slice(0, 2) ?? []).map((option) => markOf(option)?.value);
  return first !== undefined && first !== second && alphabetOf(first) === alphabetOf(value);
}

/** Whether the question shows all of its options, and a value of the phrase can be none of them. */
function isUnknown(phrase: Phrase, asked: Asked, open: readonly Asked[]): boolean {
  const { options, isDamaged } = asked.question;
  const last = options?.items.at(-1);
  if (!options || !last || isDamaged || options.isDamaged || options.isOpenEnded) return false;
  if (phrase.kind === "label") {
    const isFixed = options.items.every(
      ({ label }) => label && label.form !== "computed" && !describesOptions(label.value),
    );
    const isOffered = ({ value }: Text): boolean =>
      OWN_WORDS.test(value) || describesOptions(value) || open.some(({ question }) => isSpokenOf(question, value));
    return isFixed && phrase.values.some((value) => !isOffered(value));
  }
  return phrase.values.some((value) => {
    const isMarked = hasMarksLike(asked.question, value);
    if (optionFor(phrase, asked, value) || (!isMarked && !(phrase.saysOption && alphabetOf(value.value) === "1")))
      return false;
    const lastMark = (isMarked && markOf(last)?.value) || String(options.items.length);
    return stepsBetween(lastMark, value.value) <= MOST_MARKS_BEYOND;
  });
}

/** Authors shorten and reword a label, as in `If "Fix first"` for "No, fix these first". */
function isSpokenOf({ options }: Question, text: string): boolean {
  const words = comparable(text).split(" ");
  return (options?.items ?? []).some(({ label, description }) => {
    const name = comparable(label?.value ?? "");
    const said = `${label?.value} ${description?.value ?? ""}`.toLowerCase();
    return words.every((word) => said.includes(word)) || ` ${words.join(" ")} `.includes(` ${name} `);
  });
}

/** Not a comment, not code, and not the question's own labels and marks. */
function isOwnWords(markdown: Markdown, phrase: Phrase, { question }: Asked): boolean {
  const fence = markdown.fenceAt(phrase.start);
  const isCode = fence !== undefined && !PROSE_FENCE.test(fence.language);
  if (phrase.start >= question.end) return !isCode && markdown.isOwn(phrase.start);
  const option = spanAt(question.options?.items ?? [], phrase.start);
  return phrase.kind === "mark" && (!option || phrase.start > (option.label?.start ?? option.end) + 2);
}

/** Whether no heading or other question stands in the gap. */
function followsOn({ source, leaves }: Markdown, mentions: readonly ToolMention[], gap: Span): boolean {
  if (gap.end < gap.start) return false;
  const between = leaves.slice(indexAtOrBefore(leaves, gap.start) + 1, indexAtOrBefore(leaves, gap.end));
  const asksAgain =
    (mentions[indexAtOrBefore(mentions, gap.end)]?.start ?? -1) >= gap.start ||
    /[?？]|\b(?:ask|offer|prompt)s?\b/i.test(source.text.slice(gap.start, gap.end));
  return !asksAgain && !between.some(({ kind }) => kind === "heading");
}

function otherMenuIn(text: string, { start, end }: Span, question: Question): number {
  const first = comparable(question.options?.items[0]?.label?.value ?? "");
  for (const { index, 0: menu } of text.slice(start, end).matchAll(OTHER_MENU)) {
    const isBranch = /\b(?:if|for|on|option|\w+s|or)\W*$/i.test(text.slice(start + index - 12, start + index + 1));
    if (!isBranch && !(first && comparable(menu).startsWith(first))) return start + index;
  }
  return Number.POSITIVE_INFINITY;
}

/** A heading of the third level or below goes on with the step that it is in. */
function sectionEndAfter(sections: readonly Section[], set: Span): number {
  const index = indexAtOrBefore(sections, set.start);
  const level = Math.max(sections[index]?.level ?? 0, 2);
  const near = sections.slice(index + 1, indexAtOrBefore(sections, set.end + REACH) + 1);
  return near.find((section) => section.start >= set.end && section.level <= level)?.start ?? set.end + REACH;
}
