import * as z from "zod/mini";
import { selectionsSchema } from "../../server/protocol/form";
import {
  comparisonSchema,
  disclosureSchema,
  entrySchema,
  silenceSchema,
  targetSchema,
  turnSchema,
} from "../../server/protocol/rehearsal";

// What passes between the rehearsal's panel and its page. Each side validates what it receives.

const choiceSchema = z.partial(z.object({ model: z.string(), target: z.string() }));

const progressSchema = z.object({
  entries: z.array(entrySchema),
  /** Whose turn it is. `preset` and `draft` hold what the author answered in an earlier run. */
  turn: z.object({ of: turnSchema, preset: z.optional(selectionsSchema), draft: z.optional(z.string()) }),
  comparison: z.optional(comparisonSchema),
});

const runSchema = z.extend(progressSchema, {
  /** Counts the runs in this panel. */
  number: z.number(),
  model: z.string(),
  target: targetSchema,
  choice: choiceSchema,
  /** What the author was shown before it began. */
  disclosure: disclosureSchema,
  /** A file of the skill was edited after the run began. */
  isOutdated: z.boolean(),
  /** The skill has a place for a scenario file. */
  canSave: z.boolean(),
});

/** What a panel keeps across a window reload. */
export const savedRehearsalSchema = z.object({
  version: z.literal(1),
  uri: z.string(),
  run: z.catch(z.optional(runSchema), undefined),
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
  uri: z.string(),
  name: z.string(),
  obstacle: z.optional(z.enum(["restricted", "old-editor"])),
  /** What went wrong on our own side. */
  error: z.optional(z.string()),
  run: z.optional(runSchema),
  /** On show before the first run, and when the author asks for it. */
  setup: z.optional(setupSchema),
});

export const fromRehearsalSchema = z.discriminatedUnion("type", [
  z.object({ type: z.enum(["manageTrust", "saveScenario"]) }),
  /** Opens the setup, with these changes. */
  z.object({ type: z.literal("choose"), choice: choiceSchema }),
  z.object({ type: z.literal("start"), opening: z.string(), repeatsAnswers: z.boolean() }),
  z.object({ type: z.literal("submit"), selections: selectionsSchema }),
  z.object({ type: z.literal("passOver"), silence: silenceSchema }),
  /** With no `text`, the command fails. */
  z.object({ type: z.literal("output"), text: z.optional(z.string()) }),
  z.object({ type: z.literal("reply"), text: z.string() }),
  z.object({ type: z.enum(["stop", "retry", "runAgain", "closeSetup"]) }),
]);

export type Choice = z.infer<typeof choiceSchema>;
export type Progress = z.infer<typeof progressSchema>;
export type SavedRehearsal = z.infer<typeof savedRehearsalSchema>;
export type Run = z.infer<typeof runSchema>;
export type Setup = z.infer<typeof setupSchema>;
export type View = z.infer<typeof viewSchema>;
export type FromRehearsal = z.infer<typeof fromRehearsalSchema>;
