// Draws a model's Markdown from its syntax tree, element by element. So HTML stays text, and a link or an image is
// shown as it is written and leads nowhere.
import type { SyntaxNode } from "@lezer/common";
import { parser as commonMark, Strikethrough, Table } from "@lezer/markdown";
import { type ComponentChildren, h, type VNode } from "preact";
import { useMemo } from "preact/hooks";

const parser = commonMark.configure([Table, Strikethrough]);

/** Nodes that hold only other nodes. */
const CONTAINERS: Record<string, string> = {
  Blockquote: "blockquote",
  BulletList: "ul",
  OrderedList: "ol",
  ListItem: "li",
  TableHeader: "tr",
  TableRow: "tr",
};
/** Nodes that hold text, with others in it. */
const TEXTS: Record<string, string> = {
  Paragraph: "p",
  TableCell: "td",
  Emphasis: "em",
  StrongEmphasis: "strong",
  Strikethrough: "s",
  InlineCode: "code",
};
const MARK = /Mark$|^TableDelimiter$/;
/** Deeper than any answer goes. What lies below it is shown as it is written. */
const DEEPEST = 24;
/** A model that is stuck repeats one mark, and parsing a longer run of those would freeze the page. */
const LONGEST = 20_000;

export function Markdown({ text }: { text: string }): VNode {
  const blocks = useMemo(
    () => (text.length > LONGEST ? text : childrenOf(parser.parse(text).topNode).map((node) => draw(text, node, 0))),
    [text],
  );
  return (
    <div class="said markdown" dir="auto">
      {blocks}
    </div>
  );
}

function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

function draw(text: string, node: SyntaxNode, depth: number): ComponentChildren {
  const { name } = node;
  const written = text.slice(node.from, node.to);
  if (depth > DEEPEST) return written;
  const blocks = (): ComponentChildren[] => childrenOf(node).map((child) => draw(text, child, depth + 1));
  if (MARK.test(name)) return null;
  if (CONTAINERS[name])
    return h(CONTAINERS[name], name === "OrderedList" ? { start: Number.parseInt(written, 10) } : null, blocks());
  if (TEXTS[name]) return h(TEXTS[name], null, inline(text, node, depth));
  // A heading of the model's must not pass for one of the page's.
  if (name.includes("Heading")) return <p class="heading">{inline(text, node, depth)}</p>;
  if (name === "Table")
    return (
      <table>
        <tbody>{blocks()}</tbody>
      </table>
    );
  if (name === "FencedCode" || name === "CodeBlock")
    return <pre>{node.getChildren("CodeText").map(({ from, to }) => text.slice(from, to))}</pre>;
  if (name === "HorizontalRule") return <hr />;
  if (name === "Escape") return written.slice(1);
  if (name === "HardBreak") return "\n";
  return node.type.is("Block") ? <p>{written}</p> : written;
}

function inline(text: string, node: SyntaxNode, depth: number): ComponentChildren[] {
  let from = node.from;
  const pieces = childrenOf(node).flatMap((child) => {
    const before = text.slice(from, child.from);
    from = child.to;
    return [before, draw(text, child, depth + 1)];
  });
  return [...pieces, text.slice(from, node.to)];
}
