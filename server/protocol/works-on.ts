import * as z from "zod/mini";
import { rangeSchema } from "./form";

export const mendSchema = z.enum(["fallback", "convert", "port"]);

const verdictSchema = z.object({
  answer: z.enum(["yes", "no", "caveat", "unknown"]),
  /** One sentence. A plain "yes" may have none. */
  reason: z.optional(z.string()),
  /** The place that the reason is about. */
  range: z.optional(rangeSchema),
  /** The file of that place, if it is not the one on show. */
  uri: z.optional(z.string()),
  /** The steps that mend a No or a Caveat. */
  mends: z.optional(z.array(mendSchema)),
});

/** What one host does with one skill. */
export const worksOnSchema = z.object({
  /** Its name in `targets`. */
  id: z.string(),
  name: z.string(),
  /** The id of its question tool. */
  tool: z.optional(z.string()),
  /** Where it looks for a project's skills. */
  folder: z.optional(z.string()),
  /** Whether the author named it as a target, or the skill's place implies it. Absent for any other host. */
  target: z.optional(z.enum(["named", "inferred"])),
  loads: verdictSchema,
  /** Absent for a skill that asks nothing. */
  asks: z.optional(verdictSchema),
});

export type Mend = z.infer<typeof mendSchema>;
export type Verdict = z.infer<typeof verdictSchema>;
export type WorksOn = z.infer<typeof worksOnSchema>;

const WORST_FIRST = ["no", "unknown", "caveat", "yes"] as const;
const PHRASES = {
  yes: "works on",
  caveat: "has a caveat on",
  no: "does not work on",
  unknown: "not known on",
} as const;

/** The worse of a host's two verdicts. */
export function verdictOf({ loads, asks = loads }: WorksOn): Verdict {
  return WORST_FIRST.indexOf(asks.answer) < WORST_FIRST.indexOf(loads.answer) ? asks : loads;
}

/** The skill's targets, or every host if it has none. */
export function hostsThatMatter(hosts: readonly WorksOn[]): readonly WorksOn[] {
  const targets = hosts.filter(({ target }) => target);
  return targets.length > 0 ? targets : hosts;
}

/** Such as "Works on Claude Code; does not work on Codex, OpenCode". */
export function describeWorksOn(hosts: readonly WorksOn[]): string {
  const clauses = Object.entries(PHRASES).flatMap(([answer, phrase]) => {
    const names = hosts.filter((host) => verdictOf(host).answer === answer).map(({ name }) => name);
    return names.length > 0 ? `${phrase} ${names.join(", ")}` : [];
  });
  return clauses.join("; ").replace(/^./, (first) => first.toUpperCase());
}
