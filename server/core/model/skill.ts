import type { Edit, Fix } from "../text/edit";
import type { Span } from "../text/span";
import type { Document } from "./document";
import type { WrittenPath } from "./paths";
import type { QuestionSet } from "./question";

/** A place where one of a skill's files has the model read another. */
export interface Load extends WrittenPath {
  uri: string;
}

/** A SKILL.md, command or agent, with the Markdown of its folder and all that these load from the same repository. */
export interface Skill {
  main: Document;
  /** In the order in which they are loaded, and then those that nothing loads. */
  sides: readonly Document[];
  /** The main file and the sides in that order, with any file of another skill that they load, such as its SKILL.md. */
  files?: readonly Document[];
  /** What each of the files loads, by its URI. */
  loads?: ReadonlyMap<string, readonly Load[]>;
}

export function filesOf({ main, sides, files = [main, ...sides] }: Skill): readonly Document[] {
  return files;
}

export interface AskedSet {
  document: Document;
  set: QuestionSet;
}

/** Each set that the skill asks, with its file. A file's sets stand where it is first loaded. */
export function inLoadOrder(skill: Skill): AskedSet[] {
  const unvisited = new Map(filesOf(skill).map((document) => [document.file.uri, document]));
  const order: AskedSet[] = [];
  const pending: (string | AskedSet)[] = [...unvisited.keys()].reverse();
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    if (typeof next !== "string") order.push(next);
    const document = typeof next === "string" && unvisited.get(next);
    if (!document) continue;
    unvisited.delete(document.file.uri);
    const sets = document.asked.map((set) => ({ start: set.start, step: { document, set } }));
    const loads = (skill.loads?.get(document.file.uri) ?? []).map(({ start, uri }) => ({ start, step: uri }));
    for (const { step } of [...sets, ...loads].sort((a, b) => b.start - a.start)) pending.push(step);
  }
  return order;
}

/** A range in one of a skill's files. */
export interface FileSpan {
  document: Document;
  span: Span;
}

export interface DocumentEdits {
  document: Document;
  edits: Edit[];
}

export interface SkillFix extends Fix {
  /** What must change with it in the skill's other files. */
  elsewhere?: DocumentEdits[];
}
