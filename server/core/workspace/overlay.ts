import type { FolderEntry } from "../../protocol/files";
import { FileError, type FileSystem, orFailure } from "./file-system";
import { isAtOrBelow, pathFrom } from "./uri";

/** A file system on which `folder` holds just these files, by their paths from it, whatever the disk has there. */
export function overlaid(
  disk: FileSystem,
  folder: string,
  files: ReadonlyMap<string, { bytes: Uint8Array }>,
): FileSystem {
  const isInside = (uri: string): boolean => isAtOrBelow(uri, folder);
  const bytesAt = (uri: string): Uint8Array | undefined => files.get(pathFrom(folder, uri))?.bytes;
  function entriesAt(uri: string): FolderEntry[] {
    const prefix = uri === folder ? "" : `${pathFrom(folder, uri)}/`;
    const below = [...files.keys()].filter((path) => path.startsWith(prefix));
    if (below.length === 0) throw FileError.missing();
    return below.map((path) => {
      const [name = "", rest] = path.slice(prefix.length).split("/");
      return { name, kind: rest === undefined ? "file" : "folder" };
    });
  }
  return {
    ...disk,
    async list(uri): Promise<FolderEntry[]> {
      if (isInside(uri)) return entriesAt(uri);
      if (!isAtOrBelow(folder, uri)) return disk.list(uri);
      // The folders above it need not exist yet.
      const [name = ""] = pathFrom(uri, folder).split("/");
      const saved = await orFailure(disk.list(uri));
      return [{ name, kind: "folder" }, ...(saved instanceof FileError ? [] : saved)];
    },
    async stat(uri): ReturnType<FileSystem["stat"]> {
      if (!isInside(uri)) return disk.stat(uri);
      const size = bytesAt(uri)?.length;
      return size === undefined ? { kind: "folder", size: entriesAt(uri).length } : { kind: "file", size };
    },
    async read(uri): Promise<Uint8Array> {
      const bytes = isInside(uri) ? bytesAt(uri) : await disk.read(uri);
      if (!bytes) throw FileError.missing();
      return bytes;
    },
    realUri: async (uri) => (isInside(uri) ? uri : disk.realUri(uri)),
  };
}
