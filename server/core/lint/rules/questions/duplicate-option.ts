import { demands, SEVERITY_OF } from "../../../hosts/host";
import { hasPlaceholder } from "../../../model/placeholders";
import { removeMember } from "../../../notations/code/edits";
import type { Fix } from "../../../text/edit";
import { indexAtOrBefore } from "../../../text/span";
import { quoted } from "../../../text/words";
import type { Rule } from "../../rule";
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
        if (!options || options.damaged) continue;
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
