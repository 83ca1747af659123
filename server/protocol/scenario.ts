import type { Range } from "./geometry";

/** From a skill's folder. No upload includes `evals`. */
export const SCENARIO_FILE = "evals/intake.yaml";

export const USERS = ["answers", "empty", "declines", "absent"] as const;

/** A question that a scenario expects. */
export interface ExpectedQuestion {
  /** Text that the question contains. */
  match: string;
  answer?: string | string[];
  /** Patterns of the actions that must wait for the answer. */
  before?: string | string[];
  /** In place of the scenario's, for this question. */
  user?: (typeof USERS)[number];
}

/** One test of a skill, as its author wrote it. */
export interface Scenario {
  name: string;
  opening: string;
  user?: (typeof USERS)[number];
  files?: Record<string, string>;
  commands?: Record<string, string>;
  asks?: ExpectedQuestion[];
  replies?: string[];
  never?: string | string[];
}

export interface Scenarios {
  /** The skill's main file. */
  skill: string;
  /** The scenario file, whether or not it is there. */
  uri: string;
  /** The one that a widget skill has by default has no `range`. */
  scenarios: { scenario: Scenario; range?: Range }[];
  /** With any of these, there are no scenarios. */
  errors: { message: string; range: Range }[];
}

export interface Failure {
  check: "asks" | "waits" | "never" | "ends";
  message: string;
}

/** Of one run, or of all runs of a scenario. */
export interface Outcome {
  status: "passed" | "failed" | "inconclusive";
  failures: Failure[];
}
