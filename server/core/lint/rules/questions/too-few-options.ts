import { demands, describeLimit } from "../../../hosts/host";
import { brokenLimitOf, severityIn, strictestHost } from "../../../model/question";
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
    "With one option, the user has nothing to choose. If you want them to type an answer, ask in plain text instead.\n\nIn a tool call or in Markdown, the level depends on how strictly the host enforces its limit. A list is not reported if the model may add to it: that is, if it holds a placeholder, an expression, a condition or a comment, or directly follows a comment. The fix that adds an option is offered only in a widget block.",
  fix: "choice",
  bad: block({ options: '["Formal"]' }),
  good: block({}),
  *check(document) {
    for (const set of document.sets) {
      for (const question of set.questions) {
        const { options, labels, isDamaged } = question;
        if (!options || options.isOpenEnded || isDamaged) continue;
        const count = options.items.length;
        const broken = strictestHost(set, (host) => count < host.options.min && brokenLimitOf(host, question, count));
        if (!broken) continue;
        const { host, strength } = broken;
        const fixes = (): Fix[] => {
          const label = new FreshNames(labels.map(({ value }) => value)).take("New option");
          return offer(
            "Add an option",
            "choice",
            notationOf(set).addOption?.({ document, set, question }, label) ?? [],
          );
        };
        const limit = `${demands(host, strength)} ${describeLimit(host.options)} options`;
        const verdict = strength === "hard" ? "refuses a question with" : "this question has";
        const { singleWith } = host.options;
        const remedy = singleWith ? `write \`${singleWith}: true\`` : "ask in plain text instead";
        // A second option that is only there for the count would mislead the user. The widget has no other way to ask.
        const message = host.asksOnce
          ? `${limit}, and this question has ${count || "none"}. Add ${host.options.min - count}.`
          : `${limit}, and ${verdict} ${count || "none"}. If the user is to type an answer, ${remedy}.`;
        yield {
          span: options.name,
          severity: severityIn(set, strength),
          message,
          fixes: host.asksOnce ? fixes : undefined,
        };
      }
    }
  },
};
