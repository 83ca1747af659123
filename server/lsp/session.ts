import { type Analysis, canonical, type Service } from "../core/service";
import type { Client } from "./client";
import type { Documents } from "./documents";
import { type Connection, LSPErrorCodes, RAL, ResponseError, type TextDocumentPositionParams } from "./library";
import type { Settings } from "./settings";
import type { Watchers } from "./watchers";

export interface Session {
  connection: Connection;
  client: Client;
  documents: Documents;
  settings: Settings;
  service: Service;
  watchers: Watchers;
}

type InDocument = { textDocument: { uri: string } };
type Answer<Result> = Result | undefined | Promise<Result | undefined>;

/** The analysis of an open document as it is at this moment, if it is ours. */
export async function analyseOpen({ client, documents, service }: Session, uri: string): Promise<Analysis | undefined> {
  // Another scheme is the other side of a diff, unless the client can serve the files around it.
  const isReachable = /^(?:file|untitled):/.test(uri) || (client.servesFiles && !uri.includes("?"));
  return isReachable && documents.get(uri) ? service.analyse(canonical(uri)) : undefined;
}

/** Makes a handler that answers for the version that it was asked on, and with null for a file that is not ours. */
export function inDocument<Params extends InDocument, Result>(
  session: Session,
  answer: (analysis: Analysis, params: Params) => Answer<Result>,
): (params: Params) => Promise<Result | null> {
  return async (params) => {
    const analysis = await analyseOpen(session, params.textDocument.uri);
    return (analysis && (await answer(analysis, params))) ?? null;
  };
}

export function atCursor<Params extends TextDocumentPositionParams, Result>(
  session: Session,
  answer: (analysis: Analysis, offset: number, params: Params) => Answer<Result>,
): (params: Params) => Promise<Result | null> {
  return inDocument(session, (analysis, params: Params) =>
    answer(analysis, analysis.document.source.offsetAt(params.position), params),
  );
}

/** For a handler that answers with edits, which would damage any other version than their own. */
export function unlessModified<Params extends InDocument, Result>(
  { documents }: Session,
  handler: (params: Params) => Promise<Result>,
): (params: Params) => Promise<Result> {
  return async (params) => {
    const version = (): number | undefined => documents.get(params.textDocument.uri)?.version;
    const asked = version();
    const result = await handler(params);
    if (version() !== asked) throw new ResponseError(LSPErrorCodes.ContentModified, "The document has changed.");
    return result;
  };
}

/** Whether VS Code knows the file as a skill, and so checks, completes and explains part of it itself. */
export function isBesideVsCode({ client, documents }: Session, { document: { file } }: Analysis): boolean {
  return client.isExtension && documents.get(file.uri)?.languageId === "skill";
}

/** One turn of the event loop lets the messages that have already arrived be handled first. */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => RAL().timer.setImmediate(resolve));
}
