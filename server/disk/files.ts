import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { getSystemErrorMap } from "node:util";
import type { Folder, SourceFile } from "../core/model/file";
import { MAX_FILE_BYTES } from "../core/text/limits";
import { isSkillFileName, SKILL_FILE } from "../protocol/requests";
import { messageOf } from "../protocol/wording";
import { type Decoded, decode } from "./encoding";

export type DiskFile = SourceFile & Decoded;

function namesIn(folder: string): string[] | undefined {
  try {
    return readdirSync(folder);
  } catch {
    return undefined;
  }
}

/** The folder of `path`. It remembers each listing, so make a new one for each check. */
export function folderOf(path: string): Folder {
  const folder = dirname(path);
  const listings = new Map<string, string[] | undefined>();
  return {
    name: basename(folder),
    get ignoresCase(): boolean {
      return existsSync(join(folder, SKILL_FILE.toUpperCase())) && existsSync(join(folder, SKILL_FILE.toLowerCase()));
    },
    list(segments): string[] | undefined {
      const key = segments.join("/");
      if (!listings.has(key)) listings.set(key, namesIn(join(folder, key)));
      return listings.get(key);
    },
  };
}

/** Whether `folder`, or a folder above it in the same repository, holds a SKILL.md. */
export function isInSkillFolder(folder: string): boolean {
  for (let current = folder; ; current = dirname(current)) {
    const names = namesIn(current) ?? [];
    if (names.some(isSkillFileName)) return true;
    if (names.includes(".git") || dirname(current) === current) return false;
  }
}

export function readSkillFile(path: string, isInSkill: boolean): DiskFile {
  const stats = statSync(path);
  if (!stats.isFile()) throw new Error("it is not a regular file");
  const content: Decoded = stats.size > MAX_FILE_BYTES ? { text: "", encoding: "utf-8" } : decode(readFileSync(path));
  return { name: basename(path), folder: folderOf(path), isInSkill, bytes: stats.size, ...content };
}

/** The cause of a file system error in plain words, without Node's code and call. */
export function reasonOf(error: unknown): string {
  const errno = (error as NodeJS.ErrnoException | undefined)?.errno;
  return (errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1]) ?? messageOf(error);
}
