// Tells a `$1` that is meant for the user's argument from one that belongs to a snippet, or is a price.
import type { Document } from "../../model/document";
import { spanAt } from "../../text/span";
import { type Construct, constructsIn } from "./constructs";

/** `sameAs` is another spelling that means the same to the snippet, and that no host replaces. */
export type NumberMeaning = { meant: "argument" | "price" } | { meant: "code"; sameAs?: string };

const SHELL = /^(?:|!|(?:ba|z|k)?sh|shell|console)$/i;
const TEXT = /^(?:te?xt|plain(?:text)?|md|markdown|xml|ya?ml)$/i;
/** The quoted program that is still open at the end of the text. */
const OPEN_PROGRAM = /\b([gmn]?awk|sed|perl|ruby|(?:ba|z)?sh -c)\b[^'\n]{0,80}(?:'[^'\n]{0,20}' [^'\n]{0,40})?'[^']*$/;
const OPEN_FUNCTION = /(?:\w\(\)|\bfunction [\w-]{1,60}) ?\{(?![\s\S]*(?:\n[ \t]{0,3}|; )\})/;
const HAS_OWN_ARGUMENTS = /^[ \t]{0,20}(?:#!\/|set -- |shift\b|while \[\[? \$#)/m;
const NAMES_SCRIPT = /\b(?:dirname|basename|readlink(?: -f)?|realpath|[Uu]sage:) "?$/;
const AS_PRICE = /^(?:[\dkKMB]|[.,]\d| ?\/ ?\w| ?[-–] ?\$?\d|\+| (?:per|a|an|each|million|billion|USD)\b)/;
const BEFORE_PRICE = /(?:\b(?:costs?|priced?|pay|budget|fee|spend|under|over|up to|than)\b[\w :"]{0,12}|[~≈<])$/i;
const REACH = 1500;

export function meaningOf(document: Document, number: Construct): NumberMeaning {
  const { markdown, source } = document;
  const { start, end, index = 0 } = number;
  const fence = markdown.fenceAt(start);
  const lead = source.text.slice(Math.max(source.lineStart(start), start - 30), start);
  // A question's text is for the user, who reads dollars there.
  if (spanAt(document.sets, start) && !declaresArguments(document)) return { meant: "price" };
  const code = fence?.content ?? spanAt(markdown.inlines.codeSpans, start);
  const isPrice = index > 9 || BEFORE_PRICE.test(lead) || AS_PRICE.test(source.text.slice(end, end + 10));
  if (!code || (fence && TEXT.test(fence.language)))
    return { meant: isPrice || (!declaresArguments(document) && index > 1) ? "price" : "argument" };
  const before = source.text.slice(Math.max(code.start, start - REACH), start);
  const program = OPEN_PROGRAM.exec(before)?.[1];
  const inBraces = `\${${index}}`;
  if (program?.endsWith("awk")) return { meant: "code", sameAs: `$(${index})` };
  if (program) return { meant: "code", sameAs: /^(?:sed|ruby)/.test(program) ? undefined : inBraces };
  if (!SHELL.test(fence?.language ?? "") || /\$[A-Z]{1,3}$/.test(before)) return { meant: "code" };
  if (isPrice && !/^\//.test(source.text.slice(end, end + 1))) return { meant: "price" };
  const isOwn = OPEN_FUNCTION.test(before) || HAS_OWN_ARGUMENTS.test(before) || NAMES_SCRIPT.test(before);
  if (isOwn) return { meant: "code", sameAs: inBraces };
  return !fence || declaresArguments(document) ? { meant: "argument" } : { meant: "code", sameAs: inBraces };
}

/** A command is there to take them. */
function declaresArguments(document: Document): boolean {
  const { markdown, source, file } = document;
  if (file.kind === "command" || /^(?:argument-hint|arguments):/m.test(source.slice(markdown.frontmatter.yaml)))
    return true;
  return constructsIn(document).some(({ id }) => id === "arguments" || id === "indexed-argument");
}
