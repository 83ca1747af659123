import type { Host } from "../../../hosts/host";
import { type Document, headingsOf, stepZeroHeadings } from "../../../model/document";
import type { FileSpan } from "../../../model/skill";
import { keepsQuestions, readEdited } from "../../../notations/reread";
import { appendToSection } from "../../../notations/sections";
import { type Edit, type Fix, insert } from "../../../text/edit";
import { spanOfMatch } from "../../../text/span";

export const HAND_BACK = `As a subagent you cannot reach the user. Wherever you would ask or wait for them, stop and return
the questions with their options, so that the agent that started you can ask them.`;

const TAG_LINE = /^[ \t]*<(\/?)([A-Za-z][\w-]*)(?: [^<>\n]*)?>[ \t]*\r?$/gm;

/** The paragraph that tells a model what to do where it lacks the tool. */
export function fallbackText(host: Host): string {
  if (host.fallback) return host.fallback;
  return `If \`${host.tool}\` is not available, ask every question of this skill in plain text, each with
its options as a numbered list, and wait for the reply before you go on.`;
}

/** Puts a paragraph before the first question, at the first place where it changes nothing that is read. */
export function addFallback({ document, span }: FileSpan, paragraph: string): Fix[] {
  const [stepZero] = document.loadsWidget ? stepZeroHeadings(document) : [];
  const first = Math.min(span.start, document.asked[0]?.start ?? span.start, document.mentions[0]?.start ?? span.start);
  const edits = stepZero
    ? [appendToSection(document, stepZero.end, paragraph)]
    : openingsBefore(document, first).map((offset) => paragraphAt(document, offset, paragraph));
  const edit = edits.find((each) => keepsQuestions(document, readEdited(document, [each]), [each]));
  return edit
    ? [{ title: "Add a fallback", safety: "unsafe", edits: [edit], about: { ...edit, end: edit.start } }]
    : [];
}

/** Where the sections around `offset` begin, the best first. One that holds more questions speaks for more. */
function openingsBefore(document: Document, offset: number): number[] {
  const { source, markdown } = document;
  const headings = headingsOf(document).filter(({ end }) => end <= offset);
  const wrapper = wrapperEnd(document, offset);
  const top = wrapper === undefined ? markdown.frontmatter.bodyStart : source.nextLineStart(wrapper);
  const under = [/^##\s/, /^#\s/, /^###\s/].flatMap(
    (level) => headings.findLast(({ value }) => level.test(value)) ?? [],
  );
  return [...under.map(({ end }) => source.nextLineStart(end)).filter((start) => start > top), top];
}

/** The end of the outermost tag, such as `<Prompt>`, that is open at `offset`. */
function wrapperEnd({ markdown, source }: Document, offset: number): number | undefined {
  for (const match of markdown.matches(TAG_LINE, markdown.fences)) {
    if (match.index >= offset) break;
    const closing = match[1] ? -1 : source.text.indexOf(`</${match[2]}>`, match.index);
    if (closing > offset) return spanOfMatch(match).end - 1;
  }
  return undefined;
}

/** Sets a paragraph above the first text from `offset` on, indented like it. */
function paragraphAt({ source }: Document, offset: number, paragraph: string): Edit {
  const text = offset + Math.max(0, source.original.slice(offset).search(/\S/));
  const start = source.lineStart(text);
  const indent = /^ {0,3}/.exec(source.text.slice(start, text))?.[0] ?? "";
  const above = source.text.slice(source.lineStart(start - 1), start);
  const gap = start > 0 && /[^>\s]\s*$/.test(above) ? "\n" : "";
  const lines = `${gap}${paragraph.replace(/^/gm, indent)}\n\n`;
  return insert(Math.max(start, source.text.startsWith("\uFEFF") ? 1 : 0), lines.replaceAll("\n", source.eolAt(start)));
}
