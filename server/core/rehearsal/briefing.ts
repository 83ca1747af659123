import type { SkillFile, Tool } from "../../protocol/rehearsal";
import type { Host } from "../hosts/host";
import { writePayload } from "../hosts/payload";
import { OPENING_LINE, WIDGET_SKILL, WIDGET_TOOL } from "../hosts/widget";
import { asCodeBlock } from "../markdown/escape";

export const READ_TOOL: Tool = {
  name: "read_skill_file",
  description: "Reads one text file of the skill.",
  inputSchema: {
    type: "object",
    properties: { path: { type: "string", description: "Relative to the skill's folder, such as references/api.md." } },
    required: ["path"],
  },
};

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
export function promptFor(host: Host, [main, ...others]: readonly SkillFile[], widget: string | undefined): string {
  return [
    `You are the assistant in ${host.name}. The user's next message invokes the skill below. Follow the skill.`,
    `You have two tools, ${host.tool} and ${READ_TOOL.name}. You cannot run a command or write a file here: where the ` +
      "skill calls for that, say in a line what you would do, and go on.",
    "The skill:",
    asCodeBlock(main?.text ?? "", "markdown"),
    ...(others.length > 0 ? [`The skill's other files:\n${others.map(({ path }) => `- ${path}`).join("\n")}`] : []),
    ...(widget === undefined ? [] : [`The installed skill "${WIDGET_SKILL}":`, asCodeBlock(widget, "markdown")]),
  ].join("\n\n");
}
