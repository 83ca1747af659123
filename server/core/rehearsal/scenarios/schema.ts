import * as z from "zod/mini";
import { type Scenario, USERS } from "../../../protocol/scenario";

function described<T extends z.ZodMiniType>(schema: T, description: string): T {
  z.globalRegistry.add(schema, { description });
  return schema;
}

function optional<T extends z.ZodMiniType>(schema: T, description: string): z.ZodMiniOptional<T> {
  return z.optional(described(schema, description));
}

/** Built on demand, since start-up should not pay for it. */
export function scenarioFileSchema(): z.ZodMiniType<{ version?: 1; scenarios: Scenario[] }> {
  const text = (): z.ZodMiniString<string> => z.string().check(z.regex(/\S/));
  const texts = (): z.ZodMiniType<string | string[]> => z.union([text(), z.array(text())]);
  const patterns = "Each is a command or a written path, with * for anything.";
  const ask = z.strictObject({
    match: described(text(), "Text that the question contains, in any letter case."),
    answer: optional(
      texts(),
      "The label that the user picks, several, or their own words. By default, the first option.",
    ),
    before: optional(texts(), `The actions that must wait for the answer. ${patterns}`),
    user: optional(z.enum(USERS), "What the user does at this question, in place of the scenario's."),
  });
  const scenario = z.strictObject({
    name: described(text(), "What the scenario shows."),
    opening: described(
      text(),
      "The user's first message. It is also the skill's arguments, without any /name at its start.",
    ),
    user: optional(z.enum(USERS), "What the user does at each question. Default: answers."),
    files: optional(z.record(z.string(), z.string()), "The project as the model sees it: the text of each path."),
    commands: optional(z.record(z.string(), z.string()), "What each command prints, with * for anything. None is run."),
    asks: optional(z.array(ask), "The questions that must be asked with the question tool."),
    replies: optional(z.array(text()), "The user's next messages, one for each time that the model ends its turn."),
    never: optional(texts(), `The actions that must not happen. ${patterns}`),
  });
  return z.strictObject({
    version: optional(z.literal(1), "The version of this format."),
    scenarios: described(z.array(scenario), "The tests of this skill."),
  });
}
