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
    'Most hosts add a way to type an answer to every question. A written "Other" or "Freeform" then shows twice, and the user who picks the written one cannot type. In a call it also takes one of the few places for options. In Markdown a model is expected to leave it out, so there it does not count as an option. A question that needs it to have two options is left alone.',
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
