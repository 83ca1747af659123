import type { Rule } from "../../check/rule";
import { WIDGET_TOOL } from "../../hosts/widget";
import { isNegated, sentenceAround } from "../../model/prose";
import type { Skill } from "../../model/skill";
import { indexAtOrBefore, type Span, spanAt, spanOfMatch } from "../../text/span";
import { block } from "../examples";

const TOOL = new RegExp(String.raw`\b${WIDGET_TOOL}\b`, "g");
const ORDER = /\b(?:call|use|invoke|run|ask|confirm|present|prompt|send|make)\b/i;
/** The widget is the one that calls, or the sentence only describes. */
const DESCRIPTION =
  /\b(?:widget|engine|it|which|that)[`"*]*(?:\s+\w+){0,2}?\s+(?:will|calls|uses|invokes|runs|asks|makes|presents|to|call|use)\b/i;

export const directToolCall: Rule = {
  id: "direct-tool-call",
  level: "warning",
  summary: "A widget skill calls `ask_user_input_v0` itself.",
  explanation:
    "The widget owns that tool and makes one call for all questions. A call of the skill's own interrupts the user a second time, and its answer is not in the payload. Forbidding or describing the call is fine.",
  bad: `${block({})}\n\nCall ask_user_input_v0 to confirm the tone.`,
  good: `${block({})}\n\nNever call ask_user_input_v0 yourself.`,
  *check(skill) {
    if (!skill.hasFlow) return;
    const { markdown, source, blocks } = skill;
    for (const match of markdown.matches(TOOL, blocks)) {
      const span = spanOfMatch(match);
      const leaf = spanAt(markdown.leaves, span.start);
      if (!leaf) continue;
      const { before, after } = sentenceAround(source, leaf, span);
      const isOrder = after.startsWith("(") || ORDER.test(before) || spanAt(skill.sets, span.start);
      const isForbidden =
        isNegated(before.replace(/^\s*(?:if|when|unless)\b[^,]*,/i, "")) ||
        /^\W*(?:\w+\s+){0,3}(?:not|never|forbidden)\b/i.test(after);
      if (!isOrder || isForbidden || isAmongDonts(skill, leaf, span.start) || DESCRIPTION.test(before)) continue;
      yield {
        span,
        message: `The widget makes the one ${WIDGET_TOOL} call. Move this question into QUESTIONS instead of calling it here.`,
      };
    }
  },
};

/** In a table or a list whose heading says that these are things not to do. */
function isAmongDonts({ markdown: { lists, leaves }, source }: Skill, leaf: Span, offset: number): boolean {
  if (source.text[leaf.start] === "|")
    return isNegated(source.text.slice(leaf.start, Math.min(source.lineEnd(leaf.start), leaf.start + 300)));
  const list = spanAt(lists, offset);
  const lead = list && leaves[indexAtOrBefore(leaves, list.start - 1)];
  return lead !== undefined && isNegated(sentenceAround(source, lead, { start: lead.end, end: lead.end }).before);
}
