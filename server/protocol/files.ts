/** `other` is a device, pipe or socket, which must never be read. */
export type FileKind = "file" | "folder" | "other";

export interface FolderEntry {
  name: string;
  kind: FileKind | "link";
}

export interface FileStatus {
  kind: FileKind;
  size: number;
}

/**
 * What the server asks of a client that sets `servesFiles`. `null` means that there is no such file or folder. Any other
 * failure is an error, whose message gives the cause.
 */
export interface FileRequests {
  "skillIntake/fs/list": [{ uri: string }, FolderEntry[] | null];
  /** Of the target, if it is a link. */
  "skillIntake/fs/stat": [{ uri: string }, FileStatus | null];
  "skillIntake/fs/read": [{ uri: string }, { base64: string } | null];
}
