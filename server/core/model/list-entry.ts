import { type Frontmatter, frontmatterField, frontmatterText } from "../markdown/frontmatter";
import type { Document } from "./document";

/** What a host's list of skills takes from one of them. */
export interface ListEntry {
  uri: string;
  name: string;
  /** From the skills folder or plugin to its SKILL.md. */
  path: string;
  /** The length of `listedTextOf`. */
  textLength: number;
  /** The settings that it has, of those that keep a skill off some host's list. */
  hiddenBy: string[];
}

/** The description, and `when_to_use` after it, as Claude Code joins them. */
export function listedTextOf(header: Frontmatter): string {
  return ["description", "when_to_use"].flatMap((key) => frontmatterText(header, key)?.trim() ?? []).join(" - ");
}

/** The keys with which a skill's frontmatter keeps it off the list. */
export function hidingKeysOf({ frontmatter: header, source }: Document): string[] {
  return ["disable-model-invocation", "paths"].filter((key) => {
    const value = header && frontmatterField(header, key)?.value;
    return value && (key === "paths" ? /\w/ : /^["']?true["']?$/i).test(source.slice(value));
  });
}
