// Finds everything that is shaped like a list of options, by structure alone. It is generous, since the signals judge
// it afterwards.

import type { Span, Text } from "../../../text/span";
import type { Line } from "../lines";
import type { ProseOption } from "../parts/option";

/** Items that have the shape of a question's options. Whether they are is for the signals to say. */
export interface Candidate extends Span {
  /** A `run` is items on one line. A question may also have `none` written out. */
  shape: "list" | "run" | "table" | "none";
  options: ProseOption[];
  first: Line;
  last: Line;
  /** What leads up to a run on its own line, the nearest first: in a table's row, cell by cell. */
  before: Text[];
  /** What the table calls them. */
  column?: string;
}
