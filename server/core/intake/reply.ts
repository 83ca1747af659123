import type { Reply, Selections } from "../../protocol/form";
import { markedPhrases } from "../model/prose";
import type { Skill } from "../model/skill";
import type { Text } from "../syntax/tree";
import { byStart } from "../text/span";
import { collect } from "./engine";
import { formOf } from "./form";
import { writeAnswersMap } from "./payload";
import { pairOf } from "./replies";

const LONGEST_LINE = 200;

/** What the preview shows after Submit. */
export function replyTo(skill: Skill, formIndex: number, selections: Selections): Reply | undefined {
  const set = skill.asked[formIndex];
  if (!set) return undefined;
  const { answered, payload } = collect(formOf(skill, set), selections);
  if (set.kind !== "block") return { payload, answersMap: "", uses: [] };
  const lines = linesByKey(skill);
  const uses = answered.map(({ answer: { key } }) => ({
    key,
    lines: [...(lines.get(key.normalize())?.values() ?? [])],
  }));
  return {
    payload,
    answersMap: writeAnswersMap(answered.map(({ answer }) => pairOf(answer))),
    uses: skill.hasFlow ? uses : [],
  };
}

type Line = Reply["uses"][number]["lines"][number];

function linesByKey({ source, references, markdown, sets }: Skill): Map<string, Map<number, Line>> {
  const mentions: Text[] = [...references.map(({ key }) => key), ...markedPhrases(markdown, sets)];
  const byKey = new Map<string, Map<number, Line>>();
  for (const mention of mentions.sort(byStart)) {
    const lines = byKey.get(mention.value.normalize()) ?? new Map<number, Line>();
    byKey.set(mention.value.normalize(), lines);
    const range = source.rangeOf(mention);
    const start = Math.max(source.lineStart(mention.start), mention.start - LONGEST_LINE / 2);
    const text = source.text.slice(start, Math.min(source.lineEnd(mention.start), start + LONGEST_LINE)).trim();
    if (!lines.has(range.start.line)) lines.set(range.start.line, { text, range });
  }
  return byKey;
}
