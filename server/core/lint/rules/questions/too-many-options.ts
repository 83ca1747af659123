import { demands, describeLimit, SEVERITY_OF } from "../../../hosts/host";
import { literalOptions } from "../../../model/placeholders";
import { removeMember } from "../../../notations/code/edits";
import type { Fix } from "../../../text/edit";
import type { Rule } from "../../rule";
import { block } from "../examples";

export const tooManyOptions: Rule = {
  id: "too-many-options",
  level: "error",
  summary: "A question has more options than its host takes.",
  explanation:
    "A host with a hard limit rejects the whole call at run time. In a call the level follows how hard the limit is, and only literal options count. Merge options, or ask a second question.",
  fix: "choice",
  bad: block({ options: '["Formal", "Casual", "Warm", "Dry", "Playful"]' }),
  good: block({ options: '["Formal", "Casual", "Warm", "Dry"]' }),
  *check({ sets, source }) {
    for (const set of sets) {
      const { max, strength } = set.host.options;
      for (const { options } of set.questions) {
        if (!options || options.items.length <= max || (options.damaged && (set.kind === "block" || !options.closed)))
          continue;
        const items = literalOptions(set, options);
        const [first, last] = [items[max], items.at(-1)];
        if (!first || !last) continue;
        const excess = items.length - max;
        const fixes = (): Fix[] => {
          const tail = { start: first.start, end: last.end };
          const members = [
            ...options.items.filter((item) => item.end <= tail.start),
            tail,
            ...options.items.filter((item) => item.start >= tail.end),
          ];
          const title = `Remove the last ${excess > 1 ? `${excess} options` : "option"}`;
          return [{ title, safety: "choice", edits: removeMember(source, set, members, tail) }];
        };
        yield {
          span: { start: first.start, end: Math.min(last.end, source.lineEnd(first.start)) },
          severity: SEVERITY_OF[strength],
          message: `${demands(set.host, strength)} ${describeLimit(set.host.options)} options, and this question has ${items.length}. Remove ${excess}, or split the question.`,
          fixes,
        };
      }
    }
  },
};
