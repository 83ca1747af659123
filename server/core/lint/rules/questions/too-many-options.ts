import { demands, describeLimit } from "../../../hosts/host";
import { bareLabel } from "../../../model/option-names";
import { brokenLimitOf, hostsOf, type Option, severityIn, strictestHost } from "../../../model/question";
import { notationOf } from "../../../notations";
import { MORE_OPTIONS } from "../../../notations/follow-up";
import { isWayOut } from "../../../notations/other-label";
import { type Fix, offer } from "../../../text/edit";
import { quoted } from "../../../text/words";
import type { Rule } from "../../rule";
import { block } from "../examples";

export const tooManyOptions: Rule<"too-many-options"> = {
  id: "too-many-options",
  level: "error",
  summary: "A question has more options than its host takes.",
  explanation:
    "Some hosts reject the whole call if one question has too many options. In a tool call, the level depends on how strictly the host enforces its limit. A model may adapt a question in Markdown, so there it is a warning at most, and an info if the list is only likely to be a question. Options that are computed, or offered only sometimes, are not counted.\n\nSplitting the question keeps every option: the last choice leads to a second question with the rest. A widget question cannot be split, because the widget asks only once.",
  fix: "choice",
  bad: block({ options: '["Formal", "Casual", "Warm", "Dry", "Playful"]' }),
  good: block({ options: '["Formal", "Casual", "Warm", "Dry"]' }),
  *check(document) {
    for (const set of document.sets) {
      const size = Math.min(...hostsOf(set).map(({ options }) => options.max));
      for (const question of set.questions.filter(({ options }) => options && options.items.length > size)) {
        const items = question.options?.items.filter(({ isCertain }) => isCertain) ?? [];
        const broken = strictestHost(
          set,
          (host) => items.length > host.options.max && brokenLimitOf(host, question, items.length),
        );
        if (!broken) continue;
        const { host, strength } = broken;
        const { max } = host.options;
        const [first, last] = [items[max] as Option, items.at(-1) as Option];
        const excess = items.length - max;
        const fixes = (): Fix[] => {
          const [notation, place] = [notationOf(set), { document, set, question }];
          const split = host.asksOnce ? [] : notation.splitQuestion(place, size);
          const removed = { start: first.start, end: last.end };
          const isUnbroken = question.options?.items.at(-excess) === first;
          const wayOut =
            !host.asksOnce && items.slice(max).find(({ label }) => isWayOut(bareLabel(label?.value ?? "")));
          const refusal = wayOut && { refusal: `${quoted(wayOut.label?.value ?? "")} is the user's way out.` };
          const removal = isUnbroken ? refusal || notation.removeOption(place, first, last) : [];
          return [
            ...offer(`Split the question: "${MORE_OPTIONS}" leads to the rest`, "choice", split, question.options),
            ...offer(`Remove the last ${excess > 1 ? `${excess} options` : "option"}`, "choice", removal, removed),
          ];
        };
        const advice = host.asksOnce ? `Remove ${excess}, or merge some.` : `Split the question, or remove ${excess}.`;
        yield {
          span: { start: first.start, end: Math.min(last.end, document.source.lineEnd(first.start)) },
          severity: severityIn(set, strength),
          message: `${demands(host, strength)} ${describeLimit(host.options)} options, and this question has ${items.length}. ${advice}`,
          fixes,
        };
      }
    }
  },
};
