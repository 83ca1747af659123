import { demands, describeLimit } from "../../../hosts/host";
import { severityIn } from "../../../model/question";
import { notationOf } from "../../../notations";
import { type Fix, offer } from "../../../text/edit";
import type { Rule } from "../../rule";
import { block } from "../examples";

export const tooManyOptions: Rule<"too-many-options"> = {
  id: "too-many-options",
  level: "error",
  summary: "A question has more options than its host takes.",
  explanation:
    "A host with a hard limit rejects the whole call at run time. In a call the level follows how hard the limit is, and only literal options count. Merge options, or ask a second question.",
  fix: "choice",
  bad: block({ options: '["Formal", "Casual", "Warm", "Dry", "Playful"]' }),
  good: block({ options: '["Formal", "Casual", "Warm", "Dry"]' }),
  *check(document) {
    const { sets, source } = document;
    for (const set of sets) {
      const { max, strength } = set.host.options;
      for (const question of set.questions) {
        const items = question.options?.items.filter(({ isCertain }) => isCertain) ?? [];
        const [first, last] = [items[max], items.at(-1)];
        if (!first || !last) continue;
        const excess = items.length - max;
        const fixes = (): Fix[] => {
          const title = `Remove the last ${excess > 1 ? `${excess} options` : "option"}`;
          return offer(title, "choice", notationOf(set).removeOption({ document, set, question }, first, last), {
            start: first.start,
            end: last.end,
          });
        };
        yield {
          span: { start: first.start, end: Math.min(last.end, source.lineEnd(first.start)) },
          severity: severityIn(set, strength),
          message: `${demands(set.host, strength)} ${describeLimit(set.host.options)} options, and this question has ${items.length}. Remove ${excess}, or split the question.`,
          fixes,
        };
      }
    }
  },
};
