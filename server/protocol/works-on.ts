import * as z from "zod/mini";
import { rangeSchema } from "./form";

const verdictSchema = z.object({
  answer: z.enum(["yes", "no", "caveat", "unknown"]),
  /** One sentence. A plain "yes" may have none. */
  reason: z.optional(z.string()),
  /** The place that the reason is about. */
  range: z.optional(rangeSchema),
  /** The file of that place, if it is not the one on show. */
  uri: z.optional(z.string()),
});

/** What one host does with one skill. */
export const worksOnSchema = z.object({
  /** Its name in `targets`. */
  id: z.string(),
  name: z.string(),
  /** Whether the author named it as a target, or the skill's place implies it. Absent for any other host. */
  target: z.optional(z.enum(["named", "inferred"])),
  loads: verdictSchema,
  /** Absent for a skill that asks nothing. */
  asks: z.optional(verdictSchema),
});

export type Verdict = z.infer<typeof verdictSchema>;
export type WorksOn = z.infer<typeof worksOnSchema>;

/** Makes a host one of a skill's targets. It takes the skill's URI, as a string, and the host's id. */
export const ADD_TARGET_COMMAND = "skillIntake.addTarget";
