import { LONGEST_LISTED, type SkillList } from "../../hosts/loading";
import type { Target } from "../../hosts/targets";
import type { Document } from "../../model/document";
import { hidingKeysOf, type ListEntry } from "../../model/list-entry";
import type { Judgement } from "./judgement";

const LOSSES = {
  descriptions: "leaves out descriptions, so the model may see only this skill's name",
  skills: "leaves out skills, from the end of the alphabet",
};

/** What the model is told of a skill that the host has loaded. Undefined if that is its name and description. */
export function listedOn(host: Target, main: Document, entries: readonly ListEntry[]): Judgement | undefined {
  const { list, name } = host;
  if (!list) return undefined;
  const saved = entries.find(({ uri }) => uri === main.file.uri)?.hiddenBy ?? [];
  const hiding = [...hidingKeysOf(main), ...saved].find((key) => list.hiddenBy?.includes(key));
  if (hiding) return { answer: "yes", reason: `${name} does not list it for the model, as its "${hiding}" asks.` };
  const { budget, shows } = list;
  const size = budget ? sizeOf(list, entries) : 0;
  const figure = `The skills of this folder take ${size.toLocaleString("en")} characters of ${name}'s list.`;
  const past = (limit: number): string => `Past about ${limit.toLocaleString("en")}`;
  if (budget && size > budget.characters)
    return { answer: "caveat", reason: `${figure} ${past(budget.characters)} it ${LOSSES[budget.drops]}.` };
  if (budget?.withSmallModel && size > budget.withSmallModel)
    return { answer: "yes", reason: `${figure} ${past(budget.withSmallModel)} a small model gets fewer descriptions.` };
  return shows === "names"
    ? { answer: "yes", reason: `${name} shows the model its name, and no description.` }
    : undefined;
}

/** The characters of the lines that the host writes for these skills. */
function sizeOf({ shows, hiddenBy }: SkillList, entries: readonly ListEntry[]): number {
  const lineLength = ({ name, path, textLength }: ListEntry): number =>
    `- ${name}: \n`.length + (shows === "names" ? `(file: r1/${path})`.length : Math.min(textLength, LONGEST_LISTED));
  return entries
    .filter((entry) => !entry.hiddenBy.some((key) => hiddenBy?.includes(key)))
    .reduce((size, entry) => size + lineLength(entry), 0);
}
