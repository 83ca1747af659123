// Which tool a skill's next question is for, and where Add a Question puts it.

import type { Host } from "../hosts/host";
import { CLAUDE_AI, hasTool, readsFolder, TARGETS } from "../hosts/targets";
import { hostById } from "../hosts/tools";
import { WIDGET } from "../hosts/widget";
import type { Surroundings } from "../lint/rule";
import { mainOf, targetsOf } from "../lint/targets";
import { type Document, setAt } from "../model/document";
import { fenced } from "../notations/fence";
import { appendQuestion, markdownSnippet, setsNear, snippetsLike } from "../notations/new-question";
import { insertSection } from "../notations/sections";
import { applyEdits, type Edit } from "../text/edit";
import { spanAt } from "../text/span";

/** The tool of the host whose place it is, unless the author's targets rule that host out. Elsewhere, the widget. */
export function toolOfPlace({ targets, placement }: Surroundings): Host {
  const candidates = TARGETS.filter(({ id }) => targets?.includes(id) ?? true);
  const target =
    candidates.find((each) => each === placement?.home) ??
    candidates.find((each) => readsFolder(each, placement?.dotFolder)) ??
    (targets && candidates[0]);
  return (target && target !== CLAUDE_AI && hostById(target.tools[0] ?? "")) || WIDGET;
}

/** The tool that the skill asks with already, if a target has it, and otherwise that of its place. */
export function toolAt(document: Document, surroundings: Surroundings, offset = 0): Host {
  const main = mainOf(document, surroundings);
  if (main.isForWidget) return WIDGET;
  const { hosts } = targetsOf(document, surroundings);
  const used = [...setsNear(document, offset).map(({ host }) => host), ...document.tools, ...main.tools];
  const suits = (tool: Host): boolean =>
    !tool.isUnknown && (hosts.length === 0 || hosts.some((target) => hasTool(target, tool)));
  return used.find(suits) ?? toolOfPlace(surroundings);
}

export function callSnippet(document: Document, host: Host, offset: number): string {
  const call = snippetsLike(document, host, setsNear(document, offset)[0]).call();
  return document.markdown.fenceAt(offset) ? call : fenced(call, "js");
}

/** A snippet, and the edits that make room for it. `offset` is its place after them. */
export interface Insertion {
  edits: Edit[];
  offset: number;
  snippet: string;
}

/** Holds the snippet's place while the edits around it are worked out. */
const PLACE = "\u{E000}";

/** At the end of the block, or of the call at the cursor, or else below the cursor. Undefined if there is no block to add to. */
export function newQuestion(document: Document, host: Host, offset: number): Insertion | undefined {
  const set = host.asksOnce ? document.blocks[0] : setAt(document, offset);
  const appended = set ? appendQuestion(document, set, PLACE) : [];
  if (set && appended.length > 0) return around(document, appended, snippetsLike(document, set.host, set).question());
  if (host.asksOnce) return undefined;
  const below = nextGap(document, offset);
  const snippet = markdownSnippet(document, host, offset) ?? callSnippet(document, host, below);
  return around(document, [insertSection(document, below, PLACE)], snippet);
}

/** The start of the first line from the cursor's on that is in no block, list or question. */
function nextGap({ source, markdown, sets }: Document, offset: number): number {
  if (offset < markdown.frontmatter.bodyStart) return source.text.length;
  let gap = source.lineStart(offset);
  for (;;) {
    const reach = source.lineEnd(gap) - 1;
    const held = [markdown.leaves, markdown.lists, sets].flatMap((spans) => spanAt(spans, Math.max(gap, reach)) ?? []);
    const end = Math.max(...held.map((span) => span.end - 1), source.hasTextAt(gap) ? reach : -1);
    if (end < gap || gap === source.text.length) return gap;
    gap = source.nextLineStart(end);
  }
}

function around({ file, source }: Document, edits: readonly Edit[], snippet: string): Insertion {
  const after = applyEdits(file.text, edits);
  const offset = after.indexOf(PLACE, Math.min(...edits.map(({ start }) => start)));
  // An editor indents a snippet's later lines, but knows nothing of quote marks.
  const lead = source.indentAt(edits[0]?.start ?? 0);
  const isQuoted = lead.includes(">") && after[offset - 1] !== "\n";
  return {
    edits: edits.map((edit) => ({ ...edit, text: edit.text.replace(PLACE, "") })),
    offset,
    snippet: isQuoted ? snippet.replaceAll("\n", `\n${lead.trimStart()}`) : snippet,
  };
}
