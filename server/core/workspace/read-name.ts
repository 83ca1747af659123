import { SKILL_FILE } from "../../protocol/requests";
import { readDocument } from "../notations/read-document";
import type { Disk } from "./disk";
import { FileError, orFailure } from "./file-system";

const FRONTMATTER_LINES = /^---\r?\n(?:(?!---).*\r?\n)*?/;
const PLAIN_NAME_LINE = /name: ([a-z][\w-]*)\r?\n(?=\S)/;
/** Most names are written like this, and reading each skill twice in full would double the time of a check. */
const PLAIN_NAME = new RegExp(FRONTMATTER_LINES.source + PLAIN_NAME_LINE.source);
const HEAD_BYTES = 256;

/** The name in a saved SKILL.md, from its first bytes if they show it. */
export async function readName(disk: Disk, uri: string): Promise<string | undefined> {
  const head = await orFailure(disk.read(uri, HEAD_BYTES));
  const name = head instanceof FileError ? undefined : PLAIN_NAME.exec(head.text)?.[1];
  if (name) return name;
  const content = await orFailure(disk.read(uri));
  // A copy, because a slice would keep the whole text in memory.
  return content instanceof FileError
    ? undefined
    : structuredClone(readDocument({ uri, name: SKILL_FILE, ...content }).name);
}
