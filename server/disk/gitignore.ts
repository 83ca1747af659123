import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { decode } from "./encoding";

/** The `.gitignore` files that bear on a folder, outermost first. */
export type Gitignores = readonly { folder: string; patterns: Ignore }[];

export function withGitignoreOf(folder: string, outer: Gitignores): Gitignores {
  try {
    const patterns = ignore({ ignorecase: false, allowRelativePaths: true }).add(
      decode(readFileSync(join(folder, ".gitignore"))).text,
    );
    return [...outer, { folder, patterns }];
  } catch {
    return outer;
  }
}

/** Those above `folder`, up to the root of its repository. */
export function gitignoresAbove(folder: string): Gitignores {
  const ancestors: string[] = [];
  for (let current = folder; !existsSync(join(current, ".git")); current = dirname(current)) {
    if (dirname(current) === current) return [];
    ancestors.unshift(dirname(current));
  }
  return ancestors.reduce<Gitignores>((outer, ancestor) => withGitignoreOf(ancestor, outer), []);
}

/** One that ignores a folder which is entered all the same was overruled: by a deeper one, or by naming the folder. */
export function stillInForce(gitignores: Gitignores, folder: string): Gitignores {
  return gitignores.filter((gitignore) => !isGitignored([gitignore], folder, true));
}

export function isGitignored(gitignores: Gitignores, path: string, isFolder: boolean): boolean {
  let isIgnored = false;
  for (const { folder, patterns } of gitignores) {
    const { ignored, unignored } = patterns.test(relative(folder, path).replaceAll(sep, "/") + (isFolder ? "/" : ""));
    if (ignored || unignored) isIgnored = ignored;
  }
  return isIgnored;
}
