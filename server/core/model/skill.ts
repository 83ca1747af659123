import type { Document } from "./document";
/** A SKILL.md, with the other Markdown in its folder that bears on it. */
export interface Skill {
  main: Document;
  sides: readonly Document[];
}
