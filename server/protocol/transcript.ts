import { INTERRUPTIONS } from "./interruptions";
import { printableLines } from "./printable";
import type { Asked, Comparison, Disclosure, Entry, EntryOf, Line, Side, Silence } from "./rehearsal";
import type { Outcome } from "./scenario";
import { describePlace } from "./wording";

export const VERDICTS: Record<Line["verdict"], string> = {
  fails: "Fails",
  differs: "Differs",
  same: "As written",
  unknown: "Cannot tell",
  fact: "Note",
};

/** The parts of a report, in the order in which they are shown. */
export const REPORT_PARTS = [
  ["order", "Order of events"],
  ["contract", "The widget's contract"],
  ["questions", "Questions"],
  ["wording", "Wording"],
] as const;

export const SILENCES: Record<Silence, string> = {
  empty: "The user left the answer empty.",
  declines: "The user declined to answer.",
  absent: "Nobody was there to answer.",
};

export interface Transcript {
  model: string;
  target: Disclosure["target"];
  entries: Entry[];
  comparison?: Comparison;
  /** Given for a run of a scenario. */
  outcome?: Outcome;
}

/** A run and its report as plain text. What was said is indented, so that no text can pass for another speaker's. */
export function transcriptOf(skill: string, { model, target, entries, comparison, outcome }: Transcript): string {
  const head = `Rehearsal of ${skill} with ${model}, as ${target.name}`;
  const told = entries.flatMap((entry) => describeEntry(entry, target.tool));
  const failures = outcome?.failures.map(({ check, message }) => `${check}: ${message}`) ?? [];
  const result = outcome ? [paragraph(`Result: ${outcome.status}`, ...failures)] : [];
  const text = [head, ...result, ...told, ...(comparison ? describeReport(comparison) : [])].join("\n\n");
  // It may be pasted into a terminal.
  return `${printableLines(text.replaceAll("\r\n", "\n").replaceAll("\t", "  "))}\n`;
}

function describeReport(comparison: Comparison): string[] {
  const parts = REPORT_PARTS.flatMap(([part, title]) =>
    comparison[part].length > 0 ? [[`${title}:`, ...comparison[part].map(describeLine)].join("\n")] : [],
  );
  return [`Report: ${comparison.headline}`, ...parts];
}

/** Nothing is run or written, so an action is told as what would be. */
export function actionTitle({ verb, response }: EntryOf<"action">): string {
  return response === 0 ? "The host would run" : `Would ${verb}`;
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
    case "action": {
      const output = entry.output === undefined ? "(it has no stand-in)" : entry.output || "(nothing)";
      const told = paragraph(`${actionTitle(entry)}:`, entry.subject);
      return [entry.verb === "run" ? `${told}\n${paragraph("It prints:", output)}` : told];
    }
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

function describeOption({ label, description }: { label: string; description?: string }): string {
  return description ? `${label}: ${description}` : label;
}

function describeCard({ header, question, options }: Asked): string {
  const choices = options.map((option) => `- ${describeOption(option)}`);
  return [header ? `[${header}] ${question}` : question, ...choices].join("\n");
}

function describeLine({ verdict, title, notes, written, asked, place }: Line): string {
  const side = (name: string, { text, options }: Side): string =>
    `${name} ${text || "(no wording)"}${options.length > 0 ? ` (${options.map(describeOption).join(" / ")})` : ""}`;
  return paragraph(
    `[${VERDICTS[verdict]}] ${title}${place ? `, ${describePlace(place)}` : ""}`,
    written ? side("Written:", written) : "",
    asked ? side("Asked:  ", asked) : "",
    ...notes,
  );
}
