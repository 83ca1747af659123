import type { Analysis } from "./analysis";
import type { Client } from "./client";
import type { Connection, TextDocumentPositionParams } from "./library";
import type { Workspace } from "./workspace";

export interface Session {
  connection: Connection;
  client: Client;
  workspace: Workspace;
}

/** Makes a handler that answers from a document's current analysis, and with null for a file that is not ours. */
export function inDocument<Params extends { textDocument: { uri: string } }, Result>(
  { workspace }: Session,
  answer: (analysis: Analysis, params: Params) => Result | undefined,
): (params: Params) => Promise<Result | null> {
  return async (params) => {
    const analysis = await workspace.analyse(params.textDocument.uri);
    return (analysis && answer(analysis, params)) ?? null;
  };
}

export function atCursor<Params extends TextDocumentPositionParams, Result>(
  session: Session,
  answer: (analysis: Analysis, offset: number, params: Params) => Result | undefined,
): (params: Params) => Promise<Result | null> {
  return inDocument(session, (analysis, params: Params) =>
    answer(analysis, analysis.document.source.offsetAt(params.position), params),
  );
}
