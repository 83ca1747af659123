import type { Host } from "../hosts/host";
import { PAYLOAD_MARKER, WIDGET, WIDGET_SKILL } from "../hosts/widget";
import { fallbackText } from "../lint/rules/hosts/fallback";
import { sentenceEnd } from "../markdown/sentences";
import { type Document, stepZeroHeadings } from "../model/document";
import { type Edit, removeWithLine, replace } from "../text/edit";
import { type Span, spanAt } from "../text/span";
import { listed, onOneLine } from "../text/words";
import type { Losses } from "./losses";

const SPEAKS_OF_WIDGET = new RegExp(`${WIDGET_SKILL.replace("-", "[- ]")}|\\${PAYLOAD_MARKER}|\\bwidget\\b`, "i");

/** In Step 0, the sentences that hand the block to the widget become one that asks with the tool. */
export function handOver(document: Document, set: Span, host: Host, losses: Losses): Edit[] {
  const { source, sections, markdown } = document;
  const paragraphs = markdown.leaves.filter(
    (leaf) => leaf.kind === "paragraph" && !spanAt([set], leaf.start) && SPEAKS_OF_WIDGET.test(source.slice(leaf)),
  );
  const step = spanAt(sections, (stepZeroHeadings(document)[0] ?? paragraphs[0])?.start ?? -1);
  const isBelow = set.start > (step?.start ?? 0);
  const keeps = host.header ? " Keep each answer under its question's header." : "";
  let order: string | undefined =
    `Ask the questions ${isBelow ? "below" : "above"} with \`${host.tool}\`, and wait for the answers.${keeps}`;
  const left: number[] = [];
  const edits = paragraphs.flatMap((leaf): Edit[] => {
    const text = source.text.slice(leaf.start, leaf.end);
    if (onOneLine(text) === onOneLine(fallbackText(WIDGET)))
      return [replace(leaf, fallbackText(host).replaceAll("\n", source.breakAt(leaf.start)))];
    if (!step || !spanAt([step], leaf.start) || /^\W*(?:if|when|unless)\b/i.test(text)) {
      left.push(source.lineNumberAt(leaf.start));
      return [];
    }
    const kept = sentencesIn(text).flatMap((sentence) => {
      if (!SPEAKS_OF_WIDGET.test(sentence)) return sentence;
      const written = order ? `${order} ` : "";
      order = undefined;
      return written;
    });
    const rest = kept
      .join("")
      .trim()
      .replace(/\r?\n\s*/g, source.breakAt(leaf.start));
    return [rest ? replace(leaf, rest) : removeWithLine(source, withMarker(document, leaf))];
  });
  if (left.length > 0) losses.add(`The widget is still named on line ${listed(left.map(String), "and")}`);
  return edits;
}

function sentencesIn(text: string): string[] {
  const end = sentenceEnd(text);
  const length = end + (/^[.!。！*_]*\s*/.exec(text.slice(end))?.[0].length ?? 0);
  return length > 0 && length < text.length ? [text.slice(0, length), ...sentencesIn(text.slice(length))] : [text];
}

function withMarker({ source }: Document, { start, end }: Span): Span {
  const line = source.lineStart(start);
  return { start: line + source.text.slice(line, start + 1).search(/\S/), end };
}
