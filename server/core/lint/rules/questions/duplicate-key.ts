import { isFilledIn, literalOf, severityIn } from "../../../model/question";
import { notationOf } from "../../../notations";
import { type Fix, offer } from "../../../text/edit";
import { FreshNames } from "../../../text/names";
import { fold, quoted } from "../../../text/words";
import type { Rule } from "../../rule";
import { block, SECOND } from "../examples";
import { exactly, repeats } from "../repeats";

/** The fields by which a host may name an answer. */
const NAMING_FIELDS = ["key", "header", "id"] as const;

export const duplicateKey: Rule<"duplicate-key"> = {
  id: "duplicate-key",
  level: "error",
  summary: "Two questions have the same key.",
  explanation:
    "Answers come back by key, so one answer would hide the other. Keys that differ only in letter case, outer spaces or Unicode form count as the same. If a host returns answers by `header` or `id`, the rule checks that field in its tool calls.",
  fix: "choice",
  bad: block({}, { ...SECOND, key: '"tone"' }),
  good: block({}, SECOND),
  *check({ sets, source }) {
    for (const set of sets) {
      const { host } = set;
      const field = NAMING_FIELDS.find((name) => host.unique[name]);
      const strength = field && host.unique[field];
      if (!strength) continue;
      const names = set.questions.map(({ values }) => literalOf(values[field]));
      for (const [name, first] of repeats(names, set.strictness === "exact" ? fold : exactly)) {
        if (isFilledIn(set, name)) continue;
        const fixes = (): Fix[] => {
          const fresh = new FreshNames(names.map((each) => each?.value ?? "")).take(name.value.trim());
          return offer(`Change to ${quoted(fresh)}`, "choice", notationOf(set).setText(source, name, fresh));
        };
        yield {
          span: name,
          severity: severityIn(set, strength),
          message: `The ${field} ${quoted(name.value)} is already taken, and ${host.reply.returnedBy?.key ?? host.name} returns answers by ${field}. Give this question its own.`,
          related: { span: first, message: `The first ${quoted(first.value)}` },
          fixes,
        };
      }
    }
  },
};
