import { isSkillFileName, SKILL_FILE } from "../../protocol/requests";
import type { Host } from "../hosts/host";

export type Encoding = "utf-8" | "utf-8-bom" | "utf-16le" | "utf-16be" | "unknown";

/** The folder that a file is in. This is all of the file system that the core sees. */
export interface Folder {
  name: string;
  /** Whether the file system finds a name in any letter case. */
  ignoresCase?: boolean;
  /** The names in a folder at a path relative to this one, or undefined if there is no such folder. */
  list(segments: readonly string[]): readonly string[] | undefined;
  /** Whether a folder that gave no list may be there all the same, as when permission is denied. */
  isUnreadable?(segments: readonly string[]): boolean;
  /** Whether a name that was listed in a folder is a symbolic link. */
  isLink?(segments: readonly string[], name: string): boolean;
}

/** A file that a host runs, other than a skill: a slash command, a subagent, a prompt file, or what the config includes. */
export type Kind = "command" | "agent" | "prompt" | "included";

export interface SourceFile {
  readonly uri: string;
  readonly name: string;
  readonly text: string;
  /** The editor's version of the text, if it is open there. */
  readonly version?: number;
  /** Absent for text that is not on a disk. */
  readonly folder?: Folder;
  /** Known only when read from a disk; an editor decodes for us. */
  readonly encoding?: Encoding;
  /** Its size on disk. A file past the limit has no text. */
  readonly bytes?: number;
  /** It lies in a skill's folder, beside or below the SKILL.md. */
  readonly isInSkill?: boolean;
  /** The question tools that its skill's main file names. They are in scope here too. */
  readonly skillTools?: readonly Host[];
  readonly kind?: Kind;
  /** It is a link to nothing, and so has no text. */
  readonly isDangling?: boolean;
}

/**
 * - `skill`: a SKILL.md. Every rule runs.
 * - `side`: other Markdown in a skill's folder. Only its calls are read.
 * - `draft`: a file of some `Kind`, or any other that was asked for by name. Its blocks and calls are read.
 */
export type Role = "skill" | "side" | "draft";

export function roleOf(file: SourceFile): Role {
  // A page about skills may well be called skill.md. One with frontmatter was meant to load.
  const isMeantToLoad = isSkillFileName(file.name) && !file.kind && (file.isDangling || /^\s*---/.test(file.text));
  if (file.name === SKILL_FILE || isMeantToLoad) return "skill";
  return file.isInSkill ? "side" : "draft";
}

/** Why there is no text to read, if there is none. */
export function whyUnreadable({ encoding, isDangling }: SourceFile): string | undefined {
  if (isDangling) return "This is a link to nothing";
  return encoding === "unknown" ? "This file is not valid UTF-8" : undefined;
}
