import { demands, describeLimit } from "../../../hosts/host";
import { controlOf, severityIn } from "../../../model/question";
import { notationOf } from "../../../notations";
import { type Fix, offer } from "../../../text/edit";
import { FreshNames } from "../../../text/names";
import type { Rule } from "../../rule";
import { block } from "../examples";

export const tooFewOptions: Rule<"too-few-options"> = {
  id: "too-few-options",
  level: "error",
  summary: "A question has fewer options than its host takes.",
  explanation:
    "One option is no choice. In a call the level follows how hard the host's limit is, and a list is never too short if it holds a placeholder, an expression or a comment, or directly follows a comment.",
  fix: "choice",
  bad: block({ options: '["Formal"]' }),
  good: block({}),
  *check(document) {
    for (const set of document.sets) {
      const { host } = set;
      for (const question of set.questions) {
        const { options, labels, isDamaged } = question;
        if (!options || options.items.length >= host.options.min || options.isOpenEnded || isDamaged) continue;
        const count = options.items.length;
        const strength = (count === 0 && host.options.none) || host.options.strength;
        const needsOptions = !["text", "yes-no"].includes(controlOf(host, question));
        if (strength === "allowed" || !needsOptions) continue;
        const fixes = (): Fix[] => {
          const label = new FreshNames(labels.map(({ value }) => value)).take("New option");
          return offer("Add an option", "choice", notationOf(set).addOption({ document, set, question }, label));
        };
        yield {
          span: options.name,
          severity: severityIn(set, strength),
          message: `${demands(host, strength)} ${describeLimit(host.options)} options, and this question has ${count || "none"}. Add ${host.options.min - count}.`,
          fixes,
        };
      }
    }
  },
};
