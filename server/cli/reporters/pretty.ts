import stringWidth from "string-width";
import type { Diagnostic, Source, Span } from "../../core/service";
import { printable } from "../../protocol/printable";
import { plural } from "../../protocol/wording";
import { colours, print } from "../terminal";
import { locate, type Reporter, type Totals } from "./reporter";

const PAINT = { error: colours.red, warning: colours.yellow, info: colours.blue, hint: colours.dim };
/** How much of a long line is shown on each side of the finding's start. */
const CONTEXT = 70;
/** For one file. Nobody reads further, and drawing a frame for each of a huge file's findings takes long. */
const MOST_SHOWN = 1000;

export function prettyReporter(): Reporter {
  let fixable = 0;
  return {
    file({ path, source, diagnostics, countFixable }): void {
      fixable += countFixable();
      for (const diagnostic of diagnostics.slice(0, MOST_SHOWN)) print(describe(path, source, diagnostic));
      const hidden = diagnostics.length - MOST_SHOWN;
      if (hidden > 0) print(`${printable(path)}: and ${hidden} more. --format json lists them all.\n`);
    },
    end(totals): void {
      print(summary(totals));
      if (fixable > 0) print(`${fixable} can be fixed with --fix.`);
    },
  };
}

function describe(path: string, source: Source, { rule, severity, message, span, related }: Diagnostic): string {
  const place = (at: Span): string => `${printable(path)}:${locate(source, at).line}:${locate(source, at).column}`;
  const paint = PAINT[severity];
  return [
    `${colours.bold(place(span))}: ${paint(severity)} ${colours.dim(rule)}: ${printable(message)}`,
    ...(source.text ? codeFrame(source, span, paint) : []),
    ...(related ? [colours.dim(`  ${printable(related.message)}: ${place(related.span)}`)] : []),
    "",
  ].join("\n");
}

function codeFrame(source: Source, span: Span, paint: (text: string) => string): string[] {
  const [lineStart, lineEnd] = [source.lineStart(span.start), source.lineEnd(span.start)];
  const [start, end] = [Math.max(lineStart, span.start - CONTEXT), Math.min(lineEnd, span.start + CONTEXT * 2)];
  const part = (from: number, to: number): string =>
    printable(source.slice({ start: from, end: to }).replace(/\p{Cs}/gu, ""));
  const before = (start > lineStart ? "…" : "") + part(start, span.start);
  const marks = "^".repeat(Math.max(1, widthOf(part(span.start, Math.min(span.end, end)))));
  const number = String(locate(source, span).line).padStart(4);
  return [
    `${colours.dim(`${number} |`)} ${before}${part(span.start, end)}${end < lineEnd ? "…" : ""}`,
    `${colours.dim(`${" ".repeat(number.length)} |`)} ${" ".repeat(widthOf(before))}${paint(marks)}`,
  ];
}

/** Measuring by graphemes is slow, and plain text does not need it. */
function widthOf(text: string): number {
  return /^[ -~…]*$/.test(text) ? text.length : stringWidth(text);
}

function summary({ files, questions, fixed, error, warning, info, hint }: Totals): string {
  if (files === 0) return "Nothing was checked: there is no SKILL.md here, or all are ignored.";
  const counts = [
    error && plural(error, "error"),
    warning && plural(warning, "warning"),
    info + hint && plural(info + hint, "note"),
  ].filter(Boolean);
  const applied = fixed > 0 ? ` Fixed ${plural(fixed, "problem")}.` : "";
  return `Checked ${plural(files, "file")} with ${plural(questions, "question")}: ${counts.join(", ") || "no problems"}.${applied}`;
}
