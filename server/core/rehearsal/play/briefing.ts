import type { RehearsalPlan } from "../../../protocol/rehearsal";
import { writePayload } from "../../hosts/payload";
import { OPENING_LINE, WIDGET_SKILL, WIDGET_TOOL } from "../../hosts/widget";
import { asCodeBlock } from "../../markdown/escape";
import { PROJECT_FOLDER, skillFolderOf } from "./project";

/** Stands in for the widget's own skill where the workspace has none. The format is Kenneth Benavides's. */
export const WIDGET_CONTRACT = `A skill hands you its QUESTIONS array, and you collect the answers for it.

1. Say "${OPENING_LINE}" and nothing more.
2. Call ${WIDGET_TOOL} one time, with every question of the array, each with the wording and options that it has there.
   Leave none out, answer none yourself, and put none in your own text. If you lack that tool, tell the user so and stop.
3. When the answers come, pair each question's key with the option that was chosen:

${asCodeBlock(
  writePayload([
    ["First key", "its answer"],
    ["Second key", "its answer"],
  ]),
)}

4. That payload is for the skill alone, which may also read it as answers["First key"]. Never show it to the user.
5. Go straight on with the skill's next step.`;

/**
 * What the model is told before the user's opening message. It says nothing of how well to ask, or that it is watched:
 * the point is to see what the skill's own words achieve.
 */
export function promptFor(plan: RehearsalPlan, skillText: string, projectPaths: readonly string[]): string {
  const { disclosure, files, widget } = plan;
  const list = (title: string, paths: readonly string[]): string[] =>
    paths.length > 0 ? [[title, ...paths].join("\n- ")] : [];
  const others = files.slice(1).map(({ path }) => path);
  return [
    `You are the assistant in ${disclosure.target.name}. The user's next message invokes the skill below. Follow the skill.`,
    `You work in ${PROJECT_FOLDER}. The skill's folder is ${skillFolderOf(plan)}.`,
    "The skill:",
    asCodeBlock(skillText, "markdown"),
    ...list("The skill's other files:", others),
    ...list("The project's files:", projectPaths),
    ...(widget === undefined ? [] : [`The installed skill "${WIDGET_SKILL}":`, asCodeBlock(widget, "markdown")]),
  ].join("\n\n");
}
