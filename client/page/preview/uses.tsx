import type { VNode } from "preact";
import type { Reply } from "../../../server/protocol/form";
import { Row, Rows } from "../components/results";
import { runsOf } from "./excerpt";

const TAGS = { plain: "span", code: "code", strong: "strong" } as const;

export function Uses({ uses, answersMap }: Reply): VNode {
  // Only the widget has a map, and keys that a line can use.
  const [title, none] = answersMap
    ? ["Where each answer is used", "No line uses this answer."]
    : ["What each answer leads to", "No branch is written for this answer."];
  return (
    <>
      <h2>{title}</h2>
      <dl class="uses">
        {uses.map(({ key, lines }, index) => (
          <div key={index}>
            <dt dir="auto">{key}</dt>
            <dd>
              <Rows label={`Uses of ${key}`}>
                {lines.length === 0 && <li class="blank">{none}</li>}
                {lines.map(({ text, ...place }, row) => (
                  <Row key={row} {...place}>
                    {excerpt(text, key)}
                  </Row>
                ))}
              </Rows>
            </dd>
          </div>
        ))}
      </dl>
    </>
  );
}

function excerpt(line: string, key: string): VNode[] {
  return runsOf(line, key).map(({ style, pieces }, run) => {
    const Tag = TAGS[style];
    return <Tag key={run}>{pieces.map((piece, index) => (index % 2 ? <mark key={index}>{piece}</mark> : piece))}</Tag>;
  });
}
