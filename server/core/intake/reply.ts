import type { Reply, Selections } from "../../protocol/form";
import { writeAnswersMap } from "../hosts/payload";
import { markedPhrases } from "../markdown/sentences";
import type { Document } from "../model/document";
import { isBlock, type QuestionSet } from "../model/question";
import type { Branch } from "../model/reference";
import type { Skill } from "../model/skill";
import { type Resolved, Symbols } from "../model/symbols";
import { addTo } from "../text/groups";
import type { Source } from "../text/source";
import { byStart, type Span, spanAt, type Text } from "../text/span";
import { collect } from "./engine";
import { formOf } from "./form";
import { pairOf } from "./replies";

const LONGEST_LINE = 200;

/** What the preview shows after Submit. */
export function replyTo(
  document: Document,
  formIndex: number,
  selections: Selections,
  skill?: Skill,
): Reply | undefined {
  const set = document.asked[formIndex];
  if (!set) return undefined;
  const { answered, payload } = collect(formOf(document, set), selections);
  if (!isBlock(set)) return { payload, answersMap: "", uses: branchesTaken(document, set, selections) };
  const sides = skill?.main === document ? skill.sides : [];
  const { references } = new Symbols(document, skill);
  const chosen = new Map(answered.map(({ answer: { key, labels } }) => [key, labels]));
  const files = [document, ...sides].map((file) =>
    linesByKey(file, references, chosen, file === document ? undefined : file.file.uri),
  );
  const uses = answered.map(({ answer: { key } }) => ({
    key,
    lines: files.flatMap((lines) => [...(lines.get(key.normalize())?.values() ?? [])]),
  }));
  return {
    payload,
    answersMap: writeAnswersMap(answered.map(({ answer }) => pairOf(answer))),
    uses: document.hasFlow ? uses : [],
  };
}

type Line = Reply["uses"][number]["lines"][number];

/** For each question that has branches, those that its answer leads into. */
function branchesTaken({ branches, source }: Document, set: QuestionSet, selections: Selections): Reply["uses"] {
  return set.questions.flatMap((question, index) => {
    const conditions = new Map<Span, Branch[]>();
    for (const branch of branches)
      if (branch.question === question && branch.clause) addTo(conditions, branch.clause, branch);
    const isChosen = ({ option }: Branch): boolean => (selections[index] ?? []).includes(option?.label?.value ?? "");
    const taken = [...conditions].filter(([, members]) => members.some(isChosen) !== members[0]?.isNegated);
    const picked = question.options?.items.filter(({ label }) => label && selections[index]?.includes(label.value));
    // What an option itself says to do once it is picked is a branch too.
    const spans = [...(picked ?? []).flatMap(({ notes = [] }) => notes), ...taken.map(([clause]) => clause)];
    const lines = spans.map((span) => ({ text: clauseText(source, span), range: source.rangeOf(span) }));
    const key = (question.key ?? question.values.header ?? question.text)?.value ?? `Question ${index + 1}`;
    return conditions.size + lines.length > 0 ? [{ key, lines }] : [];
  });
}

/** A condition that has a line to itself goes on in the next. */
function clauseText(source: Source, { start, end }: Span): string {
  const own = source.text.slice(start, end).trim();
  const below = /:[*_]*$/.test(own) ? /\S.*/.exec(source.text.slice(end, end + LONGEST_LINE))?.[0] : undefined;
  const text = below && !below.startsWith("```") ? `${own} ${below}` : own;
  // It may start inside bold text.
  return (text.split("**").length % 2 === 0 ? `**${text}` : text).slice(0, LONGEST_LINE);
}

/** The lines that use each key, but for the comparisons that this answer does not meet. */
function linesByKey(
  document: Document,
  references: readonly Resolved[],
  chosen: ReadonlyMap<string, readonly string[]>,
  uri?: string,
): Map<string, Map<number, Line>> {
  const { source, markdown, sets } = document;
  const byKeySpan = new Map<Text, Resolved[]>();
  for (const each of references) if (each.document === document) addTo(byKeySpan, each.reference.key, each);
  const isTaken = (members: readonly Resolved[]): boolean => {
    const [{ reference, question }] = members as [Resolved];
    if (!reference.value || (reference.form !== "index" && reference.form !== "words")) return true;
    const labels = chosen.get(question?.key?.value ?? "") ?? [];
    return members.some(({ label }) => label && labels.includes(label.value)) !== (reference.isNegated ?? false);
  };
  const keys = [...byKeySpan.keys()].sort(byStart);
  const mentions: Text[] = [
    ...[...byKeySpan].flatMap(([key, members]) =>
      isTaken(members) ? { ...key, value: members[0]?.question?.key?.value ?? key.value } : [],
    ),
    ...markedPhrases(markdown, sets).filter(({ start }) => !spanAt(keys, start)),
  ];
  const byKey = new Map<string, Map<number, Line>>();
  for (const mention of mentions.sort(byStart)) {
    const lines = byKey.get(mention.value.normalize()) ?? new Map<number, Line>();
    byKey.set(mention.value.normalize(), lines);
    const range = source.rangeOf(mention);
    const start = Math.max(source.lineStart(mention.start), mention.start - LONGEST_LINE / 2);
    const text = source.text.slice(start, Math.min(source.lineEnd(mention.start), start + LONGEST_LINE)).trim();
    if (!lines.has(range.start.line)) lines.set(range.start.line, { text, range, uri });
  }
  return byKey;
}
