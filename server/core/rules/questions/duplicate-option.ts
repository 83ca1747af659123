import type { Rule } from "../../check/rule";
import { removeMember } from "../../edits/lists";
import { demands, SEVERITY_OF } from "../../hosts/host";
import { hasPlaceholder } from "../../model/placeholders";
import type { Text } from "../../syntax/tree";
import type { Fix } from "../../text/edit";
import { indexAtOrBefore } from "../../text/span";
import { quoted } from "../../text/words";
import { block } from "../examples";
import { exactly, repeats } from "../repeats";

export const duplicateOption: Rule = {
  id: "duplicate-option",
  level: "error",
  summary: "A question offers the same label twice.",
  explanation:
    "The answer is the label, so nobody can tell the two apart. Calls are checked where the host requires unique labels.",
  fix: "unsafe",
  bad: block({ options: '["Formal", "Casual", "Formal"]' }),
  good: block({}),
  *check({ sets, source }) {
    for (const set of sets) {
      const strength = set.host.unique.label;
      if (!strength) continue;
      for (const { labels, options } of set.questions) {
        if (!options || options.damaged || isPlainlyDistinct(labels)) continue;
        for (const [label, first] of repeats(labels, (text) => exactly(text).normalize())) {
          if (set.kind === "call" && hasPlaceholder(label.value)) continue;
          const fixes = (): Fix[] => {
            const item = options.items[indexAtOrBefore(options.items, label.start)] ?? label;
            const safety = options.items.length > set.host.options.min ? "unsafe" : "choice";
            return [{ title: "Remove this option", safety, edits: removeMember(source, set, options.items, item) }];
          };
          yield {
            span: label,
            severity: SEVERITY_OF[strength],
            message: `This question already offers ${quoted(label.value)}. ${demands(set.host, strength)} each label once: change or remove it.`,
            related: { span: first, message: `The first ${quoted(first.value)}` },
            fixes,
          };
        }
      }
    }
  },
};

/** Labels that start with different ASCII letters differ in any form, which settles most questions at a glance. */
function isPlainlyDistinct(labels: readonly Text[]): boolean {
  let seen = 0;
  for (const { value } of labels) {
    const letter = (value.charCodeAt(0) | 0x20) - 0x61;
    if (!(letter >= 0 && letter < 26) || seen & (1 << letter)) return false;
    seen |= 1 << letter;
  }
  return true;
}
