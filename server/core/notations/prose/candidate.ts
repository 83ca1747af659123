import type { Line } from "./lines";
import type { ProseOption } from "./option";

/** Items that may be a question's options. Whether they are depends on what leads up to them. */
export interface Candidate {
  /**
   * What marks them as options.
   * - `label`: they follow `Options:`.
   * - `letters`: they are lettered in order.
   * - `offer`: a sentence ends in "…with these options:".
   * - `position`: nothing does. They only stand right after a question, or the tool's name.
   */
  sign: "label" | "letters" | "offer" | "position";
  /** Where the first item starts. */
  start: number;
  /** Most lists prove to be something else before their items are read. */
  readOptions(): ProseOption[];
  /** The line that holds them, or the one right above. */
  lead: Line | undefined;
  last: Line;
}
