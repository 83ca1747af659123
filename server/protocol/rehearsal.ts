import * as z from "zod/mini";
import { cardSchema, rangeSchema, type Selections, selectionsSchema } from "./form";
import type { Range } from "./geometry";
import type { Outcome, Scenario, Scenarios } from "./scenario";

/** A question as a model asked it. It has no place in a file. */
const askedSchema = z.omit(cardSchema, { range: true, problems: true });

/** Why a conversation ended before the model had finished. */
const causeSchema = z.enum([
  ...["stopped", "too-many-turns", "too-long", "too-large", "reloaded"],
  ...["no-consent", "quota", "no-model", "refusal", "failure"],
] as const);

/** The ways in which a user gives no answer. */
export const silenceSchema = z.enum(["empty", "declines", "absent"]);

/** One thing that happened in a rehearsal. The page, the transcript, the report and the checks are all made from these. */
export const entrySchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("user"), text: z.string() }),
  /** `endsTurn`: the model finished here of its own accord, and called nothing. */
  z.object({ kind: z.literal("model"), text: z.string(), endsTurn: z.optional(z.boolean()) }),
  /** `uri` is given for a file of the skill. The others are the scenario's. */
  z.object({ kind: z.literal("read"), path: z.string(), uri: z.optional(z.string()) }),
  /** What the model meant to run or write. None of it is done. */
  z.object({
    kind: z.literal("action"),
    verb: z.enum(["run", "write"]),
    /** The command, or the path. */
    subject: z.string(),
    /** Counts the model's responses from 1. An inline command, which the host runs beforehand, has 0. */
    response: z.number(),
    /** What a command was said to print. Absent if it has no stand-in. */
    output: z.optional(z.string()),
  }),
  /** A file that is not on offer, or a tool that is not. */
  z.object({ kind: z.literal("refused"), request: z.string(), reason: z.string() }),
  /** A call of the question tool that the host would reject. `cards` holds as much of it as can be read. */
  z.object({ kind: z.literal("rejected"), input: z.string(), reason: z.string(), cards: z.array(askedSchema) }),
  z.object({
    kind: z.literal("questions"),
    cards: z.array(askedSchema),
    response: z.number(),
    /** What a host may have against the call, though it is not known to reject it. */
    caveat: z.optional(z.string()),
    /** Absent until they are submitted. */
    selections: z.optional(selectionsSchema),
    silence: z.optional(silenceSchema),
    /** What the model was told. */
    reply: z.optional(z.string()),
    /** The answers were taken from an earlier run. */
    isRepeated: z.optional(z.boolean()),
  }),
  z.object({ kind: z.literal("interruption"), cause: causeSchema, detail: z.string() }),
]);

/** Whose move it is. `cards` and `command` are about the latest entry. */
export const turnSchema = z.enum(["model", "cards", "command", "user", "retry", "nobody"]);

const sideSchema = z.object({
  /** Empty where the skill gives no wording. */
  text: z.string(),
  /** `isUnmatched`: the other side has no such option. A `description` is given only where the sides differ in it. */
  options: z.array(z.object({ label: z.string(), isUnmatched: z.boolean(), description: z.optional(z.string()) })),
});

const lineSchema = z.object({
  /** A `fact` is told, and not judged. */
  verdict: z.enum(["fails", "differs", "same", "unknown", "fact"]),
  title: z.string(),
  notes: z.array(z.string()),
  written: z.optional(sideSchema),
  asked: z.optional(sideSchema),
  /** `path` is relative to the skill's folder. */
  place: z.optional(z.object({ uri: z.string(), path: z.string(), range: rangeSchema })),
});

export const comparisonSchema = z.object({
  verdict: lineSchema.shape.verdict,
  headline: z.string(),
  /** What was run or written before each answer, and after the last. */
  order: z.array(lineSchema),
  /** The widget's contract. Empty for a skill that does not use it. */
  contract: z.array(lineSchema),
  /** What was not asked with the tool, and what was asked besides. */
  questions: z.array(lineSchema),
  /** Each question that was asked with the tool, beside the one that is written. */
  wording: z.array(lineSchema),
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
export type Silence = z.infer<typeof silenceSchema>;
export type Turn = z.infer<typeof turnSchema>;
export type Side = z.infer<typeof sideSchema>;
export type Line = z.infer<typeof lineSchema>;
export type Comparison = z.infer<typeof comparisonSchema>;
export type Disclosure = z.infer<typeof disclosureSchema>;

export interface SkillFile {
  uri: string;
  /** Relative to the skill's folder. */
  path: string;
  text: string;
  /** The paths by which the skill's files name it, such as `~/.claude/kit/a.md`. */
  aliases?: string[];
}

export interface Tool {
  name: string;
  description: string;
  inputSchema: object;
}

/** All that one rehearsal may send, as it stood at the start. Later edits change neither the run nor its report. */
export interface RehearsalPlan {
  /** What a user types after a slash to invoke the skill. */
  name: string;
  disclosure: Disclosure;
  tools: Tool[];
  /** The SKILL.md comes first. */
  files: SkillFile[];
  /** For a widget skill, the text of the widget's own. */
  widget?: string;
  /** The URI of the skill's scenario file, which may not exist. A command or a prompt file has none. */
  scenarioFile?: string;
}

export interface ToolCall {
  id: string;
  name: string;
  input: unknown;
}

export interface ModelResponse {
  text: string;
  calls: ToolCall[];
}

/** What a model is sent. Its own responses are not among these: whoever talks to it sends them back as they came. */
export type Message =
  { role: "system" | "user"; text: string } | { role: "tools"; results: { id: string; text: string }[] };

/** What the model or the user did on their turn. A run is its plan, its opening and a list of these. */
export type Move =
  | ({ kind: "response" } & ModelResponse)
  | { kind: "answers"; selections: Selections; isRepeated?: boolean }
  | { kind: "silence"; silence: Silence }
  | { kind: "words"; text: string }
  /** With no `text`, the command has no stand-in. */
  | { kind: "output"; text?: string }
  /** `said` is as much of a response as had come. */
  | { kind: "interruption"; cause: Cause; detail: string; said?: string }
  | { kind: "retry" };

/** How a run stands after its moves. */
export interface Played {
  entries: Entry[];
  turn: Turn;
  /** On the model's turn: what it has not been sent yet. */
  news: Message[];
  /** Given whenever the model has nothing more to do. */
  comparison?: Comparison;
  /** Given once the run of a scenario is over. */
  outcome?: Outcome;
}

export interface RehearsalRequests {
  "skillIntake/planRehearsal": [{ uri: string; target?: string; folders: string[] }, RehearsalPlan | null];
  /** A scenario makes the user's moves itself. With only an opening message, they are left to the author. */
  "skillIntake/playRehearsal": [{ plan: RehearsalPlan; user: Scenario | string; moves: Move[] }, Played];
  "skillIntake/scenarios": [{ uri: string }, Scenarios | null];
  /** `text` is the scenario file as it stands, and empty if there is none. */
  "skillIntake/saveScenario": [
    { plan: RehearsalPlan; name: string; entries: Entry[]; text: string },
    { edit: { range: Range; newText: string } } | { refusal: string },
  ];
}
