import * as z from "zod/mini";
import { SEVERITIES } from "./severity";

export const positionSchema = z.object({ line: z.number(), character: z.number() });
export const rangeSchema = z.object({ start: positionSchema, end: positionSchema });

export const problemSchema = z.object({
  rule: z.string(),
  severity: z.enum(SEVERITIES),
  message: z.string(),
  range: rangeSchema,
});

export const cardSchema = z.object({
  /** The name that its answer comes back under. */
  key: z.string(),
  header: z.string(),
  question: z.string(),
  control: z.enum(["single", "multiple", "ranking", "text"]),
  options: z.array(z.object({ label: z.string(), description: z.string(), preview: z.optional(z.string()) })),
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
  /** For a widget block: how it would fit each host. It is for other clients, since the preview shows Works on. */
  fit: z.optional(z.array(z.string())),
  /** The headings that it stands under, the outermost first. */
  headings: z.optional(z.array(z.object({ text: z.string(), line: z.number() }))),
  /** The line of text before it, which tells it from another that asks the same. */
  leadIn: z.optional(z.string()),
  /** Its place among all that its skill asks, in the order in which the files are loaded. */
  rank: z.optional(z.number()),
  /** It was read from Markdown with few signs of a question. */
  isLikely: z.optional(z.boolean()),
  range: rangeSchema,
  cards: z.array(cardSchema),
  /** Findings that belong to no single card. */
  problems: z.array(problemSchema),
});

/** For each card, the labels chosen, in order, or the user's own words. */
export const selectionsSchema = z.array(z.array(z.string()));

/** A line of text and its place. `uri` is given for another file than the one on show. */
const sourceLineSchema = z.object({ text: z.string(), range: rangeSchema, uri: z.optional(z.string()) });

export const replySchema = z.object({
  /** What the skill receives. */
  payload: z.string(),
  /** For the widget: the same answers as an `answers` map. */
  answersMap: z.string(),
  uses: z.array(z.object({ key: z.string(), lines: z.array(sourceLineSchema) })),
});

export const reportSchema = z.object({
  outcome: z.enum(["passed", "failed", "skipped"]),
  headline: z.string(),
  /** What went wrong, each with its place. */
  faults: z.optional(z.array(z.extend(sourceLineSchema, { question: z.optional(z.string()) }))),
  /** The whole report as text: a line for each of `faults`, and then the figures. */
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
