import { type MarkupContent, MarkupKind } from "./library";

const CODE_BLOCK = /^(`{3,}).*\n([\s\S]*?)\n\1$/;
const CODE_SPAN = /`([^`\n]+)`/;
const ESCAPE = /\\([!-/:-@[-`{-~])/;
const BOLD = /\*\*/;
/** The Markdown that our own hovers use. An author's text in them is always escaped, or in a code block. */
const MARKUP = new RegExp([CODE_BLOCK, CODE_SPAN, ESCAPE, BOLD].map(({ source }) => source).join("|"), "gm");

export function toMarkup(markdown: string, kind: MarkupKind): MarkupContent {
  if (kind === MarkupKind.Markdown) return { kind, value: markdown };
  const textOf = (_: string, _fence?: string, block?: string, span?: string, escaped?: string): string =>
    block ?? span ?? escaped ?? "";
  return { kind, value: markdown.replace(MARKUP, textOf) };
}
