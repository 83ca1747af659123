import type { FileStatus, FolderEntry } from "../../protocol/files";

/** All that the core sees of the disk. It only reads. Each call fails with a `FileError`. */
export interface FileSystem {
  list(folder: string): Promise<FolderEntry[]>;
  /** Of the target, if it is a link. */
  stat(uri: string): Promise<FileStatus>;
  read(uri: string): Promise<Uint8Array>;
  /** Where a URI leads once every link is followed. Undefined if this file system cannot tell. */
  realUri(uri: string): Promise<string | undefined>;
  /** Where git looks for the user's own settings, if this is the local disk. */
  gitUser?(): { home: string; configs: string[]; excludes: string };
}

/** In a browser each call is a round trip. So many files at once hide its latency, and keep little text in memory. */
export const READ_AT_ONCE = 32;

/** Its message is the cause in plain words, such as "permission denied". */
export class FileError extends Error {
  constructor(
    message: string,
    /** There is nothing at that URI, as opposed to something that could not be read. */
    readonly isMissing = false,
  ) {
    super(message);
  }

  static missing(): FileError {
    return new FileError("no such file or directory", true);
  }
}

/** The result of a call to the file system, or its failure as a value. Any other error is a fault of ours, and is thrown. */
export function orFailure<T>(call: Promise<T>): Promise<T | FileError> {
  return call.catch((error: unknown) => {
    if (error instanceof FileError) return error;
    throw error;
  });
}
