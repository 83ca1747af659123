import { asJson, print } from "../terminal";
import { locate, type Reporter } from "./reporter";

export function jsonReporter(): Reporter {
  const files: object[] = [];
  return {
    file({ path, source, questions, diagnostics, fixed, asks, unread }): void {
      const entries = diagnostics.map(({ rule, severity, message, span, related }) => ({
        rule,
        severity,
        message,
        ...locate(source, span),
        related: related && { message: related.message, ...locate(source, related.span) },
      }));
      files.push({ path, questions, fixed, asks: asks(), unread, diagnostics: entries });
    },
    end: () => print(asJson({ files })),
  };
}
