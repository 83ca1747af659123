import type { VNode } from "preact";
import type { Position } from "../../../server/protocol/geometry";
import type { PreviewFile } from "../../../server/protocol/preview";
import { plural } from "../../../server/protocol/wording";
import type { FromPreview } from "../../messages";
import { handOver } from "../bridge";
import { Inline } from "../components/inline";
import { Row, Rows } from "../components/results";

/** More than this many would push Works on out of sight, so they start folded. */
const MOST_UNFOLDED = 5;

/** The places that tell the model to ask, where no question was read. */
export function Unread({ files, isAll }: { files: readonly PreviewFile[]; isAll: boolean }): VNode | null {
  const places = files.flatMap(({ uri, unread }) => unread.map((place) => ({ ...place, uri })));
  if (places.length === 0) return null;
  return (
    <details class="unread" open={isAll || places.length <= MOST_UNFOLDED}>
      <summary>No question was read in {plural(places.length, "place")} where the skill asks</summary>
      <Rows label="Places that ask">
        {places.map(({ text, range, uri, hasList }, index) => (
          <Row
            key={index}
            range={range}
            uri={files.length > 1 ? uri : undefined}
            action={hasList && <MarkButton uri={uri} position={range.start} />}
          >
            <Inline text={text} />
          </Row>
        ))}
      </Rows>
    </details>
  );
}

function MarkButton({ uri, position }: { uri: string; position: Position }): VNode {
  return (
    <button
      type="button"
      class="link mark"
      title="Put a comment before the list that follows, so that it is read as a question"
      onClick={() => handOver<FromPreview>({ type: "markQuestion", uri, position })}
    >
      Mark as a question
    </button>
  );
}
