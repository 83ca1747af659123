import { printable } from "../../protocol/printable";
import { print } from "../terminal";
import { locate, type Reporter } from "./reporter";

const COMMANDS = { error: "error", warning: "warning", info: "notice", hint: "notice" };

function escaped(text: string, reserved: RegExp): string {
  return printable(text.replace(reserved, encodeURIComponent));
}

/** Workflow commands, which GitHub Actions shows as annotations. */
export function githubReporter(): Reporter {
  return {
    file({ path, source, diagnostics }): void {
      const lines = diagnostics.map(({ rule, severity, message, span }) => {
        const { line, column, endLine, endColumn } = locate(source, span);
        // GitHub takes columns only for an annotation on one line.
        const columns = line === endLine ? `,col=${column},endColumn=${endColumn}` : "";
        const place = `file=${escaped(path, /[%\r\n:,]/g)},line=${line},endLine=${endLine}${columns}`;
        return `::${COMMANDS[severity]} ${place},title=${rule}::${escaped(message, /[%\r\n]/g)}`;
      });
      print(lines.join("\n"));
    },
    end(): void {},
  };
}
