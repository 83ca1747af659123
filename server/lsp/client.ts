import type { InitializationOptions } from "../protocol/requests";
import type { InitializeParams } from "./library";

/** What the editor at the other end can do. */
export interface Client {
  isExtension: boolean;
  servesFiles: boolean;
  pullsDiagnostics: boolean;
  refreshesDiagnostics: boolean;
  hasSettings: boolean;
  hasSnippets: boolean;
  hasVersionedEdits: boolean;
  confirmsEdits: boolean;
  renamesFiles: boolean;
  registers: { formatting: boolean; rangeFormatting: boolean; watchers: boolean; settings: boolean };
}

export function describeClient({ capabilities, initializationOptions }: InitializeParams): Client {
  const { textDocument, workspace } = capabilities;
  const edit = workspace?.workspaceEdit;
  const options = initializationOptions as InitializationOptions | undefined;
  return {
    isExtension: options?.isExtension === true,
    servesFiles: options?.servesFiles === true,
    pullsDiagnostics: !!textDocument?.diagnostic,
    refreshesDiagnostics: !!workspace?.diagnostics?.refreshSupport,
    hasSettings: !!workspace?.configuration,
    hasSnippets: !!textDocument?.completion?.completionItem?.snippetSupport,
    hasVersionedEdits: !!edit?.documentChanges,
    confirmsEdits: !!edit?.documentChanges && !!edit.changeAnnotationSupport,
    renamesFiles: !!edit?.resourceOperations?.includes("rename"),
    registers: {
      formatting: !!textDocument?.formatting?.dynamicRegistration,
      rangeFormatting: !!textDocument?.rangeFormatting?.dynamicRegistration,
      watchers: !!workspace?.didChangeWatchedFiles?.dynamicRegistration,
      settings: !!workspace?.didChangeConfiguration?.dynamicRegistration,
    },
  };
}
