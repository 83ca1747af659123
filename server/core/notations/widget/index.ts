// The Elicitation Widget is a skill and no tool: it is handed a QUESTIONS block, and gives its answers back by key.
// This folder reads and writes all that only a widget skill has. The code inside a block is the `code` notation's.

import { WIDGET_SKILL } from "../../hosts/widget";
import type { Markdown } from "../../markdown/markdown";
import { refusesNext } from "../../markdown/negation";
import type { WidgetParts } from "../../model/document";
import type { Role } from "../../model/file";
import { type Span, spanOfMatch } from "../../text/span";
import { type Block, readDeclarations, SELF_TEST_NAME, widgetBlocks } from "./blocks";
import { readReferences } from "./references";

const WIDGET_NAME = /elicitation(?:-|\s+)widget/gi;
const LONGEST_REFUSAL = 40;
const NO_WIDGET = { blocks: [], lookAlikes: [], loadsWidget: false, isForWidget: false, hasFlow: false };

/** `selfTest` is set in the widget's own SKILL.md, which asks nothing else. */
export function readWidget(
  markdown: Markdown,
  role: Role,
  name: string | undefined,
): WidgetParts & { selfTest?: Block[] } {
  if (role === "side") return { ...NO_WIDGET, references: readReferences(markdown, []) };
  const declarations = readDeclarations(markdown);
  const loadsWidget = namesWidget(markdown, declarations);
  const meant = widgetBlocks(markdown, declarations, loadsWidget);
  const blocks = declarations.filter((block) => meant.has(block));
  const isForWidget = loadsWidget || blocks.length > 0;
  const parts = { blocks, lookAlikes: declarations.filter((block) => !meant.has(block)), loadsWidget, isForWidget };
  if (name === WIDGET_SKILL) {
    const selfTest = blocks.filter((block) => block.name.value === SELF_TEST_NAME);
    return { ...parts, hasFlow: false, references: [], selfTest };
  }
  const hasFlow = role === "skill" && isForWidget;
  return { ...parts, hasFlow, references: blocks.length > 0 ? readReferences(markdown, blocks) : [] };
}

/** "Do not load the widget" hands nothing to it. */
function namesWidget(markdown: Markdown, skipped: readonly Span[]): boolean {
  const { source } = markdown;
  for (const { start } of markdown.scan(WIDGET_NAME, skipped, spanOfMatch)) {
    const before = source.text.slice(Math.max(0, start - LONGEST_REFUSAL), start);
    if (!refusesNext(before.slice(before.search(/[^.!?\n]*$/)))) return true;
  }
  return false;
}
