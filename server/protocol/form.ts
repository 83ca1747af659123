import * as z from "zod/mini";
import { SEVERITIES } from "./requests";

export const positionSchema = z.object({ line: z.number(), character: z.number() });
export const rangeSchema = z.object({ start: positionSchema, end: positionSchema });

export const problemSchema = z.object({
  rule: z.string(),
  severity: z.enum(SEVERITIES),
  message: z.string(),
  range: rangeSchema,
});

const cardSchema = z.object({
  /** The name that its answer comes back under. */
  key: z.string(),
  header: z.string(),
  question: z.string(),
  control: z.enum(["single", "multiple", "ranking", "text"]),
  options: z.array(z.object({ label: z.string(), description: z.string() })),
  /** The host adds a choice for the user's own words. */
  hasOther: z.boolean(),
  /** Some options are only known at run time. */
  isOpenEnded: z.boolean(),
  range: rangeSchema,
  problems: z.array(problemSchema),
});

/** The questions that go out together: a widget block, or one call. */
export const formSchema = z.object({
  host: z.string(),
  title: z.string(),
  opening: z.string(),
  /** For a widget block: how it would fit each other host. */
  fit: z.array(z.string()),
  range: rangeSchema,
  cards: z.array(cardSchema),
  /** Findings that belong to no single card. */
  problems: z.array(problemSchema),
});

/** For each card, the labels chosen, in order, or the user's own words. */
export const selectionsSchema = z.array(z.array(z.string()));

export const replySchema = z.object({
  /** What the skill receives. */
  payload: z.string(),
  /** For the widget: the same answers as an `answers` map. */
  answersMap: z.string(),
  uses: z.array(z.object({ key: z.string(), lines: z.array(z.object({ text: z.string(), range: rangeSchema })) })),
});

export const reportSchema = z.object({
  outcome: z.enum(["passed", "failed", "skipped"]),
  headline: z.string(),
  lines: z.array(z.string()),
  payload: z.optional(z.string()),
});

export type Severity = (typeof SEVERITIES)[number];
export type Problem = z.infer<typeof problemSchema>;
export type Card = z.infer<typeof cardSchema>;
export type Form = z.infer<typeof formSchema>;
export type Selections = z.infer<typeof selectionsSchema>;
export type Reply = z.infer<typeof replySchema>;
export type Report = z.infer<typeof reportSchema>;

/** What a presenter saw while a form was on show. */
export interface Observation {
  /** For each time the form was presented, the text of the questions that were drawn. */
  presentations: string[][];
  /** Absent if nothing was submitted. */
  selections?: Selections;
  /** Why the presenter gave up, if it did. */
  fault?: string;
}
