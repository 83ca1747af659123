import { frontmatterField } from "../../../markdown/frontmatter";
import { stringLiteral } from "../../../syntax/quotes";
import { asString } from "../../../syntax/tree";
import { offer, replace } from "../../../text/edit";
import { quoted } from "../../../text/words";
import type { Rule } from "../../rule";
import { frontmatter } from "../examples";

const ENDS_SENTENCE = /[.!?。！？]["')”]?$/;
/** No sentence stops at one of these. */
const LEADS_ON = /(?:[,(:]|\b(?:a|an|the|to|of|in|on|by|for|with|and|or|as|like|its|their))$/i;
const AUTHORS_NOTE = /^#\s*(?:todo|fixme|note|xxx|noqa|yamllint)\b/i;

export const truncatedValue: Rule<"truncated-value"> = {
  id: "truncated-value",
  level: "warning",
  summary: "` #` cuts an unquoted description in mid-sentence.",
  explanation:
    "To YAML, a `#` after a space starts a comment, so a host never sees the rest of the line, and chooses the skill by half a description. A comment that follows a whole sentence, or is set off by two spaces, is left alone.",
  fix: "unsafe",
  bad: frontmatter("notes", "Posts release notes to #announcements."),
  good: frontmatter("notes", '"Posts release notes to #announcements."'),
  *check({ frontmatter: header, source }) {
    const kept = header && asString(frontmatterField(header, "description")?.value);
    if (!kept || /["'|>]/.test(source.text.charAt(kept.start))) return;
    const [, gap = "", lost] = /^([ \t]+)(#.*\S)/.exec(source.original.slice(kept.end, source.lineEnd(kept.end))) ?? [];
    if (!lost || !continues(kept.value, gap, lost)) return;
    const span = { start: kept.end + gap.length, end: kept.end + gap.length + lost.length };
    const whole = replace({ start: kept.start, end: span.end }, stringLiteral(kept.value + gap + lost));
    yield {
      span,
      message: `YAML reads ${quoted(lost)} as a comment. Put the description in quotes.`,
      loadFaults: ["hash-in-description"],
      fixes: () => offer("Quote the description", "unsafe", [whole]),
    };
  },
};

/** Whether what YAML takes for a comment is more of the description. */
function continues(kept: string, gap: string, lost: string): boolean {
  if (LEADS_ON.test(kept)) return true;
  if (gap !== " " || AUTHORS_NOTE.test(lost)) return false;
  const signs = [
    !ENDS_SENTENCE.test(kept),
    /^#+[^\s#]/.test(lost),
    ENDS_SENTENCE.test(lost) && !/^# \p{Lu}/u.test(lost),
  ];
  return signs.filter(Boolean).length > 1;
}
