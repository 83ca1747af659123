// The core may not import Node, so that it runs in a browser too. This folder gives it files on each platform.

import { type Dirent, readdirSync, readFileSync, realpathSync, type Stats, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { getSystemErrorMap } from "node:util";
import { URI } from "vscode-uri";
import { canonical, FileError, type FileSystem } from "../core/service";
import type { FileKind } from "../protocol/files";
import { messageOf } from "../protocol/wording";

/** Synchronous calls are several times faster than a trip through Node's thread pool, for files as small as skills. */
export const nodeFiles: FileSystem = {
  list: (folder) =>
    at(folder, (path) =>
      readdirSync(path, { withFileTypes: true }).map((entry) => ({
        name: entry.name,
        kind: entry.isSymbolicLink() ? "link" : kindOf(entry),
      })),
    ),
  stat: (uri) =>
    at(uri, (path) => {
      const stats = statSync(path);
      return { kind: kindOf(stats), size: stats.size };
    }),
  read: (uri) => at(uri, (path) => readFileSync(path)),
  realUri: (uri) => at(uri, (path) => toUri(realpathSync.native(path))),
  gitUser(): ReturnType<NonNullable<FileSystem["gitUser"]>> {
    const { HOME, XDG_CONFIG_HOME, GIT_CONFIG_GLOBAL, GIT_CONFIG_SYSTEM, GIT_CONFIG_NOSYSTEM } = process.env;
    const home = HOME || homedir();
    const xdg = join(XDG_CONFIG_HOME || join(home, ".config"), "git");
    const configs = [
      GIT_CONFIG_NOSYSTEM ? [] : (GIT_CONFIG_SYSTEM ?? "/etc/gitconfig"),
      GIT_CONFIG_GLOBAL ?? [join(xdg, "config"), join(home, ".gitconfig")],
    ];
    const uriOf = (path: string): string => toUri(resolve(path));
    return { home: uriOf(home), configs: configs.flat().map(uriOf), excludes: uriOf(join(xdg, "ignore")) };
  },
};

export function toUri(absolutePath: string): string {
  return canonical(URI.file(absolutePath).toString());
}

export function toPath(uri: string): string {
  // On Windows, `c:` alone means the current folder of that drive.
  return URI.parse(uri).fsPath.replace(/^[a-z]:$/, "$&/");
}

/** The cause of a file system error in plain words, without Node's code and call. */
export function reasonOf(error: unknown): string {
  const errno = (error as NodeJS.ErrnoException | undefined)?.errno;
  return (errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1]) ?? messageOf(error);
}

async function at<T>(uri: string, call: (path: string) => T): Promise<T> {
  try {
    return call(toPath(uri));
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    throw new FileError(reasonOf(error), ["ENOENT", "ENOTDIR", "ELOOP"].includes(code));
  }
}

function kindOf(entry: Dirent | Stats): FileKind {
  return entry.isFile() ? "file" : entry.isDirectory() ? "folder" : "other";
}
