import { WIDGET_TOOL } from "../../../hosts/widget";
import type { Leaf } from "../../../markdown/blocks";
import { isNegated, labelsCounterExample, refusesLast } from "../../../markdown/negation";
import { sentenceAround } from "../../../markdown/sentences";
import type { Document } from "../../../model/document";
import { indexAtOrBefore, type Span, spanAt, spanOfMatch } from "../../../text/span";
import type { Rule } from "../../rule";
import { block } from "../examples";

const TOOL = new RegExp(String.raw`\b${WIDGET_TOOL}\b`, "g");
const ORDER = /\b(?:call|use|invoke|run|ask|confirm|present|prompt|send|make)\b/i;
/** "One call to" orders nothing, unless a verb before it does. */
const CALL_AS_NOUN = /(?<!\b(?:issue|add|follow up with) )\b(?:a|one|the|its) (?:\w+ )?call (?:to|of)\b/gi;
/** The widget is the one that calls, or the sentence only describes. */
const DESCRIPTION =
  /\b(?:widget|engine|it|which|that)[`"*]*(?:\s+\w+){0,2}?\s+(?:will|calls|uses|invokes|runs|asks|makes|presents|to|call|use)\b/i;

const LONGEST_LABEL = 200;

export const directToolCall: Rule<"direct-tool-call"> = {
  id: "direct-tool-call",
  level: "warning",
  summary: "A widget skill calls `ask_user_input_v0` itself.",
  explanation:
    "The widget makes one call of that tool for all the questions. If the skill makes another, the user is interrupted a second time, and that answer does not come back with the rest. A sentence that forbids or describes the call is not reported.",
  bad: `${block({})}\n\nCall ask_user_input_v0 to confirm the tone.`,
  good: `${block({})}\n\nNever call ask_user_input_v0 yourself.`,
  *check(document) {
    if (!document.hasFlow) return;
    const { markdown, source, blocks } = document;
    for (const span of markdown.scan(TOOL, blocks, spanOfMatch)) {
      const leaf = spanAt(markdown.leaves, span.start);
      if (!leaf) continue;
      const { before, after } = sentenceAround(source, leaf, span);
      const isOrder =
        after.startsWith("(") || ORDER.test(before.replace(CALL_AS_NOUN, "")) || spanAt(document.sets, span.start);
      const isForbidden = isNegated(before.replace(/^\s*(?:if|when|unless)\b[^,]*,/i, "")) || refusesLast(after);
      if (!isOrder || isForbidden || isAmongDonts(document, leaf, span.start) || DESCRIPTION.test(before)) continue;
      yield {
        span,
        message: `The widget makes the one ${WIDGET_TOOL} call. Move this question into QUESTIONS instead of calling it here.`,
      };
    }
  },
};

/** Under a label, a lead-in or a table's head which says that this is a thing not to do. */
function isAmongDonts({ markdown: { lists, leaves }, source }: Document, leaf: Leaf, offset: number): boolean {
  const isLabelled = (start: number): boolean =>
    labelsCounterExample(source.text.slice(start, Math.min(source.lineEnd(start), start + LONGEST_LABEL)));
  if (isLabelled(source.text[leaf.start] === "|" ? leaf.start : source.lineStart(offset))) return true;
  const leafAbove = (group: Span | undefined): Leaf | undefined =>
    group && leaves[indexAtOrBefore(leaves, group.start - 1)];
  const intro = leafAbove(spanAt(lists, offset));
  const label = leaf.kind === "fence" ? leafAbove(leaf) : intro;
  if (label && isLabelled(source.lineStart(label.end))) return true;
  return intro !== undefined && isNegated(sentenceAround(source, intro, { start: intro.end, end: intro.end }).before);
}
