import { version } from "../../../package.json";
import { explain, RULES, type Span } from "../../core/service";
import { SOURCE } from "../../protocol/requests";
import { namesInRepository } from "../repository";
import { asJson, print } from "../terminal";
import { locate, type Reporter } from "./reporter";

const LEVELS = { error: "error", warning: "warning", info: "note", hint: "note" };
/** The most that code scanning takes. */
const LONGEST_DESCRIPTION = 1024;

/** In a SARIF message `{0}` is a placeholder and `[a](b)` a link, and an author's text must stay text. */
function asMessage(text: string): { text: string } {
  return { text: text.replace(/[{}]/g, "$&$&").replace(/[\\[\]]/g, "\\$&") };
}

/** As many whole sentences as fit. */
function withinLimit(description: string): string {
  if (description.length <= LONGEST_DESCRIPTION) return description;
  return description.slice(0, description.lastIndexOf(". ", LONGEST_DESCRIPTION - 1) + 1);
}

/** SARIF 2.1.0, for code scanning. */
export function sarifReporter(): Reporter {
  const nameOf = namesInRepository();
  const results: object[] = [];
  return {
    file({ path, source, diagnostics }): void {
      if (diagnostics.length === 0) return;
      const artifactLocation = { uri: nameOf(path).split("/").map(encodeURIComponent).join("/") };
      const place = (span: Span): object => {
        const { line, column, ...end } = locate(source, span);
        return { physicalLocation: { artifactLocation, region: { startLine: line, startColumn: column, ...end } } };
      };
      for (const { rule, severity, message, span, related } of diagnostics) {
        const relatedLocations = related && [{ ...place(related.span), message: asMessage(related.message) }];
        results.push({
          ruleId: rule,
          level: LEVELS[severity],
          message: asMessage(message),
          locations: [place(span)],
          relatedLocations,
        });
      }
    },
    end(): void {
      const rules = RULES.map((rule) => ({
        id: rule.id,
        shortDescription: { text: rule.summary },
        fullDescription: { text: withinLimit(`${rule.summary} ${rule.explanation}`) },
        help: { text: rule.explanation, markdown: explain(rule) },
        defaultConfiguration: { level: LEVELS[rule.level] },
      }));
      const run = { tool: { driver: { name: SOURCE, version, rules } }, columnKind: "utf16CodeUnits", results };
      print(asJson({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] }));
    },
  };
}
