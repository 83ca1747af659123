import type { Text } from "../text/span";
/** A use of an answer. The spans of `key` and `value` leave out any quotes. */
export interface Reference {
  form: "index" | "map" | "payload";
  key: Text;
  value: Text | undefined;
  /** It may be another tool's `reply.answers["…"]`, a placeholder or a sentence, so it counts only if the key is ours. */
  isTentative?: boolean;
}
