import type { VNode } from "preact";
import type { PreviewFile } from "../../../server/protocol/preview";
import { plural } from "../../../server/protocol/wording";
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
        {places.map(({ text, range, uri }, index) => (
          <Row key={index} range={range} uri={files.length > 1 ? uri : undefined}>
            <Inline text={text} />
          </Row>
        ))}
      </Rows>
    </details>
  );
}
