import { flagOf, hostsOf } from "../../../model/question";
import { notationOf } from "../../../notations";
import { isOtherLabel } from "../../../notations/other-label";
import { type Fix, offer } from "../../../text/edit";
import { quoted } from "../../../text/words";
import type { Rule } from "../../rule";
import { call } from "../examples";

const TONES = 'question: "Which tone fits?", options: [{ label: "Formal" }, { label: "Casual" }';

export const redundantOther: Rule<"redundant-other"> = {
  id: "redundant-other",
  level: "info",
  summary: 'A question writes out "Other", which its host adds by itself.',
  explanation:
    'Most hosts let the user type an answer to any question. If you write your own "Other" or "Freeform", it shows twice, and a user who picks yours cannot type. In a tool call, it also uses up one of the few options allowed. In Markdown the model is expected to leave it out, so there it is not counted as an option. The rule is silent if the question would have fewer than two options without it.',
  fix: "choice",
  bad: call(`${TONES}, { label: "Other" }]`),
  good: call(`${TONES}]`),
  *check(document) {
    for (const set of document.asked) {
      if (!hostsOf(set).every(({ addsOther }) => addsOther)) continue;
      const adds = `${set.host.name} lets the user type an answer to every question`;
      for (const question of set.questions) {
        const { options, typedAnswer, values, isDamaged } = question;
        if (!options || isDamaged || (values.allowFreeformInput && !flagOf(values.allowFreeformInput))) continue;
        if (typedAnswer) yield { span: typedAnswer, message: `${adds}, so this is not needed.` };
        const option = options.items.findLast(({ label }) => label && isOtherLabel(label.value));
        if (!option?.label || options.items.length <= Math.max(2, set.host.options.min)) continue;
        const fixes = (): Fix[] =>
          offer(
            "Remove this option",
            "choice",
            notationOf(set).removeOption({ document, set, question }, option),
            option,
          );
        yield {
          span: option.label,
          message: `${adds}, so ${quoted(option.label.value)} is not needed. Remove it.`,
          fixes,
        };
      }
    }
  },
};
