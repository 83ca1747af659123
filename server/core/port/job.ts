import type { Target } from "../hosts/targets";
import type { Draft } from "./draft";
import type { Preface } from "./preface";

/** What every step of one skill's port works with. */
export interface Job {
  host: Target;
  /** The host whose folder or plugin the source is in. */
  home: Target | undefined;
  main: Draft;
  preface: Preface;
}
