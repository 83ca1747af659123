import type { Target } from "../hosts/targets";
import type { Place } from "../workspace/place";
import type { Draft } from "./draft";
import type { Preface } from "./preface";

/** What every step of one skill's port works with. */
export interface Job {
  host: Target;
  /** The host whose folder or plugin the source is in. */
  home: Target | undefined;
  skill: Place;
  /** The names of the agents that the skill's plugin or project defines, in lower case. */
  agents: ReadonlySet<string>;
  /** The sources of the copy's files so far, by their paths in the copy. */
  files: ReadonlyMap<string, string>;
  main: Draft;
  preface: Preface;
  /** The needs that the report has named so far. */
  listed: Set<string>;
}
