import * as vscode from "vscode";
import { type BaseLanguageClient, LSPErrorCodes, ResponseError } from "vscode-languageclient";
import { toBase64 } from "../server/protocol/base64";
import type { FileKind, FileRequests } from "../server/protocol/files";
import { messageOf } from "../server/protocol/wording";

const MISSING = ["FileNotFound", "FileNotADirectory"];

/** Reads files for the server, which has no disk in the browser and cannot see a virtual file system. */
export function serveFiles(client: BaseLanguageClient): void {
  const { fs } = vscode.workspace;

  function on<M extends keyof FileRequests>(method: M, answer: (uri: vscode.Uri) => Promise<FileRequests[M][1]>): void {
    client.onRequest(method, async ({ uri }: { uri: string }): Promise<unknown> => {
      try {
        return await answer(vscode.Uri.parse(uri));
      } catch (error) {
        const code = error instanceof vscode.FileSystemError ? error.code : "";
        if (MISSING.includes(code)) return null;
        throw new ResponseError(
          LSPErrorCodes.RequestFailed,
          code === "NoPermissions" ? "permission denied" : messageOf(error),
        );
      }
    });
  }

  on("skillIntake/fs/list", async (uri) =>
    (await fs.readDirectory(uri)).map(([name, type]) => ({
      name,
      kind: type & vscode.FileType.SymbolicLink ? "link" : kindOf(type),
    })),
  );
  on("skillIntake/fs/stat", async (uri) => {
    const { type, size } = await fs.stat(uri);
    // The editor has a status even for a link to nothing.
    return type === vscode.FileType.SymbolicLink ? null : { kind: kindOf(type), size };
  });
  on("skillIntake/fs/read", async (uri) => ({ base64: toBase64(await fs.readFile(uri)) }));
}

function kindOf(type: vscode.FileType): FileKind {
  if (type & vscode.FileType.Directory) return "folder";
  return type & vscode.FileType.File ? "file" : "other";
}
