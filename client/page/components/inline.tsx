import type { VNode } from "preact";

const CODE = /(?<!`)(?<ticks>`{1,3})(?!`)(?<code>.{1,300}?)(?<!`)\k<ticks>(?!`)/;
/** A mark within a word, as in `snake_case` or `2*3*4`, styles nothing. Nor does a glob's. */
const STYLED = /(?<![\w*/\\])(?<mark>\*\*|[*_])(?![\s*_./])(?<inner>.{1,300}?)(?<![\s*_/\\])\k<mark>(?![\w*])/;
const MARKED = new RegExp(`${CODE.source}|${STYLED.source}`, "g");

/** A line of the author's Markdown with its code and emphasis drawn. All else, links and HTML too, stays text. */
export function Inline({ text }: { text: string }): VNode {
  const parts: (VNode | string)[] = [];
  let rest = 0;
  for (const { 0: whole, index, groups: { code, mark, inner = "" } = {} } of text.matchAll(MARKED)) {
    const Tag = mark === "**" ? "strong" : "em";
    parts.push(
      text.slice(rest, index),
      code ? (
        <code>{code}</code>
      ) : (
        <Tag>
          <Inline text={inner} />
        </Tag>
      ),
    );
    rest = index + whole.length;
  }
  return <>{[...parts, text.slice(rest)]}</>;
}
