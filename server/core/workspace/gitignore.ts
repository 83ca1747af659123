import ignore, { type Ignore } from "ignore";
import { pathFrom } from "./uri";

export const GITIGNORE = ".gitignore";

export interface Gitignore {
  folder: string;
  patterns: Ignore;
}

export function parseGitignore(folder: string, text: string): Gitignore {
  return { folder, patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(text) };
}

/** `gitignores` are those of the folders above `uri`, outermost first. */
export function isGitignored(gitignores: readonly Gitignore[], uri: string, isFolder: boolean): boolean {
  let isIgnored = false;
  for (const { folder, patterns } of gitignores) {
    const { ignored, unignored } = patterns.test(pathFrom(folder, uri) + (isFolder ? "/" : ""));
    if (ignored || unignored) isIgnored = ignored;
  }
  return isIgnored;
}
