import type { Fence } from "../markdown/blocks";
import type { Document } from "../model/document";
import type { Span } from "../text/span";
/** The closed fence that holds this set and nothing else but `allowedLead` before it. */
export function fenceFilledBy({ markdown, source }: Document, set: Span, allowedLead = /^\s*$/): Fence | undefined {
  const fence = markdown.fenceAt(set.start);
  if (!fence || fence.content.end === fence.end) return undefined;
  const isAlone =
    allowedLead.test(source.text.slice(fence.content.start, set.start)) &&
    /^[\s;]*$/.test(source.text.slice(set.end, fence.content.end));
  return isAlone ? fence : undefined;
}

export function fenced(code: string, language = ""): string {
  return `\`\`\`${language}\n${code}\n\`\`\``;
}
