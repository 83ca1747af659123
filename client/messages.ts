import * as z from "zod/mini";
import {
  formSchema,
  positionSchema,
  rangeSchema,
  replySchema,
  reportSchema,
  selectionsSchema,
} from "../server/protocol/form";
import { previewSchema } from "../server/protocol/preview";
import { mendSchema } from "../server/protocol/works-on";

// What passes between a panel and the page inside it. Each side validates what it receives.

export type PageName = "preview" | "test" | "rehearsal";

/** What any page may ask of its panel. */
export const fromAnyPageSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("ready") }),
  z.object({ type: z.literal("copy"), text: z.string() }),
  /** Without a `uri`, the place is in the panel's own file. */
  z.object({ type: z.literal("reveal"), range: rangeSchema, uri: z.optional(z.string()) }),
]);

const skillViewSchema = z.extend(previewSchema, {
  state: z.literal("skill"),
  uri: z.string(),
  name: z.string(),
  isLocked: z.boolean(),
});

const previewViewSchema = z.union([skillViewSchema, z.object({ state: z.enum(["no-skill", "stopped"]) })]);

export const toPreviewSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("show"),
    view: previewViewSchema,
    /** The edits since the last view of this file. Absent if it may have changed unseen. */
    edits: z.optional(z.array(z.object({ range: rangeSchema, text: z.string() }))),
  }),
  z.object({ type: z.literal("renamed"), from: z.string(), to: z.string() }),
  z.object({ type: z.literal("cursor"), position: positionSchema }),
  z.object({ type: z.literal("reply"), uri: z.string(), formId: z.number(), reply: replySchema }),
]);

export const fromPreviewSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("showing"), uri: z.optional(z.string()), position: z.optional(positionSchema) }),
  /** `form` is the form's place in its file. `uri` and `formId` come back with the reply. */
  z.object({
    type: z.literal("submit"),
    uri: z.string(),
    form: z.number(),
    formId: z.number(),
    selections: selectionsSchema,
  }),
  z.object({ type: z.literal("markQuestion"), uri: z.string(), position: positionSchema }),
  z.object({ type: z.literal("addTarget"), host: z.string() }),
  z.object({ type: z.literal("mend"), step: mendSchema, host: z.string() }),
  z.object({
    type: z.literal("action"),
    action: z.enum(["addCall", "addIntake", "newSkill", "restartServer", "toggleLock"]),
  }),
]);

export const toTestSchema = z.object({
  title: z.string(),
  /** Counts the runs in this panel. Each starts with no answers. */
  run: z.number(),
  announcement: z.optional(z.string()),
  form: z.optional(formSchema),
  selections: z.optional(selectionsSchema),
  report: z.optional(reportSchema),
});

export const fromTestSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("drawn"), questions: z.array(z.string()) }),
  z.object({ type: z.literal("submit"), selections: selectionsSchema }),
  z.object({ type: z.literal("runAgain") }),
]);

export type FromAnyPage = z.infer<typeof fromAnyPageSchema>;
export type SkillView = z.infer<typeof skillViewSchema>;
export type PreviewView = z.infer<typeof previewViewSchema>;
export type ToPreview = z.infer<typeof toPreviewSchema>;
export type FromPreview = z.infer<typeof fromPreviewSchema>;
export type ToTest = z.infer<typeof toTestSchema>;
export type FromTest = z.infer<typeof fromTestSchema>;
