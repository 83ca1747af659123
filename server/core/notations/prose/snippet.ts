// A new question in the author's own Markdown: one of theirs, with tab stops in place of its words.

import type { Document } from "../../model/document";
import type { QuestionSet } from "../../model/question";
import { applyEdits, replace } from "../../text/edit";
import type { Span } from "../../text/span";
import { asSnippetText } from "../completion";
import { fenced } from "../fence";

/** The words that belong to the layout of a question, and say nothing about any one. */
const LAYOUT_WORD =
  /^(?:\p{L}|\d+|use|call|ask|the|user|tool|with|via|question|header|options?|choices|label|description|multi_?select|false)$/iu;
const WORD = /[\p{L}\p{N}_]+/gu;
const RECOMMENDED = /\s?[(（][^()（）\n]{0,30}recommended[^()（）\n]{0,30}[)）]/gi;
const NUMBERED = /\bQ(?:uestion)? ?\d+/;
const STEP = /^\s*\d+[.)] /;
const FENCE = /^[\s>]*(?:```|~~~)/;
/** They stand for the ends of a tab stop until the text around it is escaped. */
const [OPEN, CLOSE] = ["\u{E000}", "\u{E001}"];
const STOP = new RegExp(`${OPEN}(.*?)${CLOSE}`, "g");

const stop = (prompt: string): string => OPEN + prompt + CLOSE;
const QUESTION = stop("Question?");
const FIRST = stop("First");

/** Undefined if the set's first question has fewer than two options, or other words between them. */
export function proseSnippet(document: Document, set: QuestionSet): string | undefined {
  const toolWords = new Set(set.name.value.match(WORD));
  const isLayout = (line: string): boolean =>
    (line.replace(STOP, " ").match(WORD) ?? []).every((word) => LAYOUT_WORD.test(word) || toolWords.has(word));
  const lines = skeletonOf(document, set).filter(
    (line) => line.includes(OPEN) || (isLayout(line) && !FENCE.test(line)),
  );
  const split = lines.findIndex((line) => line.includes(FIRST));
  const [head, options] = [lines.slice(0, split), lines.slice(split)];
  if (split < 0 || !options.every(isLayout) || options[0]?.includes(QUESTION)) return undefined;
  const written = head.join("\n");
  // A question that ends a longer message, or is a numbered step, is no pattern for another.
  const isPattern =
    written.includes(QUESTION) && head.every(isLayout) && hasPairedQuotes(written) && !STEP.test(written);
  const body = isPattern
    ? dedented(lines)
    : `${/^(?:> ?)*/.exec(options[0] ?? "")?.[0]}"${QUESTION}"\n${dedented(options)}`;
  const isFenced = document.markdown.fenceAt(set.end - 1) !== undefined;
  const text = isFenced ? fenced(body) : body;

  const { tool } = set.host;
  const name = document.file.text[set.name.start - 1] === "`" ? `\`${tool}\`` : tool;
  let count = 0;
  return asSnippetText(body.includes(tool) ? text : `Use ${name}:\n\n${text}`)
    .replace(/\n(?:([ >]*)\n)+/g, (_, marks: string) => `\n${marks.trimEnd()}\n`)
    .replace(STOP, (_, prompt: string) => `\${${++count}:${prompt}}`);
}

/** The lines of the first question, down to two options, with a stop for each of its parts. */
function skeletonOf({ source, file }: Document, { questions: [question] }: QuestionSet): string[] {
  const [first, second, ...more] = question?.options?.items ?? [];
  if (!question || !first?.label || !second?.label) return [];
  const parts: [Span | undefined, string][] = [
    [question.values.header, stop("Header")],
    [question.text, QUESTION],
    [first.label, FIRST],
    [first.description, stop("What it means")],
    [second.label, stop("Second")],
    [second.description, stop("What it means")],
    [{ start: second.end, end: (more.at(-1) ?? second).end }, ""],
  ];
  const edits = parts.flatMap(([span, text]) => (span ? replace(span, text) : []));
  const start = source.lineStart(Math.min(question.start, ...edits.map((edit) => edit.start)));
  const own = edits.map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start }));
  return applyEdits(file.text.slice(start, source.lineEnd(question.end)), own)
    .replace(RECOMMENDED, "")
    .replace(NUMBERED, "Question")
    .split(/\r?\n/);
}

function hasPairedQuotes(text: string): boolean {
  return text.split('"').length % 2 === 1;
}

function dedented(lines: readonly string[]): string {
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return lines.map((line) => line.slice(indent)).join("\n");
}
