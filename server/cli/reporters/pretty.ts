import { dirname } from "node:path";
import stringWidth from "string-width";
import { countFixable, type Diagnostic, type Source, type Span } from "../../core/service";
import { printable } from "../../protocol/printable";
import { SEVERITIES } from "../../protocol/severity";
import { plural } from "../../protocol/wording";
import { colours, print } from "../terminal";
import { describeDangling } from "./dangling";
import { locate, type Reporter, type Totals } from "./reporter";

const PAINT = { error: colours.red, warning: colours.yellow, info: colours.blue, hint: colours.dim };
/** How much of a long line is shown on each side of the finding's start. */
const CONTEXT = 70;
/** For one file. Nobody reads further, and drawing a frame for each of a huge file's findings takes long. */
const MOST_SHOWN = 1000;
/** With fewer findings than this, a reader sees at a glance which rules they come from. */
const FEWEST_TALLIED = 10;
/** So many links to nothing in one folder have one cause, such as a folder that was moved. */
const FEWEST_FOLDED = 5;

export function prettyReporter({ quiet }: { quiet?: boolean }): Reporter {
  let fixable = 0;
  const unreadPlaces: string[] = [];
  const listed: Pick<Diagnostic, "rule" | "severity">[] = [];
  /** By skills folder. They wait for the end, where many of them take one line. */
  const dangling = new Map<string, { path: string; source: Source; diagnostic: Diagnostic }[]>();
  return {
    file({ path, source, diagnostics, unread }): void {
      for (const { line } of unread) unreadPlaces.push(`${path}:${line}`);
      fixable += countFixable(diagnostics);
      for (const { rule, severity } of diagnostics) listed.push({ rule, severity });
      const [diagnostic] = diagnostics;
      if (diagnostic?.rule === "dangling-skill") {
        const folder = dirname(dirname(path));
        dangling.set(folder, [...(dangling.get(folder) ?? []), { path, source, diagnostic }]);
        return;
      }
      const lines = diagnostics.slice(0, MOST_SHOWN).map((diagnostic) => describe(path, source, diagnostic));
      const hidden = diagnostics.length - MOST_SHOWN;
      if (hidden > 0) lines.push(`${printable(path)}: and ${hidden} more. --format json lists them all.\n`);
      print(lines.join("\n"));
    },
    end(totals, baseline = ""): void {
      for (const [folder, links] of dangling) {
        const [first] = links;
        if (first && links.length >= FEWEST_FOLDED) {
          const message = describeDangling(links.map(({ path }) => path));
          print(`${headline(printable(folder), { ...first.diagnostic, message })}\n`);
        } else for (const { path, source, diagnostic } of links) print(describe(path, source, diagnostic));
      }
      if (quiet && totals.error + totals.fixed === 0) return;
      if (listed.length >= FEWEST_TALLIED) print(countsByRule(listed));
      print(summary(totals, baseline ? "no new problems" : "no problems"));
      if (fixable > 0) print(`${fixable} can be fixed with --fix.`);
      print(printable(baseline));
      if (!quiet) print(describeUnread(unreadPlaces));
    },
  };
}

/** So that "no problems" is not taken to cover them. */
function describeUnread(places: readonly string[]): string {
  const [first] = places;
  if (first === undefined) return "";
  const more = places.length > 1 ? " for the first; --format json lists them all" : " to see why";
  return `In ${plural(places.length, "place")} a question tool is named and no question was read. Run \`skill-intake explain ${printable(first)}\`${more}.`;
}

/** Errors first, and then the most frequent. */
function countsByRule(findings: readonly Pick<Diagnostic, "rule" | "severity">[]): string {
  const rows = SEVERITIES.toReversed().flatMap((severity) => {
    const counts = new Map<string, number>();
    for (const each of findings)
      if (each.severity === severity) counts.set(each.rule, (counts.get(each.rule) ?? 0) + 1);
    return [...counts]
      .sort(([ruleA, a], [ruleB, b]) => b - a || (ruleA < ruleB ? -1 : 1))
      .map(([rule, count]) => `${String(count).padStart(6)}  ${PAINT[severity](severity.padEnd(7))}  ${rule}\n`);
  });
  return rows.join("");
}

function headline(place: string, { rule, severity, message }: Diagnostic): string {
  return `${colours.bold(place)}: ${PAINT[severity](severity)} ${colours.dim(rule)}: ${printable(message)}`;
}

function describe(path: string, source: Source, diagnostic: Diagnostic): string {
  const { severity, span, related } = diagnostic;
  const place = (at: Span): string => {
    const { line, column } = locate(source, at);
    return `${printable(path)}:${line}:${column}`;
  };
  const paint = PAINT[severity];
  return [
    headline(place(span), diagnostic),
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

/** Measuring by graphemes is slow, and plain text with the usual dashes, quotes and arrows does not need it. */
function widthOf(text: string): number {
  return /^[ -~…–—‘’“”→]*$/.test(text) ? text.length : stringWidth(text);
}

function summary({ files, questions, fixed, error, warning, info, hint }: Totals, whenClean: string): string {
  if (files === 0) return "Nothing was checked: there is no SKILL.md here, or all are ignored.";
  const counts = [
    error && plural(error, "error"),
    warning && plural(warning, "warning"),
    info + hint && plural(info + hint, "note"),
  ].filter(Boolean);
  const applied = fixed > 0 ? ` Fixed ${plural(fixed, "problem")}.` : "";
  return `Checked ${plural(files, "file")} with ${plural(questions, "question")}: ${counts.join(", ") || whenClean}.${applied}`;
}
