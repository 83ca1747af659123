import { createContext, type VNode } from "preact";
import { useContext } from "preact/hooks";
import type { Range } from "../../../server/protocol/geometry";
import { handOver } from "../bridge";

/** `uri` is given for another file than the one that this part of the page is about. */
export interface LinkTarget {
  range: Range;
  uri?: string;
}

/** The file that a part of the page is about, where that may be another than the panel's own. */
export const LinksInto = createContext<string | undefined>(undefined);

export function goTo({ range, uri }: LinkTarget): void {
  handOver({ type: "reveal", range, uri });
}

export function useGoTo(): (location: LinkTarget) => void {
  const file = useContext(LinksInto);
  return ({ range, uri = file }) => goTo({ range, uri });
}

/** "line 12", or "steps.md:12" in another file. */
export function SourceLink({ range, uri }: LinkTarget): VNode {
  const go = useGoTo();
  const line = range.start.line + 1;
  const file = uri && decodeURIComponent(uri.slice(uri.lastIndexOf("/") + 1));
  return (
    <button type="button" class="link" dir="ltr" title="Go to this line" onClick={() => go({ range, uri })}>
      {file ? `${file}:${line}` : `line ${line}`}
    </button>
  );
}
