import type { Host } from "../../hosts/host";
import { toolsNamed } from "../../hosts/tools";
import type { Markdown } from "../../markdown/markdown";
import { type Span, within } from "../../text/span";

/** The comments with which an author has the last word on the list that follows. */
export const MARKERS = { question: "skill-intake-question", notQuestion: "skill-intake-not-question" };

export interface Marker extends Span {
  isQuestion: boolean;
  /** The tool that it names. */
  host: Host | undefined;
}

const MARKER = new RegExp(String.raw`^<!--\s*(${MARKERS.question}|${MARKERS.notQuestion})(?![\w-])[\s:\x60]*([\w/]*)`);

export function markersIn({ source, inlines }: Markdown, section: Span): Marker[] {
  return within(inlines.comments, section).flatMap(({ start, end }) => {
    const [, kind, tool = ""] = MARKER.exec(source.text.slice(start, end)) ?? [];
    return kind ? { start, end, isQuestion: kind === MARKERS.question, host: toolsNamed(tool)[0] } : [];
  });
}
