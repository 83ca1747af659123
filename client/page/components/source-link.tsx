import type { VNode } from "preact";
import type { Range } from "../../../server/protocol/geometry";
import { handOver } from "../bridge";

/** `uri` is given for another file than the panel's own. */
export interface Place {
  range: Range;
  uri?: string;
}

export function goTo({ range, uri }: Place): void {
  handOver({ type: "reveal", range, uri });
}

/** "line 12", or "steps.md:12" in another file. */
export function SourceLink({ range, uri }: Place): VNode {
  const line = range.start.line + 1;
  const file = uri && decodeURIComponent(uri.slice(uri.lastIndexOf("/") + 1));
  return (
    <button type="button" class="link" dir="ltr" title="Go to this line" onClick={() => goTo({ range, uri })}>
      {file ? `${file}:${line}` : `line ${line}`}
    </button>
  );
}
