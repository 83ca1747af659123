import { FileError, type FileSystem } from "../core/service";
import { fromBase64 } from "../protocol/base64";
import type { FileRequests } from "../protocol/files";
import { messageOf } from "../protocol/wording";

type Send = (method: keyof FileRequests, params: { uri: string }) => Promise<unknown>;

/** The files that only the editor can reach: all of them in the browser, and those of a virtual workspace anywhere. */
export function editorFiles(send: Send): FileSystem {
  async function ask<M extends keyof FileRequests>(method: M, uri: string): Promise<NonNullable<FileRequests[M][1]>> {
    const result = await send(method, { uri }).catch((error: unknown) => {
      throw new FileError(messageOf(error));
    });
    if (!result) throw FileError.missing();
    return result as NonNullable<FileRequests[M][1]>;
  }
  return {
    list: (folder) => ask("skillIntake/fs/list", folder),
    stat: (uri) => ask("skillIntake/fs/stat", uri),
    async read(uri): Promise<Uint8Array> {
      const { base64 } = await ask("skillIntake/fs/read", uri);
      return fromBase64(base64);
    },
    // VS Code's API tells a link from a file, but not where it leads.
    realUri: async () => undefined,
  };
}

/** Reads `file:` URIs from the local disk, and asks the editor for the rest. */
export function byScheme(local: FileSystem, editor: FileSystem): FileSystem {
  const of = (uri: string): FileSystem => (uri.startsWith("file:") ? local : editor);
  return {
    list: (folder) => of(folder).list(folder),
    stat: (uri) => of(uri).stat(uri),
    read: (uri) => of(uri).read(uri),
    realUri: (uri) => of(uri).realUri(uri),
    gitUser: local.gitUser,
  };
}
