import type { Fence } from "../markdown/blocks";
import type { QuestionSet } from "../model/question";
import type { Skill } from "../model/skill";
import type { ListNode } from "../syntax/tree";
import { type Edit, replace } from "../text/edit";
import type { Span } from "../text/span";
import { afterComma } from "./lists";

/** The closed fence that holds this set and nothing else but `allowedLead` before it. */
export function fenceFilledBy({ markdown, source }: Skill, set: Span, allowedLead = /^\s*$/): Fence | undefined {
  const fence = markdown.fenceAt(set.start);
  if (!fence || fence.content.end === fence.end) return undefined;
  const isAlone =
    allowedLead.test(source.text.slice(fence.content.start, set.start)) &&
    /^[\s;]*$/.test(source.text.slice(set.end, fence.content.end));
  return isAlone ? fence : undefined;
}

/** Ends the call and starts it again after every `size` questions. The questions themselves are not touched. */
export function splitCall(skill: Skill, call: QuestionSet, list: ListNode, size: number): Edit[] {
  const { source } = skill;
  const isBlockYaml = source.text[list.start] === "-";
  const opening = source.slice({ start: call.start, end: isBlockYaml ? list.start : list.start + 1 });
  const lastEnd = list.items.at(-1)?.end ?? list.start;
  const padding = source.startsLine(list.end - 1) && list.end - 1 > lastEnd ? source.breakAt(list.end - 1) : "";
  const closing = isBlockYaml ? "" : padding + source.slice({ start: list.end - 1, end: call.end });
  const between = separator(skill, call);
  return call.questions.flatMap(({ node }, index) => {
    const previous = call.questions[index - 1]?.node;
    if (!previous || index % size !== 0) return [];
    if (isBlockYaml) {
      const dash = source.text.lastIndexOf("-", node.start);
      const lineBreak = source.text.lastIndexOf("\n", dash);
      const start = source.lineEnd(source.lineStart(lineBreak));
      return [replace({ start, end: dash }, between + opening)];
    }
    const gap = { start: previous.end, end: afterComma(source, previous.end) ?? previous.end };
    const isInline = !source.startsLine(node.start) && !source.text.slice(gap.end, node.start).trim();
    return [replace(isInline ? { ...gap, end: node.start } : gap, closing + between + opening)];
  });
}

/** Two JSON or YAML documents cannot share a fence, so a call that is only data gets a fence for each part. */
function separator(skill: Skill, call: QuestionSet): string {
  const { source } = skill;
  const fence =
    call.notation === "yaml" || source.slice(call.name) !== call.host.tool ? fenceFilledBy(skill, call) : undefined;
  if (!fence) return source.breakAt(call.start);
  const lineBreak = source.breakAt(fence.start);
  const opener = source.slice({ start: fence.start, end: source.lineEnd(fence.start) });
  const closer = /^(?:`+|~+)/.exec(opener)?.[0] ?? "";
  return lineBreak + closer + lineBreak.replace(/[ \t]+$/, "") + lineBreak + opener + source.breakAt(call.start);
}
