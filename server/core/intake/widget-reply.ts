import type { Reply } from "../../protocol/form";
import { writeAnswersMap } from "../hosts/payload";
import { markedPhrases } from "../markdown/sentences";
import type { Document } from "../model/document";
import type { Skill } from "../model/skill";
import { type Resolved, Symbols } from "../model/symbols";
import { addTo } from "../text/groups";
import { byStart, spanAt, type Text } from "../text/span";
import { type Answer, pairOf } from "./replies";

export const LONGEST_LINE = 200;

type Line = Reply["uses"][number]["lines"][number];

/** What the preview adds to the widget's payload: the answers map, and the lines of the skill that use each answer. */
export function widgetReply(document: Document, answers: readonly Answer[], skill?: Skill): Omit<Reply, "payload"> {
  const sides = skill?.main === document ? skill.sides : [];
  const { references } = new Symbols(document, skill);
  const chosen = new Map(answers.map(({ key, labels }) => [key, labels]));
  const files = [document, ...sides].map((file) =>
    linesByKey(file, references, chosen, file === document ? undefined : file.file.uri),
  );
  const uses = answers.map(({ key }) => ({
    key,
    lines: files.flatMap((lines) => [...(lines.get(key.normalize())?.values() ?? [])]),
  }));
  return {
    answersMap: writeAnswersMap(answers.map(pairOf)),
    uses: document.hasFlow ? uses : [],
  };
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
