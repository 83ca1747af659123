import * as z from "zod/mini";
import { cardSchema, rangeSchema, type Selections, selectionsSchema } from "./form";

/** A question as a model asked it. It has no place in a file. */
const askedSchema = z.omit(cardSchema, { range: true, problems: true });

/** Why a conversation ended before the model had finished. */
const causeSchema = z.enum(["stopped", "too-many-turns", "too-long", "no-consent", "quota", "no-model", "failure"]);

/** One thing that happened in a rehearsal. The page, the copied transcript and the report are all made from these. */
export const entrySchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("user"), text: z.string() }),
  /** `endsTurn`: the model finished here of its own accord, and called nothing. */
  z.object({ kind: z.literal("model"), text: z.string(), endsTurn: z.optional(z.boolean()) }),
  z.object({ kind: z.literal("read"), path: z.string() }),
  /** A file that is not on offer, or a tool that is not. */
  z.object({ kind: z.literal("refused"), request: z.string(), reason: z.string() }),
  /** A call of the question tool that the host would reject. `cards` holds as much of it as can be read. */
  z.object({ kind: z.literal("rejected"), input: z.string(), reason: z.string(), cards: z.array(askedSchema) }),
  z.object({
    kind: z.literal("questions"),
    cards: z.array(askedSchema),
    /** What a host may have against the call, though it is not known to reject it. */
    caveat: z.optional(z.string()),
    /** Absent until they are submitted. */
    selections: z.optional(selectionsSchema),
    /** What the model was told. */
    reply: z.optional(z.string()),
    /** The answers were taken from an earlier run. */
    isRepeated: z.optional(z.boolean()),
  }),
  z.object({ kind: z.literal("interruption"), cause: causeSchema, detail: z.string() }),
]);

const sideSchema = z.object({
  /** Empty where the skill gives no wording. */
  text: z.string(),
  /** `isUnmatched`: the other side has no such option. */
  options: z.array(z.object({ label: z.string(), isUnmatched: z.boolean() })),
});

const lineSchema = z.object({
  verdict: z.enum(["differs", "same", "unknown"]),
  title: z.string(),
  notes: z.array(z.string()),
  written: z.optional(sideSchema),
  asked: z.optional(sideSchema),
  /** `path` is relative to the skill's folder. */
  place: z.object({ uri: z.string(), path: z.string(), range: rangeSchema }),
});

export const comparisonSchema = z.object({
  verdict: lineSchema.shape.verdict,
  headline: z.string(),
  /** The widget's contract. Empty for a skill that does not use it. */
  contract: z.array(lineSchema),
  questions: z.array(lineSchema),
});

/** A host, and the question tool that it gives a model. */
export const targetSchema = z.object({ id: z.string(), name: z.string(), tool: z.string() });

/** What the author is told before anything is sent. */
export const disclosureSchema = z.object({
  targets: z.array(targetSchema),
  /** The one that the plan is for. */
  target: targetSchema,
  /** The skill is written for a tool that the target lacks. */
  caveat: z.optional(z.string()),
  /** What goes with the first request. Our own statement of the widget's contract has no `uri`. */
  sent: z.array(z.object({ name: z.string(), uri: z.optional(z.string()) })),
  /** What goes only if the model asks for it. */
  readable: z.array(z.object({ name: z.string(), uri: z.string() })),
  withheld: z.array(z.object({ name: z.string(), reason: z.string() })),
});

export type Asked = z.infer<typeof askedSchema>;
export type Cause = z.infer<typeof causeSchema>;
export type Entry = z.infer<typeof entrySchema>;
export type EntryOf<Kind extends Entry["kind"]> = Extract<Entry, { kind: Kind }>;
export type Side = z.infer<typeof sideSchema>;
export type Line = z.infer<typeof lineSchema>;
export type Comparison = z.infer<typeof comparisonSchema>;
export type Disclosure = z.infer<typeof disclosureSchema>;

export interface SkillFile {
  uri: string;
  /** Relative to the skill's folder. */
  path: string;
  text: string;
}

export interface Tool {
  name: string;
  description: string;
  inputSchema: object;
}

/** All that one rehearsal may send, as it stood at the start. Later edits change neither the run nor its report. */
export interface RehearsalPlan {
  disclosure: Disclosure;
  prompt: string;
  tools: Tool[];
  /** The SKILL.md comes first. */
  files: SkillFile[];
}

export interface ToolCall {
  name: string;
  input: unknown;
}

/** What a host would do with a call. */
export type Reception = EntryOf<"read" | "refused" | "rejected" | "questions">;

/** How answers reach the model. A host that ends the turn at its cards sends them as the user's next `message`. */
export interface HostReply {
  result: string;
  message?: string;
}

export interface RehearsalRequests {
  "skillIntake/planRehearsal": [{ uri: string; target?: string; folders: string[] }, RehearsalPlan | null];
  "skillIntake/receiveCall": [{ target: string; paths: string[]; call: ToolCall }, Reception];
  /** With no `selections`, the user has passed the cards over. */
  "skillIntake/answerCall": [{ target: string; cards: Asked[]; selections?: Selections }, HostReply];
  "skillIntake/compareRehearsal": [{ target: string; files: SkillFile[]; entries: Entry[] }, Comparison];
}
