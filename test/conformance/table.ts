import observed from "./observed.json";

export type ObservedHostId = "claude-code" | "codex" | "gemini-cli" | "opencode";

/** What became of a probe in probes/skills.mjs. */
export type SkillVerdict =
  /** The model is not shown its name, although the host may tell its client of it. */
  | { loads: false; isInCatalogue: boolean; loadsFromHome?: boolean }
  | {
      loads: true;
      /** What the host lists, against what the author meant: `body` is the text under the frontmatter, `cut` a start. */
      description: "whole" | "cut" | "body" | "garbled" | "none";
      /** How much of the listed description reaches the model. A number counts characters. */
      sent: "whole" | "none" | number;
      /** The same with the setting on that sends descriptions, where it is off by default. */
      sentIfEnabled?: "whole" | "none" | number;
      /** How much of its `when_to_use` does, if it has one. */
      whenToUse?: "whole" | "none" | number;
      /** Every name that the host has for the probe's skills. */
      names: string[];
    };

/**
 * What became of a sound call. `absent`: the tool was not declared to the model, and the call failed. `refused`: it was
 * declared, and the call failed. `unanswered`: the call returned without an answer.
 */
export type SituationVerdict = "asks" | "absent" | "refused" | "unanswered";

/** What a host leaves out of a list that is too long, and how many characters of the list are left. */
export type CrowdVerdict = { drops: "nothing" } | { drops: "descriptions" | "skills"; characters: number };

/** A JSON reply whole. Of a sentence, its `"question"="answer"` pairs and a digest. */
export type Reply = { json: unknown } | { pairs: string; digest: string };

export interface ObservedHost {
  /** What the program prints for `--version`. */
  version: string;
  package: string;
  tool: string;
  /** The tool's input schema as the model gets it, without its descriptions. */
  schema: object;
  /** By the names of `callProbes` in probes/calls.mjs. A call is `rejected` only for the reason that its probe tests. */
  calls: Record<string, "accepted" | "rejected">;
  /** By the names of `replyProbes` in probes/calls.mjs. */
  replies: Record<string, Reply>;
  /** By the names in probes/skills.mjs. */
  skills: Record<string, SkillVerdict>;
  /** The folders of a project whose `skills` folder the host reads, out of `FOLDER_PROBES`. */
  folders: string[];
  /** The names of the host's own skills and commands that a project's skill cannot take. */
  keptNames: string[];
  crowd: CrowdVerdict;
  crowdWithSmallModel?: CrowdVerdict;
  /** For each way to start a skill, what stood in the place of the probes in probes/body.mjs. The rest came as written. */
  bodies: Partial<Record<"user" | "model" | "plugin", { changed: Record<string, string>; usesModelKey: boolean }>>;
  /** Every tool that the model was offered. */
  toolNames: string[];
  /** By the names in probes/situations.mjs. */
  situations: Record<string, SituationVerdict>;
  /** All the calls that `convert` wrote from each skill in probes/sources.mjs. */
  converted: Record<string, "accepted" | "rejected">;
  /** The copy that `port` wrote of each example, and each call in it. */
  ported: Record<string, { isListed: boolean; calls: ("accepted" | "rejected")[] }>;
  /** What the model heard from `skill-intake hook` after each step of suites/hook.mjs. Claude Code only. */
  hook?: Record<string, "finding" | "other message" | "nothing">;
}

/** What `npm run conformance` last recorded. */
export const OBSERVED = observed as Record<ObservedHostId, ObservedHost>;
