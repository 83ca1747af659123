import type { Edit, Fix } from "../text/edit";
import type { Span } from "../text/span";
import type { Document } from "./document";
/** A SKILL.md, with the other Markdown in its folder that bears on it. */
export interface Skill {
  main: Document;
  sides: readonly Document[];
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
