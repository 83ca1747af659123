import type { Document } from "../../model/document";
import type { Field, ListNode, Node, ObjectNode } from "../../syntax/tree";
import { type Edit, replace } from "../../text/edit";
import { lostWords } from "../../text/lost-words";
import type { Source } from "../../text/source";
import { indexAtOrBefore, overlaps, type Span } from "../../text/span";
import { type Block, hasOwnLines, parsedBlocks } from "./blocks";

/** Where comments beside fields line up, unless a longer line pushes them out. */
const COMMENT_COLUMN = 36;
const SHORTEST_LEAD = "question: ".length;

interface Line extends Span {
  depth: number;
  code: string;
  /** Lines of one group share a comment column. */
  group?: ObjectNode;
  isField?: boolean;
  beside: string[];
  /** Comments on lines of their own. `continues` ones carry on the note beside the field above. */
  below: { text: string; continues: boolean }[];
}

/** Lays out each widget block that overlaps `within`. A block that does not parse is left as it is. */
export function format(document: Document, within?: Span): Edit[] {
  return parsedBlocks(document.blocks).flatMap((block) => {
    if (!hasOwnLines(document, block) || (within && !overlaps(block, within)) || !isFormattable(block)) return [];
    const text = new Layout(document.source, block).print();
    const span = { start: block.list.start, end: block.end };
    const gap = { start: block.name.end, end: span.start };
    const operator = /^\s*=\s*$/.test(document.source.text.slice(gap.start, gap.end))
      ? " = "
      : document.source.slice(gap);
    const edits = [replace({ ...span, start: gap.start }, operator + text)];
    const isSame = operator + text === document.source.slice({ start: gap.start, end: span.end });
    return isSame || lostWords(document.file.text, edits).length > 0 ? [] : edits;
  });
}

export function isFormattable({ errors, list }: Block): boolean {
  return errors.length === 0 && !holdsRaw(list);
}

/** Unquoted text and expressions are not ours to lay out. */
function holdsRaw(node: Node | undefined): boolean {
  if (node?.kind === "list") return node.items.some(holdsRaw);
  return node?.kind === "object" ? node.fields.some(({ value }) => holdsRaw(value)) : node?.kind !== "string";
}

class Layout {
  private readonly lines: Line[] = [];

  constructor(
    private readonly source: Source,
    private readonly block: Block,
  ) {
    const { list } = block;
    if (list.items.length === 0 && block.comments.length === 0) this.add(list.start, 0, "[]");
    else this.tallList(list, list.start, 0, "", "");
    for (const comment of block.comments) if (comment.start > list.start) this.attach(comment);
  }

  print(): string {
    const { source, block, lines } = this;
    const firstItem = block.list.items[0];
    const base = source.indentAt(block.start);
    const unit = firstItem && source.indentAt(firstItem.start).slice(base.length).startsWith("\t") ? "\t" : "  ";
    const widthOf = ({ depth, code }: Line): number => depth * 2 + code.length;
    const columns = new Map<ObjectNode | undefined, number>();
    for (const line of lines) {
      if (line.isField && line.beside.length > 0)
        columns.set(line.group, Math.max(columns.get(line.group) ?? COMMENT_COLUMN, widthOf(line) + 1));
    }
    const printed = lines.flatMap((line, index) => {
      const column = line.isField ? (columns.get(line.group) ?? COMMENT_COLUMN) : widthOf(line) + 1;
      const indent = unit.repeat(line.depth);
      const beside = line.beside.length > 0 ? " ".repeat(column - widthOf(line)) + line.beside.join(" ") : "";
      const inner = unit.repeat(Math.max(line.depth, lines[index + 1]?.depth ?? 0));
      const below = line.below.map(
        ({ text, continues }) => (continues ? indent + " ".repeat(column - line.depth * 2) : inner) + text,
      );
      return [indent + line.code + beside, ...below];
    });
    return printed.join(source.eolAt(block.start) + base);
  }

  private add(start: number, depth: number, code: string, group?: ObjectNode): void {
    this.lines.push({ start, end: start, depth, code, group, isField: group !== undefined, beside: [], below: [] });
  }

  private tallList(list: ListNode, start: number, depth: number, lead: string, comma: string): void {
    this.add(start, depth, `${lead}[`);
    for (const item of list.items) this.value(item, item.start, depth + 1, "", item === list.items.at(-1) ? "" : ",");
    this.add(list.end - 1, depth, `]${comma}`);
  }

  private value(node: Node, start: number, depth: number, lead: string, comma: string, group?: ObjectNode): void {
    if (node.kind === "object") {
      this.add(start, depth, `${lead}{`);
      const width = node.fields.reduce((widest, field) => Math.max(widest, this.leadOf(field).length), SHORTEST_LEAD);
      for (const field of node.fields) {
        const isLast = field === node.fields.at(-1);
        if (field.value)
          this.value(field.value, field.start, depth + 1, this.leadOf(field).padEnd(width), isLast ? "" : ",", node);
      }
      this.add(node.end - 1, depth, `}${comma}`);
    } else if (node.kind !== "list") {
      this.add(start, depth, lead + this.source.slice(node) + comma, group);
    } else if (node.items.every((item) => item.kind === "string") && !this.holdsComment(node)) {
      this.add(start, depth, `${lead}[${node.items.map((item) => this.source.slice(item)).join(", ")}]${comma}`, group);
    } else this.tallList(node, start, depth, lead, comma);
  }

  private leadOf({ name }: Field): string {
    return `${this.source.slice(name)}: `;
  }

  private holdsComment({ start, end }: Span): boolean {
    const { comments } = this.block;
    return (comments[indexAtOrBefore(comments, end - 1)]?.start ?? -1) > start;
  }

  /** A comment stays with the code before it: beside it if it was, else on a line below. */
  private attach(comment: Span): void {
    const { source } = this;
    const line = this.lines[Math.max(0, indexAtOrBefore(this.lines, comment.start))];
    if (!line) return;
    const text = source.slice(comment);
    const hasRoom = line.below.length === 0 && (line.beside.at(-1)?.startsWith("/*") ?? true);
    if (hasRoom && !source.startsLine(comment.start)) line.beside.push(text);
    else {
      const isIndented = comment.start - source.lineStart(comment.start) > line.start - source.lineStart(line.start);
      line.below.push({ text, continues: !!line.isField && isIndented });
    }
  }
}
