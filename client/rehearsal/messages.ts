import * as z from "zod/mini";
import { selectionsSchema } from "../../server/protocol/form";
import { comparisonSchema, disclosureSchema, entrySchema, targetSchema } from "../../server/protocol/rehearsal";

// What passes between the rehearsal's panel and its page. Each side validates what it receives.

/** Whose turn it is. `preset` and `draft` hold what the author answered in an earlier run. */
const turnSchema = z.discriminatedUnion("of", [
  z.object({ of: z.literal("model") }),
  z.object({ of: z.literal("cards"), preset: selectionsSchema }),
  z.object({ of: z.literal("user"), draft: z.string() }),
  z.object({ of: z.literal("nobody"), canRetry: z.boolean() }),
]);

const runSchema = z.object({
  /** Counts the runs in this panel. */
  number: z.number(),
  model: z.string(),
  target: targetSchema,
  entries: z.array(entrySchema),
  turn: turnSchema,
  comparison: z.optional(comparisonSchema),
  /** A file of the skill was edited after the run began. */
  isOutdated: z.boolean(),
});

const setupSchema = z.object({
  /** Absent while the editor is still being asked. */
  models: z.optional(z.array(z.object({ id: z.string(), name: z.string() }))),
  model: z.optional(z.string()),
  disclosure: disclosureSchema,
  opening: z.string(),
  /** Why the author is asked to look again. */
  notice: z.optional(z.string()),
});

export const viewSchema = z.object({
  name: z.string(),
  obstacle: z.optional(z.enum(["restricted", "old-editor"])),
  /** What went wrong on our own side. */
  error: z.optional(z.string()),
  run: z.optional(runSchema),
  /** On show before the first run, and when the author asks for it. */
  setup: z.optional(setupSchema),
});

const choiceSchema = z.partial(z.object({ model: z.string(), target: z.string() }));

export const fromRehearsalSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("manageTrust") }),
  /** Opens the setup, with these changes. */
  z.object({ type: z.literal("choose"), choice: choiceSchema }),
  z.object({ type: z.literal("start"), opening: z.string(), repeatsAnswers: z.boolean() }),
  z.object({ type: z.literal("submit"), selections: selectionsSchema }),
  z.object({ type: z.literal("reply"), text: z.string() }),
  z.object({ type: z.enum(["stop", "retry", "runAgain", "closeSetup"]) }),
]);

export type Choice = z.infer<typeof choiceSchema>;
export type Turn = z.infer<typeof turnSchema>;
export type Run = z.infer<typeof runSchema>;
export type Setup = z.infer<typeof setupSchema>;
export type View = z.infer<typeof viewSchema>;
export type FromRehearsal = z.infer<typeof fromRehearsalSchema>;
