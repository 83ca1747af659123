import { existsSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";

function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    // A link to nothing is still somewhere.
    return path;
  }
}

/** The top of the git work tree that holds `folder`. */
function repositoryOf(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : repositoryOf(dirname(folder));
}

/**
 * Names files from `folder`, with forward slashes, the same on every machine. A file behind a link is named where
 * it really is, since git and GitHub know it only there, unless the link leads out of the repository.
 */
export function namesFrom(folder: string): (path: string) => string {
  const base = realPathOf(folder);
  const root = repositoryOf(base) ?? base;
  return (path) => {
    const real = realPathOf(resolve(path));
    const fromRoot = relative(root, real);
    const isOutside = isAbsolute(fromRoot) || fromRoot.split(sep)[0] === "..";
    return (isOutside ? relative(folder, path) : relative(base, real)).replaceAll(sep, "/");
  };
}

/** Names files as GitHub does, wherever in the repository the command runs. */
export function namesInRepository(): (path: string) => string {
  return namesFrom(repositoryOf(process.cwd()) ?? process.cwd());
}
