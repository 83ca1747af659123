import { printableLines } from "../../server/protocol/printable";
import type { Asked, Entry, Line, Side } from "../../server/protocol/rehearsal";
import { describePlace } from "../../server/protocol/wording";
import { INTERRUPTIONS } from "./interruptions";
import type { Run } from "./messages";

export const VERDICTS: Record<Line["verdict"], string> = {
  differs: "Differs",
  same: "As written",
  unknown: "Cannot tell",
};

/** A run and its report as plain text. What was said is indented, so that no text can pass for another speaker's. */
export function transcriptOf(skill: string, { model, target, entries, comparison }: Run): string {
  const report = comparison
    ? [`Report: ${comparison.headline}`, ...[...comparison.contract, ...comparison.questions].map(describeLine)]
    : [];
  const head = `Rehearsal of ${skill} with ${model}, as ${target.name}`;
  const text = [head, ...entries.flatMap((entry) => describeEntry(entry, target.tool)), ...report].join("\n\n");
  // It may be pasted into a terminal.
  return `${printableLines(text.replaceAll("\r\n", "\n").replaceAll("\t", "  "))}\n`;
}

function paragraph(heading: string, ...texts: string[]): string {
  return [heading, ...texts.filter(Boolean).map((text) => text.trim().replace(/^(?=.)/gm, "  "))].join("\n");
}

function describeEntry(entry: Entry, tool: string): string[] {
  switch (entry.kind) {
    case "user":
      return [paragraph("User:", entry.text)];
    case "model":
      return [paragraph("Model:", entry.text.trim() || "(nothing)")];
    case "read":
      return [paragraph("Read:", entry.path)];
    case "refused":
      return [paragraph("Refused:", entry.request, entry.reason)];
    case "rejected":
      return [paragraph(`${tool}, rejected:`, entry.reason, entry.input)];
    case "questions":
      return [
        paragraph(`${tool}:`, ...entry.cards.map(describeCard)),
        ...(entry.reply ? [paragraph("Reply to the model:", entry.reply)] : []),
      ];
    case "interruption":
      return [paragraph(INTERRUPTIONS[entry.cause].title, entry.detail)];
  }
}

function describeCard({ header, question, options }: Asked): string {
  const choices = options.map(({ label, description }) => `- ${label}${description ? `: ${description}` : ""}`);
  return [header ? `[${header}] ${question}` : question, ...choices].join("\n");
}

function describeLine({ verdict, title, notes, written, asked, place }: Line): string {
  const side = (name: string, { text, options }: Side): string =>
    `${name} ${text}${options.length > 0 ? ` (${options.map(({ label }) => label).join(" / ")})` : ""}`;
  return paragraph(
    `[${VERDICTS[verdict]}] ${title}, ${describePlace(place)}`,
    written ? side("Written:", written) : "",
    asked ? side("Asked:  ", asked) : "",
    ...notes,
  );
}
