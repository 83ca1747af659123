import type { Edit, Fix } from "../text/edit";
import type { Span } from "../text/span";
import type { Document } from "./document";
import type { WrittenPath } from "./paths";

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

/** A range in one of a skill's files. */
export interface Place {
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
