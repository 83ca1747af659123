import { FreshNames } from "../text/names";
import type { Losses } from "./losses";
import type { Portable } from "./portable";
/** The parameters of an MCP form elicitation. */
export function mcpRequest(questions: readonly Portable[], message: string, losses: Losses): object {
  const ids = new FreshNames();
  const entries = questions.map((portable) => {
    const { name, question, control, options } = portable;
    if (control === "ranking") losses.add("Ranking becomes a multi-select, which has no order", portable);
    if (options.some(({ description }) => description)) losses.add("Option descriptions are dropped", portable);
    const choice = options.length > 0 ? { enum: options.map(({ label }) => label) } : {};
    const isSeveral = options.length > 0 && (control === "multiple" || control === "ranking");
    if (isSeveral) losses.add("A multi-select needs revision 2025-11-25 of MCP, or a later one", portable);
    const schema = isSeveral
      ? { type: "array", title: question, items: { type: "string", ...choice } }
      : { type: "string", title: question, ...choice };
    return [ids.take(name), schema] as const;
  });
  const requestedSchema = {
    type: "object",
    properties: Object.fromEntries(entries),
    required: entries.map(([id]) => id),
  };
  return { message, requestedSchema };
}
