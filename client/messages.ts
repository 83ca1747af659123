import * as z from "zod/mini";
import {
  formSchema,
  positionSchema,
  problemSchema,
  rangeSchema,
  replySchema,
  reportSchema,
  selectionsSchema,
} from "../server/protocol/form";

// What passes between a panel and the page inside it. Each side validates what it receives.

const viewSchema = z.discriminatedUnion("state", [
  z.object({ state: z.literal("no-skill") }),
  z.object({ state: z.literal("stopped") }),
  z.object({
    state: z.literal("skill"),
    uri: z.string(),
    name: z.string(),
    isLocked: z.boolean(),
    isSkill: z.boolean(),
    forms: z.array(formSchema),
    /** Why the file could not be read, if it could not. */
    problems: z.array(problemSchema),
  }),
  z.object({ state: z.literal("test"), title: z.string(), announcement: z.string(), form: z.optional(formSchema) }),
]);

export const toPageSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("show"), view: viewSchema }),
  z.object({ type: z.literal("touched") }),
  z.object({ type: z.literal("renamed"), from: z.string(), to: z.string() }),
  z.object({ type: z.literal("cursor"), position: positionSchema }),
  z.object({ type: z.literal("reply"), reply: replySchema }),
  z.object({ type: z.literal("report"), report: reportSchema }),
]);

export const fromPageSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("ready") }),
  z.object({ type: z.literal("drawn"), questions: z.array(z.string()) }),
  z.object({ type: z.literal("showing"), position: z.optional(positionSchema) }),
  z.object({ type: z.literal("submit"), form: z.number(), selections: selectionsSchema }),
  z.object({ type: z.literal("reveal"), range: rangeSchema }),
  z.object({ type: z.literal("copy"), text: z.string() }),
  z.object({ type: z.literal("action"), action: z.enum(["addIntake", "newSkill", "restartServer", "toggleLock"]) }),
]);

const answerSchema = z.object({
  key: z.string(),
  question: z.string(),
  labels: z.array(z.string()),
  /** The user's own words. Absent unless "Other" is chosen or the question takes only text. */
  text: z.optional(z.string()),
});

/** What a preview keeps across a window reload. A later format must still read this one. */
export const savedStateSchema = z.object({
  version: z.literal(1),
  uri: z.optional(z.string()),
  isLocked: z.boolean(),
  /** By file. */
  answers: z.record(z.string(), z.array(answerSchema)),
});

export type View = z.infer<typeof viewSchema>;
export type ToPage = z.infer<typeof toPageSchema>;
export type FromPage = z.infer<typeof fromPageSchema>;
export type SavedAnswer = z.infer<typeof answerSchema>;
export type SavedState = z.infer<typeof savedStateSchema>;
