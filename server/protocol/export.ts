import type { Problem } from "./form";
import type { PortNote } from "./port-notes";
import { plural } from "./wording";

export interface LeftOut {
  /** From the skill's folder. A folder's ends in a slash. */
  path: string;
  reason: string;
}

/** A finding in one of the files of a zip. */
export interface ExportProblem extends Problem {
  uri: string;
  /** From the skill's folder. */
  path: string;
}

/** The zip that claude.ai takes. */
export interface Archive<Bytes> {
  /** The name to save it under. */
  fileName: string;
  zip: Bytes;
  files: string[];
  leftOut: LeftOut[];
  /** What else the author should know or do before the upload. */
  notes: string[];
  /** What a port changed and left, if the zip holds a copy for claude.ai. */
  ported?: PortNote[];
}

/** `problems` are the errors and warnings for claude.ai. `isPortable` says that a ported copy would be taken. */
export type Exported<Bytes> = (Archive<Bytes> | { refusal: string; isPortable?: boolean }) & {
  problems: ExportProblem[];
};

export function describeSize(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export function describeArchive({ files, zip }: Archive<Uint8Array>): string {
  return `${plural(files.length, "file")}, ${describeSize(zip.length)}`;
}
