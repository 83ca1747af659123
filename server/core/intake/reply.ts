import type { Reply, Selections } from "../../protocol/form";
import { writeAnswersMap } from "../hosts/payload";
import { markedPhrases } from "../markdown/sentences";
import type { Document } from "../model/document";
import { isBlock } from "../model/question";
import type { Skill } from "../model/skill";
import { byStart, type Text } from "../text/span";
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
  if (!isBlock(set)) return { payload, answersMap: "", uses: [] };
  const sides = skill?.main === document ? skill.sides : [];
  const files = [linesByKey(document), ...sides.map((side) => linesByKey(side, side.file.uri))];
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

function linesByKey({ source, references, markdown, sets }: Document, uri?: string): Map<string, Map<number, Line>> {
  const mentions: Text[] = [...references.map(({ key }) => key), ...markedPhrases(markdown, sets)];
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
