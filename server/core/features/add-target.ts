import { findNodeAtLocation, type Node, parseTree } from "jsonc-parser";
import type { TargetId } from "../hosts/targets";
import { type Edit, insert } from "../text/edit";
import type { Source } from "../text/source";

/** Where in a config a skill's targets stand, or are to stand. */
export type TargetsSite =
  { kind: "project" } | { kind: "override"; index: number } | { kind: "new-override"; glob: string };

interface Layout {
  source: Source;
  /** One level of indentation. */
  step: string;
}

/**
 * The edits that add a host to a config, laid out as the file is. `inForce` are written too where the site has no list
 * yet. They only insert, so comments stay as they are.
 */
export function addTargetEdits(
  source: Source,
  site: TargetsSite,
  inForce: readonly TargetId[],
  host: TargetId,
): Edit[] {
  const { text } = source;
  const root = parseTree(source.original, [], { allowTrailingComma: true });
  const find = (...path: (string | number)[]): Node | undefined => root && findNodeAtLocation(root, path);
  const [firstField] = root?.children ?? [];
  const isOneLine = firstField !== undefined && !standsAlone(source, firstField);
  const step = (firstField && indentAt(source, firstField.offset)) || "  ";
  const layout = { source, step };
  const block = (open: string, members: string[], close: string): string =>
    `${open}\n${step}${members.join(",\n").replaceAll("\n", `\n${step}`)}\n${close}`;
  const targets = `"targets": [${[...inForce, host].map((id) => `"${id}"`).join(", ")}]`;
  const addField = (field: string): Edit[] => {
    if (root) return insertFirst(layout, root, field, !isOneLine);
    const lead = source.startsLine(text.length) ? "" : "\n";
    return [insert(text.length, `${lead}${block("{", [field], "}")}\n`.replaceAll("\n", source.eolAt(0)))];
  };

  if (site.kind === "new-override") {
    const fields = [`"files": [${JSON.stringify(site.glob)}]`, targets];
    const neighbour = find("overrides", 0)?.children?.[0];
    const override = neighbour && standsAlone(source, neighbour) ? block("{", fields, "}") : `{ ${fields.join(", ")} }`;
    const overrides = find("overrides");
    if (overrides) return insertFirst(layout, overrides, override, !isOneLine);
    return addField(`"overrides": ${isOneLine ? `[${override}]` : block("[", [override], "]")}`);
  }
  const list = site.kind === "project" ? find("targets") : find("overrides", site.index, "targets");
  if (!list) return addField(targets);
  const last = list.children?.at(-1);
  if (!last) return [insert(list.offset + 1, `"${host}"`)];
  if (standsAlone(source, last)) return insertBelow(source, last, `"${host}"`);
  return [insert(last.offset + last.length, `, "${host}"`)];
}

/** At the start, a new member comes between no comment and what it is about. */
function insertFirst({ source, step }: Layout, parent: Node, member: string, onOwnLine: boolean): Edit[] {
  const { offset, length, children = [] } = parent;
  const [first] = children;
  const comma = first ? "," : "";
  const lineEnd = source.lineEnd(offset);
  const outer = source.eolAt(offset) + indentAt(source, offset);
  const isOpen = (first?.offset ?? offset + length - 1) > lineEnd;
  if (!isOpen && !onOwnLine) return [insert(offset + 1, ` ${member.replace(/\n\s*/g, " ")}${comma || " "}`)];
  const inner = first && isOpen ? source.eolAt(offset) + indentAt(source, first.offset) : outer + step;
  const added = `\n${member}${comma}`.replaceAll("\n", inner);
  // A block comment that opens on the bracket's line may run on below it.
  if (isOpen) return [insert(source.text.slice(offset, lineEnd).includes("/*") ? offset + 1 : lineEnd, added)];
  if (!first) return [insert(offset + 1, added + outer)];
  // `[{ … }]` is opened up, so that no two members share a line.
  const moved = children.map((child) => insert(child.offset, child === first ? added + inner : inner));
  return [...moved, insert(offset + length - 1, outer)];
}

/** A comment after the last member stays on that member's line. */
function insertBelow(source: Source, last: Node, member: string): Edit[] {
  const end = last.offset + last.length;
  const line = source.eolAt(end) + indentAt(source, last.offset) + member;
  const [, comma, comment] = /^ *(,?) *(\/\/)?/.exec(source.text.slice(end, source.lineEnd(end))) ?? [];
  if (!comment) return [insert(end, `,${line}`)];
  return comma ? [insert(source.lineEnd(end), `${line},`)] : [insert(end, ","), insert(source.lineEnd(end), line)];
}

function indentAt(source: Source, offset: number): string {
  return /^\s*/.exec(source.text.slice(source.lineStart(offset), offset))?.[0] ?? "";
}

function standsAlone(source: Source, { offset }: Node): boolean {
  return source.lineStart(offset) + indentAt(source, offset).length === offset;
}
