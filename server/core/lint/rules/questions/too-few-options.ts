import { demands, describeLimit, SEVERITY_OF } from "../../../hosts/host";
import { isOpenEnded } from "../../../model/placeholders";
import { controlOf, type Question } from "../../../model/question";
import { appendItem, quoteIn } from "../../../notations/code/edits";
import { stringLiteral } from "../../../syntax/quotes";
import { isString, type ListNode } from "../../../syntax/tree";
import { type Edit, insert } from "../../../text/edit";
import { FreshNames } from "../../../text/names";
import type { Source } from "../../../text/source";
import type { Rule } from "../../rule";
import { block } from "../examples";

export const tooFewOptions: Rule = {
  id: "too-few-options",
  level: "error",
  summary: "A question has fewer options than its host takes.",
  explanation:
    "One option is no choice. In a call the level follows how hard the host's limit is, and a list is never too short if it holds a placeholder, an expression or a comment, or directly follows a comment.",
  fix: "choice",
  bad: block({ options: '["Formal"]' }),
  good: block({}),
  *check({ sets, source }) {
    for (const set of sets) {
      const { host } = set;
      for (const question of set.questions) {
        const { options, fields, node } = question;
        if (!options || !fields.options || options.items.length >= host.options.min || node.damaged) continue;
        const count = options.items.length;
        const strength = (count === 0 && host.options.none) || host.options.strength;
        const needsOptions = !["text", "yes-no"].includes(controlOf(host, question));
        if (strength === "allowed" || !needsOptions || isOpenEnded(source, set, fields.options, options)) continue;
        // One wrong value, such as a list in a list or unquoted text, may stand for several options.
        if (set.kind === "block" && !options.items.every(isString)) continue;
        yield {
          span: fields.options.name,
          severity: SEVERITY_OF[strength],
          message: `${demands(host, strength)} ${describeLimit(host.options)} options, and this question has ${count || "none"}. Add ${host.options.min - count}.`,
          fixes: () => [{ title: "Add an option", safety: "choice", edits: addOption(source, question, options) }],
        };
      }
    }
  },
};

function addOption(source: Source, { node, labels }: Question, list: ListNode): Edit[] {
  const label = stringLiteral(
    new FreshNames(labels.map(({ value }) => value)).take("New option"),
    quoteIn(source, node),
  );
  const last = list.items.at(-1);
  const name = last?.kind === "object" && last.fields[0] ? source.slice(last.fields[0].name) : undefined;
  if (last && source.text[list.start] === "-") {
    return [
      insert(
        source.lineEnd(list.end),
        `${source.eolAt(list.start)}${source.slice({ start: source.lineStart(list.start), end: list.start })}- ${name ? `${name}: ` : ""}${label}`,
      ),
    ];
  }
  return appendItem(source, list, name ? `{ ${name}: ${label} }` : label);
}
