import type { Document } from "../../../model/document";
import { type Edit, type Fix, remove, removeWithLine, replace } from "../../../text/edit";
import { nearest } from "../../../text/nearest";
import { type Span, spanAt } from "../../../text/span";
import { quoted } from "../../../text/words";
import type { Rule } from "../../rule";
import { block } from "../examples";

export const unusedSuppression: Rule<"unused-suppression"> = {
  id: "unused-suppression",
  level: "info",
  summary: "An ignore comment hides nothing.",
  explanation:
    "The finding that this comment hid is gone, and the comment would now hide the next real one. It is not reported while a syntax error keeps part of the file from being read.",
  fix: "safe",
  canBeIgnored: false,
  marksUnnecessary: true,
  bad: `<!-- skill-intake-ignore long-option -->\n${block({})}`,
  good: block({}),
  *check(document, { isNeeded, ruleIds }) {
    const { suppressions, source } = document;
    for (const comment of suppressions.filter(({ isClosed }) => isClosed)) {
      const known = comment.rules.filter(({ value }) => ruleIds.includes(value));
      const unused = known.filter(({ value }) => !isNeeded(comment, value));
      if (comment.rules.length === 0 ? !isNeeded(comment, undefined) : unused.length === comment.rules.length) {
        const safety = mayHoldProse(document, comment) ? "choice" : "safe";
        const fixes = (): Fix[] => [{ title: "Remove the comment", safety, edits: [removeComment(document, comment)] }];
        yield { span: comment, message: "This comment hides no finding. Remove it.", fixes };
        continue;
      }
      for (const rule of unused) {
        const lead = /(?<![ \t,])[ \t,]*$/.exec(source.text.slice(comment.start, rule.start))?.[0].length ?? 0;
        const trail = /^[ \t,]*/.exec(source.text.slice(rule.end, comment.end))?.[0].length ?? 0;
        const span =
          rule === comment.rules[0]
            ? { start: rule.start, end: rule.end + trail }
            : { start: rule.start - lead, end: rule.end };
        const fixes = (): Fix[] => [{ title: `Remove ${rule.value}`, safety: "safe", edits: [remove(span)] }];
        yield {
          span: rule,
          message: `There is no ${rule.value} finding here to hide. Remove it from the comment.`,
          fixes,
        };
      }
      for (const rule of comment.rules.filter(({ value }) => !ruleIds.includes(value))) {
        const fixes = (): Fix[] => {
          const id = nearest(rule.value, ruleIds) ?? "";
          return [{ title: `Change to ${id}`, safety: "choice", edits: [replace(rule, id)] }];
        };
        yield {
          span: rule,
          message: `There is no rule ${quoted(rule.value)}, so this hides nothing. Correct or remove it.`,
          fixes,
        };
      }
    }
  },
};

/** Over several lines, past what looks like a closer, or up to an arrow in a sentence, it may be more than a reason. */
function mayHoldProse({ source }: Document, comment: Span): boolean {
  const written = source.slice(comment).slice(0, -1);
  const goesOn = /^[ \t]*[\p{L}\p{N}]/u.test(source.text.slice(comment.end, comment.end + 10));
  return /[\r\n>→⟶]|&gt;/.test(written) || (goesOn && /\s--\s/.test(written));
}

/** A comment on a line of its own ends the paragraph above, which must not run on into the line below. */
function removeComment({ source, markdown, sets }: Document, comment: Span): Edit {
  const edit = removeWithLine(source, comment);
  const endAbove = source.lineEnd(edit.start - 1) - 1;
  const below = source.text.slice(edit.end, source.lineEnd(edit.end));
  const isNextItem = /^\s*(?:[-*+]|\d+[.)])\s/.test(below) && spanAt(markdown.lists, endAbove);
  const wouldRunOn = spanAt(markdown.leaves, endAbove)?.kind === "paragraph" && below.trim() && !isNextItem;
  if (edit.end === comment.end || !wouldRunOn || spanAt(sets, comment.start)) return edit;
  const quoteMarks = source.slice({ start: edit.start, end: comment.start }).trimEnd();
  return remove({ start: edit.start + quoteMarks.length, end: source.lineEnd(comment.end) });
}
