import ignore, { type Ignore } from "ignore";
import { isTame } from "./globs";
import { pathFrom } from "./uri";

export const GITIGNORE = ".gitignore";

export interface Gitignore {
  folder: string;
  patterns: Pick<Ignore, "test">;
}

export function parseGitignore(folder: string, text: string): Gitignore {
  // To check a file too many is better than to hang.
  const lines = text.split(/\r?\n/).filter(isTame);
  return { folder, patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(lines) };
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

/** One that ignores a folder which is entered all the same was overruled: by a deeper one, or by naming the folder. */
export function stillInForce(gitignores: readonly Gitignore[], folder: string): Gitignore[] {
  return gitignores.filter((gitignore) => gitignore.folder === folder || !isGitignored([gitignore], folder, true));
}
