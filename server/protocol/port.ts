import type { ExportProblem, LeftOut } from "./export";
import type { PortNote } from "./port-notes";

/** One change to the folder of a copy. */
export interface FileStep<Bytes> {
  action: "add" | "replace" | "remove";
  /** From the copy's folder. */
  path: string;
  bytes?: Bytes;
  /** The file that it is made from, if any. */
  source?: string;
  /** It has that file's very bytes. */
  isPlainCopy?: boolean;
}

export interface PortedCopy<Bytes> {
  /** The name of its folder. */
  name: string;
  /** What brings that folder up to date, in order. */
  steps: FileStep<Bytes>[];
  /** Each file that differs from its source, with both texts. */
  rewritten: { path: string; source?: string; text: string }[];
  notes: PortNote[];
  leftOut: LeftOut[];
  /** The errors that the host's check finds in the copy, each at its place in the source. */
  errors: ExportProblem[];
}

/** `uri` is the skill's SKILL.md. */
export type Ported<Bytes> = { uri: string } & (PortedCopy<Bytes> | { refusal: string });

/** The file in a copy that says which files a port wrote there. */
export const PORT_RECORD = ".skill-intake-port.json";
export const NOT_RUN = "No copy has been run, so try each on its host before you ship it.";
