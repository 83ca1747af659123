import type { Host } from "../hosts/host";
import type { Text } from "../text/span";

/** The name of a question tool in a file's body. */
export interface ToolMention extends Text {
  readonly host: Host;
}
