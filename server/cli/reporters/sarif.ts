import { version } from "../../../package.json";
import { explain, RULES, type Span } from "../../core/service";
import { SOURCE } from "../../protocol/requests";
import { asJson, print } from "../terminal";
import { locate, type Reporter } from "./reporter";

const LEVELS = { error: "error", warning: "warning", info: "note", hint: "note" };

/** SARIF 2.1.0, for code scanning. */
export function sarifReporter(): Reporter {
  const results: object[] = [];
  return {
    file({ path, source, diagnostics }): void {
      const artifactLocation = { uri: path.split("/").map(encodeURIComponent).join("/") };
      const place = (span: Span): object => {
        const { line, column, ...end } = locate(source, span);
        return { physicalLocation: { artifactLocation, region: { startLine: line, startColumn: column, ...end } } };
      };
      for (const { rule, severity, message, span, related } of diagnostics) {
        const relatedLocations = related && [{ ...place(related.span), message: { text: related.message } }];
        results.push({
          ruleId: rule,
          level: LEVELS[severity],
          message: { text: message },
          locations: [place(span)],
          relatedLocations,
        });
      }
    },
    end(): void {
      const rules = RULES.map((rule) => ({
        id: rule.id,
        shortDescription: { text: rule.summary },
        help: { text: rule.explanation, markdown: explain(rule) },
        defaultConfiguration: { level: LEVELS[rule.level] },
      }));
      const run = { tool: { driver: { name: SOURCE, version, rules } }, columnKind: "utf16CodeUnits", results };
      print(asJson({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] }));
    },
  };
}
