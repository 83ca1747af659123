import type { Reply, Selections } from "../../protocol/form";
import type { Document } from "../model/document";
import type { QuestionSet } from "../model/question";
import type { Branch } from "../model/reference";
import type { Skill } from "../model/skill";
import { addTo } from "../text/groups";
import type { Source } from "../text/source";
import type { Span } from "../text/span";
import { collect } from "./engine";
import { formOf } from "./form";
import { LONGEST_LINE, widgetReply } from "./widget-reply";

/** What the preview shows after Submit. */
export function replyTo(
  document: Document,
  formIndex: number,
  selections: Selections,
  skill?: Skill,
): Reply | undefined {
  const set = document.asked[formIndex];
  if (!set) return undefined;
  const { answered, payload } = collect(formOf(document, set), selections);
  if (set.host.reply.hasMap)
    return {
      payload,
      ...widgetReply(
        document,
        answered.map(({ answer }) => answer),
        skill,
      ),
    };
  return { payload, answersMap: "", uses: branchesTaken(document, set, selections) };
}

/** For each question that has branches, those that its answer leads into. */
function branchesTaken({ branches, source }: Document, set: QuestionSet, selections: Selections): Reply["uses"] {
  return set.questions.flatMap((question, index) => {
    const conditions = new Map<Span, Branch[]>();
    for (const branch of branches())
      if (branch.question === question && branch.clause) addTo(conditions, branch.clause, branch);
    const isChosen = ({ option }: Branch): boolean => (selections[index] ?? []).includes(option?.label?.value ?? "");
    const taken = [...conditions].filter(([, members]) => members.some(isChosen) !== members[0]?.isNegated);
    const picked = question.options?.items.filter(({ label }) => label && selections[index]?.includes(label.value));
    // What an option itself says to do once it is picked is a branch too.
    const spans = [...(picked ?? []).flatMap(({ notes = [] }) => notes), ...taken.map(([clause]) => clause)];
    const lines = spans.map((span) => ({ text: clauseText(source, span), range: source.rangeOf(span) }));
    const key = (question.key ?? question.values.header ?? question.text)?.value ?? `Question ${index + 1}`;
    return conditions.size + lines.length > 0 ? [{ key, lines }] : [];
  });
}

/** A condition that has a line to itself goes on in the next. */
function clauseText(source: Source, { start, end }: Span): string {
  const own = source.text.slice(start, end).trim();
  const below = /:[*_]*$/.test(own) ? /\S.*/.exec(source.text.slice(end, end + LONGEST_LINE))?.[0] : undefined;
  const text = below && !below.startsWith("```") ? `${own} ${below}` : own;
  // It may start inside bold text.
  return (text.split("**").length % 2 === 0 ? `**${text}` : text).slice(0, LONGEST_LINE);
}
