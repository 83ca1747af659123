import { type Diagnostic, INTERNAL_ERROR } from "../lint/check";
import { ruleById } from "../lint/rules";
import { type Document, setAt } from "../model/document";
import { IGNORE_FILE } from "../model/suppressions";
import { IGNORE_NEXT } from "../syntax/html-comment";
import { type Edit, type Fix, insert } from "../text/edit";
import { indexAtOrBefore, spanAt } from "../text/span";

/** The quick-fixes that hide a finding: here, and in the whole file. */
export function suppressionFixes(document: Document, { rule, span }: Diagnostic): Fix[] {
  if (rule === INTERNAL_ERROR || ruleById(rule)?.canBeIgnored === false) return [];
  const { source, markdown } = document;
  const { bodyStart, state } = markdown.frontmatter;
  const fix = (title: string, edit: Edit): Fix => ({ title, safety: "choice", edits: [edit] });
  const eol = source.eolAt(bodyStart);
  // With no frontmatter to follow, the top of the file must stay free for it.
  const top =
    document.role === "skill" && (state === "missing" || state === "unclosed") ? source.text.length : bodyStart;
  const lead = top > source.lineStart(top) + Number(source.text.startsWith("\uFEFF")) ? eol : "";
  const inFile = fix(`Ignore ${rule} in this file`, insert(top, `${lead}<!-- ${IGNORE_FILE} ${rule} -->${eol}`));

  const set = setAt(document, span.start);
  // A comment inside an item would part a loosely written question from its bullet.
  const list = set?.strictness === "loose" ? spanAt(markdown.lists, set.start) : undefined;
  const leaf = list ?? spanAt(markdown.leaves, set?.start ?? span.start);
  if (!leaf || span.start === 0) return [inFile];
  const above = document.suppressions[indexAtOrBefore(document.suppressions, leaf.start)];
  const lastRule = above && above.covers.start > 0 && above.covers.end >= span.start ? above.rules.at(-1) : undefined;
  const comment = `<!-- ${IGNORE_NEXT} ${rule} -->`;
  // A task's box must stay first in its item.
  const box = /^\[[ xX]\] /.exec(source.text.slice(leaf.start, leaf.start + 4))?.[0];
  const lineBreak = list
    ? source.eolAt(list.start) + source.slice({ start: source.lineStart(list.start), end: list.start })
    : source.breakAt(leaf.start);
  const edit = lastRule
    ? insert(lastRule.end, ` ${rule}`)
    : insert(leaf.start + (box?.length ?? 0), comment + (box ? " " : lineBreak));
  return [fix(`Ignore ${rule} here`, edit), inFile];
}
