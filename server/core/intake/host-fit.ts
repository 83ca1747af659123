import { plural } from "../../protocol/wording";
import { TOOLS } from "../hosts/tools";
import { WIDGET_TOOL } from "../hosts/widget";
import type { Question } from "../model/question";

/** For each host, how many calls these questions would take, and whether their options fit. */
export function hostFit(questions: readonly Question[]): string[] {
  const mostOptions = questions.reduce((most, { labels }) => Math.max(most, labels.length), 0);
  return TOOLS.filter(({ isFlat }) => !isFlat).map(({ name, tool, questions: { max }, options }) => {
    if (tool === WIDGET_TOOL)
      return `${name}: 1 call${questions.length > max ? `, though its tool declares ${max} questions` : ""}`;
    const calls = plural(Math.max(1, Math.ceil(questions.length / max)), "call");
    const limit = `, ${options.max} options ${options.strength === "advice" ? "advised" : "at most"}`;
    return `${name}: ${calls}${mostOptions > options.max ? limit : ""}`;
  });
}
