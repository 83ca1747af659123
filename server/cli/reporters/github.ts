import { printable } from "../../protocol/printable";
import { namesInRepository } from "../repository";
import { complain, print } from "../terminal";
import { locate, type Reporter } from "./reporter";

const COMMANDS = { error: "error", warning: "warning", info: "notice", hint: "notice" };
/** Of each kind, GitHub annotates only this many in one step, and drops the rest without a word. */
const MOST_ANNOTATED = 10;

function escaped(text: string, reserved: RegExp): string {
  return printable(text.replace(reserved, encodeURIComponent));
}

/** Workflow commands, which GitHub Actions shows as annotations. */
export function githubReporter(): Reporter {
  const nameOf = namesInRepository();
  const counts = new Map<string, number>();
  return {
    file({ path, source, diagnostics }): void {
      if (diagnostics.length === 0) return;
      const file = escaped(nameOf(path), /[%\r\n:,]/g);
      const lines = diagnostics.map(({ rule, severity, message, span }) => {
        const { line, column, endLine, endColumn } = locate(source, span);
        // GitHub takes columns only for an annotation on one line.
        const columns = line === endLine ? `,col=${column},endColumn=${endColumn}` : "";
        const place = `file=${file},line=${line},endLine=${endLine}${columns}`;
        const command = COMMANDS[severity];
        counts.set(command, (counts.get(command) ?? 0) + 1);
        return `::${command} ${place},title=${rule}::${escaped(message, /[%\r\n]/g)}`;
      });
      print(lines.join("\n"));
    },
    end(): void {
      for (const [command, count] of counts) {
        if (count > MOST_ANNOTATED)
          complain(
            `GitHub annotates ${MOST_ANNOTATED} of these ${count} ${command}s. Run without --format to list all.`,
          );
      }
    },
  };
}
