import type { InitializationOptions } from "../protocol/requests";
import { DiagnosticTag, type InitializeParams, MarkupKind } from "./library";

/** What the editor at the other end can do. */
export interface Client {
  isExtension: boolean;
  servesFiles: boolean;
  pullsDiagnostics: boolean;
  refreshesDiagnostics: boolean;
  showsRelatedInformation: boolean;
  fadesUnnecessary: boolean;
  hasSettings: boolean;
  hasSnippets: boolean;
  hasActionLiterals: boolean;
  hasPreferredActions: boolean;
  showsDisabledActions: boolean;
  hasNestedSymbols: boolean;
  preparesRename: boolean;
  hasVersionedEdits: boolean;
  hasSnippetEdits: boolean;
  appliesEdits: boolean;
  confirmsEdits: boolean;
  renamesFiles: boolean;
  watchesAnywhere: boolean;
  hoverFormat: MarkupKind;
  documentationFormat: MarkupKind;
  registers: { formatting: boolean; rangeFormatting: boolean; watchers: boolean; settings: boolean };
}

export function describeClient({ capabilities, initializationOptions }: InitializeParams): Client {
  const { textDocument, workspace } = capabilities;
  const edit = workspace?.workspaceEdit;
  const options = initializationOptions as InitializationOptions | undefined;
  // Before LSP 3.18, a client that pulls could say what it shows only under the name of pushing.
  const diagnostics = { ...textDocument?.publishDiagnostics, ...textDocument?.diagnostic };
  const watchers = workspace?.didChangeWatchedFiles;
  return {
    isExtension: options?.isExtension === true,
    servesFiles: options?.servesFiles === true,
    pullsDiagnostics: !!textDocument?.diagnostic,
    refreshesDiagnostics: !!workspace?.diagnostics?.refreshSupport,
    showsRelatedInformation: !!diagnostics.relatedInformation,
    fadesUnnecessary: !!diagnostics.tagSupport?.valueSet?.includes(DiagnosticTag.Unnecessary),
    hasSettings: !!workspace?.configuration,
    hasSnippets: !!textDocument?.completion?.completionItem?.snippetSupport,
    hasActionLiterals: !!textDocument?.codeAction?.codeActionLiteralSupport,
    hasPreferredActions: !!textDocument?.codeAction?.isPreferredSupport,
    showsDisabledActions: !!textDocument?.codeAction?.disabledSupport,
    hasNestedSymbols: !!textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport,
    preparesRename: !!textDocument?.rename?.prepareSupport,
    hasVersionedEdits: !!edit?.documentChanges,
    hasSnippetEdits: !!edit?.documentChanges && !!edit.snippetEditSupport,
    appliesEdits: !!workspace?.applyEdit,
    confirmsEdits: !!edit?.documentChanges && !!edit.changeAnnotationSupport,
    renamesFiles: !!edit?.resourceOperations?.includes("rename"),
    watchesAnywhere: !!watchers?.dynamicRegistration && !!watchers.relativePatternSupport,
    hoverFormat: preferred(textDocument?.hover?.contentFormat),
    documentationFormat: preferred(textDocument?.completion?.completionItem?.documentationFormat),
    registers: {
      formatting: !!textDocument?.formatting?.dynamicRegistration,
      rangeFormatting: !!textDocument?.rangeFormatting?.dynamicRegistration,
      watchers: !!watchers?.dynamicRegistration,
      settings: !!workspace?.didChangeConfiguration?.dynamicRegistration,
    },
  };
}

function preferred(formats: MarkupKind[] | undefined): MarkupKind {
  return formats?.find((format) => MarkupKind.is(format)) ?? MarkupKind.PlainText;
}
