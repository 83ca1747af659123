import { demands } from "../../../hosts/host";
import { isFilledIn, severityIn, showsPattern } from "../../../model/question";
import { notationOf } from "../../../notations";
import { type Fix, offer } from "../../../text/edit";
import { spanAt } from "../../../text/span";
import { composed, quoted } from "../../../text/words";
import type { Rule } from "../../rule";
import { block } from "../examples";
import { exactly, repeats } from "../repeats";

export const duplicateOption: Rule<"duplicate-option"> = {
  id: "duplicate-option",
  level: "error",
  summary: "A question offers the same label twice.",
  explanation:
    "The answer is the label, so nobody can tell the two apart. Calls are checked where the host requires unique labels. In Markdown, three options in a row that are alike are taken as a pattern for the model to fill in.",
  fix: "unsafe",
  bad: block({ options: '["Formal", "Casual", "Formal"]' }),
  good: block({}),
  *check(document) {
    for (const set of document.sets) {
      const strength = set.host.unique.label;
      if (!strength) continue;
      for (const question of set.questions) {
        const { labels, options } = question;
        if (!options || options.isDamaged || showsPattern(set, question)) continue;
        for (const [label, first] of repeats(labels, (text) => composed(exactly(text)))) {
          if (isFilledIn(set, label)) continue;
          const fixes = (): Fix[] => {
            const option = spanAt(options.items, label.start);
            // Words of its own show that it was meant to be another option.
            const saysMore = option?.description?.value || option?.preview?.value || option?.notes?.length;
            const isSpare = options.items.length > set.host.options.min && !saysMore;
            const safety = isSpare ? "unsafe" : "choice";
            return option
              ? offer(
                  "Remove this option",
                  safety,
                  notationOf(set).removeOption({ document, set, question }, option),
                  option,
                )
              : [];
          };
          yield {
            span: label,
            severity: severityIn(set, strength),
            message: `This question already offers ${quoted(label.value)}. ${demands(set.host, strength)} each label once: change or remove it.`,
            related: { span: first, message: `The first ${quoted(first.value)}` },
            fixes,
          };
        }
      }
    }
  },
};
