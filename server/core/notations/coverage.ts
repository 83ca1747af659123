import { plural } from "../../protocol/wording";
import type { Document } from "../model/document";
import type { ToolMention } from "../model/mention";
import { listed } from "../text/words";
import { findToolNames, toolNamesInFrontmatter } from "./mentions";

const MOST_LINES_LISTED = 8;

/** Wherever a file names a question tool, for whatever reason. It may then ask in ways that we cannot read. */
export function namedTools({ markdown, blocks }: Document): ToolMention[] {
  return [...toolNamesInFrontmatter(markdown), ...findToolNames(markdown, blocks)];
}

/** What to say of a file that names a tool, in place of "it has no questions". */
export function describeUnread(document: Document): string | undefined {
  const names = namedTools(document);
  if (names.length === 0) return undefined;
  const tools = listed([...new Set(names.map(({ value }) => value))], "and");
  const lines = [...new Set(names.map(({ start }) => String(document.source.positionAt(start).line + 1)))];
  const rest = lines.length - MOST_LINES_LISTED;
  const shown = rest > 1 ? [...lines.slice(0, MOST_LINES_LISTED), plural(rest, "other")] : lines;
  return `names ${tools} on ${lines.length > 1 ? "lines" : "line"} ${listed(shown, "and")}, but no written-out question was found`;
}
