import type { Basis } from "./loading";

/** What a skill's body may hold for its host to fill in. The conformance suite has probes under the same ids. */
export const CONSTRUCTS = {
  arguments: "$ARGUMENTS",
  "indexed-argument": "$ARGUMENTS[1]",
  "numbered-argument": "$1",
  "named-argument": "$name",
  "skill-folder": `\${CLAUDE_SKILL_DIR}`,
  "plugin-folder": `\${CLAUDE_PLUGIN_ROOT}`,
  "plugin-data": `\${CLAUDE_PLUGIN_DATA}`,
  "project-folder": `\${CLAUDE_PROJECT_DIR}`,
  session: `\${CLAUDE_SESSION_ID}`,
  effort: `\${CLAUDE_EFFORT}`,
  command: "!`command`",
  "command-block": "```!",
  include: "@path",
} as const;

export type ConstructId = keyof typeof CONSTRUCTS;

/** What a host does to the body of a skill's main file before the model sees it. No host touches a side file. */
export interface BodyHandling {
  basis: Basis;
  /** Anything else reaches the model as it is written. */
  fills: readonly ConstructId[];
  /** Those of them that it fills in only for a skill of a plugin. */
  inPluginOnly?: readonly ConstructId[];
  /** When the model starts the skill, it fills in nothing. */
  needsUserStart?: boolean;
  /** How it reads `$1`. */
  numbers?: {
    /** The number of the first argument. Where that is 1, the highest number in the skill takes all the rest. */
    first: 0 | 1;
    /** It leaves `\$1`, a price such as `$1.50`, a word such as `$1M`, and an awk program that only prints fields. */
    isSparing: boolean;
  };
}

/** What a host's tools are for, other than asking. */
export const JOBS = [
  ...(["shell", "read", "write", "edit", "find-files", "search-files"] as const),
  ...(["subagent", "skill", "todos", "fetch", "search-web", "enter-plan", "leave-plan"] as const),
] as const;

export type Job = (typeof JOBS)[number];

/** Every host can do these in some way, so a model sees what is meant by any name. */
export const EVERYDAY_JOBS: readonly Job[] = JOBS.slice(0, JOBS.indexOf("subagent"));

/** The names of a host's tools. Under `other` are those with no counterpart on any other host. */
export type ToolNames = Partial<Record<Job | "other", readonly string[]>>;

/** The keys that change what a skill does, and what a host that does not read one does instead. */
export const KEY_EFFECTS: ReadonlyMap<string, { value?: RegExp; loss: string }> = new Map(
  Object.entries({
    "disable-model-invocation": { value: /^true$/i, loss: "the model may start the skill by itself" },
    "user-invocable": { value: /^false$/i, loss: "the user may start the skill too" },
    when_to_use: { loss: "the model chooses the skill without this text" },
    paths: { loss: "the skill is offered for every file" },
    "disallowed-tools": { loss: "these tools are not denied" },
    context: { value: /^fork$/, loss: "the skill runs in the main conversation" },
    model: { value: /^(?!inherit$)/, loss: "the session's model runs the skill" },
    effort: { loss: "the session's effort setting applies" },
    hooks: { loss: "these hooks do not run" },
  }),
);
