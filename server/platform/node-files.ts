import { type Dirent, readdirSync, readFileSync, realpathSync, type Stats, statSync } from "node:fs";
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
