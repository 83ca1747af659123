import { LONGEST_LISTED, type LoadFault } from "../../../hosts/loading";
import { type Frontmatter, frontmatterField } from "../../../markdown/frontmatter";
import { listedTextOf } from "../../../model/list-entry";
import { stringLiteral } from "../../../syntax/quotes";
import { asString } from "../../../syntax/tree";
import { parseYaml } from "../../../syntax/yaml";
import { offer, replace } from "../../../text/edit";
import type { Source } from "../../../text/source";
import { spanOfMatch } from "../../../text/span";
import { quoted } from "../../../text/words";
import type { Finding, Rule } from "../../rule";
import { frontmatter } from "../examples";

const ENDS_SENTENCE = /[.!?。！？]["')”]?$/;
/** No sentence stops at one of these. */
const LEADS_ON = /(?:[,(:]|\b(?:a|an|the|to|of|in|on|by|for|with|and|or|as|like|its|their))$/i;
const AUTHORS_NOTE = /^#\s*(?:todo|fixme|note|xxx|noqa|yamllint)\b/i;

export const truncatedValue: Rule<"truncated-value"> = {
  id: "truncated-value",
  level: "warning",
  summary: "A host cuts a frontmatter value short: at ` #`, at `---` or at its length limit.",
  explanation:
    "In YAML, a `#` after a space starts a comment. The host never sees the rest of the line, so the model chooses the skill by half a description. A comment that follows a whole sentence, or that is set off by two spaces, is not reported.\n\nClaude Code also ends the frontmatter at the first `---`, even in the middle of a line. And it shows the model only the first 1,536 characters of `description` and `when_to_use` together.",
  fix: "unsafe",
  bad: frontmatter("notes", "Posts release notes to #announcements."),
  good: frontmatter("notes", '"Posts release notes to #announcements."'),
  *check({ frontmatter: header, source }) {
    if (header) for (const find of [cutAtHash, cutAtDashes, cutAtLimit]) yield* find(header, source);
  },
};

function* cutAtHash(header: Frontmatter, source: Source): Iterable<Finding> {
  const kept = asString(frontmatterField(header, "description")?.value);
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
}

function* cutAtDashes(header: Frontmatter, source: Source): Iterable<Finding> {
  const dashes = header.isSound ? /-{3,}/.exec(source.slice(header.yaml)) : null;
  const description = frontmatterField(header, "description");
  if (!dashes || !description) return;
  const span = spanOfMatch(dashes, header.yaml.start);
  const before = parseYaml(source.original, { start: header.yaml.start, end: span.start });
  const faults: [LoadFault, boolean][] = [
    ["dashes-before-description", span.start < description.start],
    ["dashes-in-quotes", before.errors.length > 0],
    ["dashes-in-description", span.start < description.end],
    ["dashes-after-description", header.fields.some(({ end }) => end > span.end)],
  ];
  const fault = faults.find(([, applies]) => applies)?.[0];
  if (!fault) return;
  yield {
    span,
    message: 'Some hosts take "---" for the end of the frontmatter, even inside a line. Write "—" instead.',
    loadFaults: [fault],
    fixes: () => offer('Change to "—"', "unsafe", [replace(span, "—")]),
  };
}

function* cutAtLimit(header: Frontmatter): Iterable<Finding> {
  const whenToUse = frontmatterField(header, "when_to_use");
  const length = whenToUse ? listedTextOf(header).length : 0;
  if (!whenToUse || length <= LONGEST_LISTED) return;
  yield {
    span: whenToUse.name,
    message: `The description and "when_to_use" have ${length} characters together. Cut ${length - LONGEST_LISTED}, or move them into the body.`,
    loadFaults: ["long-when-to-use"],
  };
}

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
