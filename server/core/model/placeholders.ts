import { isQuote } from "../syntax/quotes";
import { fieldNamed, type ListNode, type Node } from "../syntax/tree";
import type { Source } from "../text/source";
import { indexAtOrBefore, type Span } from "../text/span";
import { hasWord } from "../text/words";
import { labelOf, type QuestionSet } from "./question";

const PLACEHOLDER = /\$?\{[^{}]*\}|<[^<>]*>|\[[^[\]]*\]|\$[A-Za-z_]\w*|\.\.\.|…/g;

/** A label that tells the model what to put there: `(from step 2)`, `FILE_LIST`, `string`, `one per framework`. */
const DESCRIBES_OPTIONS =
  /^\(.*\)$|^[A-Z]+_[A-Z\d_]+$|^str(?:ing)?$|\b(?:[Oo]ne (?:\w+ )?per|[Ff]or each|[Gg]enerated from|[Dd]ynamically|[Pp]opulated)\b/;

export function hasPlaceholder(text: string): boolean {
  return text.search(PLACEHOLDER) >= 0;
}

/** `{answer}`, `<top five>` or `...`, with no words of its own around it. */
export function isPlaceholder(text: string): boolean {
  return /^(?:\.\.\.|…|etc\b)/.test(text) || (hasPlaceholder(text) && !hasWord(text.replace(PLACEHOLDER, "")));
}

/** The options that will certainly be there at run time. In a block that is all of them. */
export function literalOptions(set: QuestionSet, list: ListNode): Node[] {
  return set.kind === "block" ? list.items : list.items.filter(isLiteralOption);
}

function isLiteralOption(item: Node): boolean {
  if (item.kind === "object" && item.damaged) return false;
  const label = labelOf(item);
  return label
    ? !isPlaceholder(label.value)
    : item.kind === "object" && fieldNamed(item, "label")?.value?.kind === "raw";
}

/** Whether a call's list may stand for more than it shows. `field` spans the list and its name. */
export function isOpenEnded(source: Source, set: QuestionSet, field: Span, list: ListNode): boolean {
  if (set.kind === "block") return false;
  const labels = list.items.map((item) => labelOf(item)?.value ?? "...");
  if (labels.some((label) => hasPlaceholder(label) || DESCRIBES_OPTIONS.test(label))) return true;
  // YAML takes `[list of branches]` for one label, where its author meant a placeholder.
  const isUnquoted =
    source.text[list.start] === "[" && list.items.length === 1 && !isQuote(source.text[list.items[0]?.start ?? 0]);
  if (set.notation === "yaml" && isUnquoted && /^\p{Ll}| /u.test(labels[0] ?? "")) return true;
  if (set.notation === "yaml" && /^\s*(?:\.\.\.|…)/.test(source.text.slice(list.end, list.end + 200))) return true;
  const before = indexAtOrBefore(set.comments, field.start);
  const previous = set.comments[before];
  const next = set.comments[before + 1];
  if (previous && /^[\s-]*$/.test(source.text.slice(previous.end, field.start))) return true;
  if (!next) return false;
  // A YAML list has no closing bracket, so a comment right under its last item is still in it.
  const between = set.notation === "yaml" ? /^\s*$/ : /^[ \t,]*$/;
  return next.start < list.end || between.test(source.text.slice(list.end, next.start));
}
