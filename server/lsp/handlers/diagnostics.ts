import { type Diagnostic, type Document, INTERNAL_ERROR, internalError, ruleById } from "../../core/service";
import { RULE_SCHEME, SOURCE } from "../../protocol/requests";
import { toLocation } from "../edits";
import { DiagnosticSeverity, DiagnosticTag, type Diagnostic as LspDiagnostic } from "../library";
import { analyseOpen, isBesideVsCode, nextTurn, type Session } from "../session";

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};
const START = { line: 0, character: 0 };

export function toLspDiagnostic(session: Session, document: Document, diagnostic: Diagnostic): LspDiagnostic {
  const { client } = session;
  const { rule, severity, message, span, related } = diagnostic;
  return {
    range: document.source.rangeOf(span),
    severity: SEVERITIES[severity],
    code: rule,
    source: SOURCE,
    message,
    codeDescription: client.isExtension && rule !== INTERNAL_ERROR ? { href: `${RULE_SCHEME}:/${rule}.md` } : undefined,
    relatedInformation:
      related && client.showsRelatedInformation
        ? [{ location: toLocation(session, document, related.span), message: related.message }]
        : undefined,
    tags: client.fadesUnnecessary && ruleById(rule)?.marksUnnecessary ? [DiagnosticTag.Unnecessary] : undefined,
  };
}

/** Answers pulls where the client makes them, and pushes otherwise. There is no delay in either. */
export class Diagnostics {
  /** The latest push that was begun for each document. */
  private readonly latest = new Map<string, symbol>();
  private readonly published = new Set<string>();

  constructor(private readonly session: Session) {
    session.connection.languages.diagnostics.on(async ({ textDocument }) => ({
      kind: "full",
      items: (await this.compute(textDocument.uri))?.diagnostics ?? [],
    }));
  }

  /** The document was opened, changed or closed. */
  update(uri: string): void {
    if (!this.session.client.pullsDiagnostics) void this.push(uri);
  }

  /** The findings of these open documents may have changed, though their text has not. */
  refresh(uris: readonly string[]): void {
    const { client, connection, documents } = this.session;
    if (uris.length > 0 && client.pullsDiagnostics && client.refreshesDiagnostics)
      void connection.languages.diagnostics.refresh().catch(() => {});
    for (const uri of uris) this.update(documents.spellingOf(uri));
  }

  private async push(uri: string): Promise<void> {
    const turn = Symbol();
    const isLatest = (): boolean => this.latest.get(uri) === turn;
    this.latest.set(uri, turn);
    await nextTurn();
    const result = isLatest() ? await this.compute(uri) : undefined;
    if (!isLatest()) return;
    this.latest.delete(uri);
    if (result) this.published.add(uri);
    if (result || this.published.delete(uri))
      await this.session.connection.sendDiagnostics({ uri, diagnostics: [], ...result });
  }

  private async compute(uri: string): Promise<{ version?: number; diagnostics: LspDiagnostic[] } | undefined> {
    const { session } = this;
    try {
      const analysis = await analyseOpen(session, uri);
      if (!analysis) return undefined;
      const { document } = analysis;
      const isCheckedByHost = isBesideVsCode(session, analysis);
      const diagnostics = (await analysis.diagnostics())
        .filter((diagnostic) => !(isCheckedByHost && diagnostic.isKnownToVsCode))
        .map((diagnostic) => toLspDiagnostic(session, document, diagnostic));
      session.watchers.cover(analysis.dependencies);
      return { version: document.file.version, diagnostics };
    } catch (error) {
      const { rule: code, message } = internalError("reading this file", error);
      const range = { start: START, end: START };
      return { diagnostics: [{ range, severity: SEVERITIES.error, code, source: SOURCE, message }] };
    }
  }
}
