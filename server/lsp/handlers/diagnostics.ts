import { type Diagnostic, INTERNAL_ERROR, internalError } from "../../core/lint/check";
import { ruleById } from "../../core/lint/rules";
import { Source } from "../../core/text/source";
import { RULE_SCHEME, SOURCE } from "../../protocol/requests";
import { DiagnosticSeverity, DiagnosticTag, type Diagnostic as LspDiagnostic } from "../library";
import type { Session } from "../session";

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

export function toLspDiagnostic(
  { client }: Session,
  uri: string,
  source: Source,
  diagnostic: Diagnostic,
): LspDiagnostic {
  const { rule, severity, message, span, related } = diagnostic;
  return {
    range: source.rangeOf(span),
    severity: SEVERITIES[severity],
    code: rule,
    source: SOURCE,
    message,
    codeDescription: client.isExtension && rule !== INTERNAL_ERROR ? { href: `${RULE_SCHEME}:/${rule}.md` } : undefined,
    relatedInformation: related && [
      { location: { uri, range: source.rangeOf(related.span) }, message: related.message },
    ],
    tags: ruleById(rule)?.marksUnnecessary ? [DiagnosticTag.Unnecessary] : undefined,
  };
}

/** Answers pulls where the client makes them, and pushes otherwise. There is no delay in either. */
export class Diagnostics {
  private readonly due = new Set<string>();
  private readonly published = new Set<string>();

  constructor(private readonly session: Session) {
    session.connection.languages.diagnostics.on(async ({ textDocument }) => ({
      kind: "full",
      items: (await this.compute(textDocument.uri))?.diagnostics ?? [],
    }));
  }

  /** The document was opened, changed or closed. */
  update(uri: string): void {
    if (this.session.client.pullsDiagnostics || this.due.has(uri)) return;
    this.due.add(uri);
    // One turn of the event loop lets changes that have already arrived be applied first.
    setImmediate(() => void this.push(uri));
  }

  updateAll(): void {
    const { client, connection, workspace } = this.session;
    if (client.pullsDiagnostics && client.refreshesDiagnostics)
      void connection.languages.diagnostics.refresh().catch(() => {});
    for (const uri of workspace.openUris) this.update(uri);
  }

  private async push(uri: string): Promise<void> {
    this.due.delete(uri);
    const result = await this.compute(uri);
    if (result) this.published.add(uri);
    if (result || this.published.delete(uri))
      await this.session.connection.sendDiagnostics({ uri, diagnostics: [], ...result });
  }

  private async compute(uri: string): Promise<{ version?: number; diagnostics: LspDiagnostic[] } | undefined> {
    const { session } = this;
    try {
      const analysis = await session.workspace.analyse(uri);
      if (!analysis) return undefined;
      const isCheckedByHost = session.client.isExtension && analysis.languageId === "skill";
      const diagnostics = analysis.diagnostics
        .filter((diagnostic) => !(isCheckedByHost && diagnostic.isKnownToVsCode))
        .map((diagnostic) => toLspDiagnostic(session, analysis.uri, analysis.document.source, diagnostic));
      return { version: analysis.version ?? undefined, diagnostics };
    } catch (error) {
      return {
        diagnostics: [toLspDiagnostic(session, uri, new Source(""), internalError("reading this file", error))],
      };
    }
  }
}
