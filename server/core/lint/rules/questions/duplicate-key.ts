import { SEVERITY_OF } from "../../../hosts/host";
import { hasPlaceholder } from "../../../model/placeholders";
import { textOf } from "../../../model/question";
import { rewriteString } from "../../../notations/code/edits";
import type { Fix } from "../../../text/edit";
import { FreshNames } from "../../../text/names";
import { fold, quoted } from "../../../text/words";
import type { Rule } from "../../rule";
import { block, SECOND } from "../examples";
import { exactly, repeats } from "../repeats";

export const duplicateKey: Rule = {
  id: "duplicate-key",
  level: "error",
  summary: "Two questions have the same key.",
  explanation:
    "Answers come back by key, so one would hide the other. Case, outer spaces and Unicode form make no difference. In a call to a host that returns answers by `header`, this is about headers.",
  fix: "choice",
  bad: block({}, { ...SECOND, key: '"tone"' }),
  good: block({}, SECOND),
  *check(document) {
    for (const set of document.sets) {
      const isBlock = set.kind === "block";
      const strength = isBlock ? "hard" : set.host.unique.header;
      if (!strength) continue;
      const what = isBlock ? "key" : "header";
      const names = set.questions.map(({ fields }) => textOf(fields[what]?.value));
      for (const [name, first] of repeats(names, isBlock ? fold : exactly)) {
        if (!isBlock && hasPlaceholder(name.value)) continue;
        const fixes = (): Fix[] => {
          const fresh = new FreshNames(names.map((each) => each?.value ?? "")).take(name.value.trim());
          return [
            {
              title: `Change to ${quoted(fresh)}`,
              safety: "choice",
              edits: [rewriteString(document.source, name, fresh)],
            },
          ];
        };
        yield {
          span: name,
          severity: SEVERITY_OF[strength],
          message: `The ${what} ${quoted(name.value)} is already taken, and ${isBlock ? "the widget" : set.host.name} returns answers by ${what}. Give this question its own.`,
          related: { span: first, message: `The first ${quoted(first.value)}` },
          fixes,
        };
      }
    }
  },
};
