import { isSkillFileName, SKILL_FILE } from "../../protocol/requests";

export type Encoding = "utf-8" | "utf-8-bom" | "utf-16le" | "utf-16be" | "unknown";

/** The folder that a file is in. This is all of the file system that the core sees. */
export interface Folder {
  name: string;
  /** Whether the file system finds a name in any letter case. */
  ignoresCase?: boolean;
  /** The names in a folder at a path relative to this one, or undefined if there is no such folder. */
  list(segments: readonly string[]): readonly string[] | undefined;
}

export interface SourceFile {
  uri: string;
  name: string;
  text: string;
  /** The editor's version of the text, if it is open there. */
  version?: number;
  /** Absent for text that is not on a disk. */
  folder?: Folder;
  /** Known only when read from a disk; an editor decodes for us. */
  encoding?: Encoding;
  /** Its size on disk. A file past the limit has no text. */
  bytes?: number;
  /** It lies in a skill's folder, beside or below the SKILL.md. */
  isInSkill?: boolean;
}

/**
 * - `skill`: a SKILL.md. Every rule runs.
 * - `side`: other Markdown in a skill's folder. Only its calls are read.
 * - `draft`: any other file that was asked for by name. Its blocks and calls are read.
 */
export type Role = "skill" | "side" | "draft";

export function roleOf(file: SourceFile): Role {
  // A page about skills may well be called skill.md. One with frontmatter was meant to load.
  if (file.name === SKILL_FILE || (isSkillFileName(file.name) && /^\s*---/.test(file.text))) return "skill";
  return file.isInSkill ? "side" : "draft";
}
